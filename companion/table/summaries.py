"""The standings that statistics read. They can always be rebuilt from the events."""

from contextlib import suppress
from typing import Any

from companion.core.replay import Replay
from companion.games.registry import RULES_VERSION
from companion.store import games, settings
from companion.store.database import Connection, Database
from companion.store.standings import put_standings
from companion.table import saved

_BATCH = 200


def summarise(db: Connection, stored: saved.Stored, replay: Replay[Any]) -> None:
    standings = stored.game.tally.standings(replay) if replay.state.finished else []
    seats = [stored.sitting.index(standing.player) for standing in standings]
    rows = [(seat, stored.seats[seat].entry, s) for seat, s in zip(seats, standings, strict=True)]
    put_standings(db, stored.row.key, rows)
    games.update(db, stored.row.key, rules_version=RULES_VERSION)


def refresh(database: Database, everything: bool) -> None:
    with database.reading() as db:
        stale = games.summarised_otherwise(db, -1 if everything else RULES_VERSION)
    # In batches, so that a game in progress never waits long for the lock.
    for start in range(0, len(stale), _BATCH):
        with database.writing() as db:
            for game_id in stale[start : start + _BATCH]:
                with suppress(saved.Unreadable, saved.NoSuchGame):
                    game = saved.load(db, game_id)
                    summarise(db, game, game.replay)
                    settings.touch(db)
