"""Adding one action to a game: checked by the rules, then written with all that follows from it."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Replay
from companion.core.text import Text
from companion.formats import game_file, text
from companion.games.registry import RULES_VERSION
from companion.store import games, settings
from companion.store.database import Connection
from companion.store.statistics import put_standings
from companion.table import dates, saved, seats, versions
from companion.table.log import Action, encode
from companion.table.saved import Saved, Stored

# No choice of names can swell events stored in this many bytes past the limit of a game file.
SURELY_SMALL = text.GAME_BYTES // 64


@dataclass(frozen=True)
class Writing:
    db: Connection
    device: str

    def commit(
        self,
        game: Saved[Any],
        action: Action,
        drafts: dict[str, Any] | None = None,
        later: int | None = None,
    ) -> Saved[Any]:
        """`later` is where the entries begin that a correction should leave standing."""
        db, row = self.db, game.row
        log, kept = game.log.then([action])
        game_file.check_length(len(log.events))
        stored = Stored(row, seats.filled(db, game, log), log)
        try:
            replay = saved.play(stored, game, kept)
        except Refusal as refusal:
            raise _explained(refusal, stored, later) from None
        except saved.DAMAGE as error:
            raise saved.Unreadable(row.id, error) from None
        was, (start, finish) = (row.started_at, row.finished_at), dates.after(game, action, replay)
        if was != (start, finish):
            action = replace(action, dates=was)
            log, _ = game.log.then([action])
        revision = row.revision + 1
        games.add_action(db, row.key, log.length, revision, self.device, encode(action))
        games.put_drafts(db, row.key, revision, self.device, drafts or {})
        moved = {"started_at": start, "finished_at": finish} if action.dates else {}
        games.update(db, row.key, revision=revision, touched_at=action.at, **moved)
        stored = Stored(replace(row, revision=revision, **moved), stored.seats, log)
        weigh(db, stored)
        if finish or row.finished_at:
            summarise(db, stored, replay)
        if finish or moved or stored.sitting != game.sitting:
            settings.touch(db)
        if row.copy_of:
            versions.mark_copies(db, row.copy_of)
            return saved.load(db, row.id, Saved(stored.row, stored.seats, log, replay, {}))
        return Saved(stored.row, stored.seats, log, replay, games.drafts(db, row.key))


def _explained(refusal: Refusal, stored: Stored, later: int | None) -> Refusal:
    """Name the later entry that a correction would break."""
    index = refusal.event
    if later is None or index is None or index < later:
        return refusal
    lead_up = Stored(
        stored.row, stored.seats, replace(stored.log, events=stored.log.events[:index])
    )
    words = saved.play(lead_up).describe(index, stored.typed([stored.log.events[index]])[0])
    return Refusal(
        Text(
            "Not changed: that would break a later entry, {entry}. {cause}",
            entry=words,
            cause=refusal.words,
        ),
        refusal.cited,
    )


def summarise(db: Connection, stored: Stored, replay: Replay[Any]) -> None:
    """Write the standings that the statistics read."""
    standings = stored.game.tally.standings(replay) if replay.state.finished else []
    seats = [stored.sitting.index(standing.player) for standing in standings]
    rows = [(seat, stored.seats[seat].entry, s) for seat, s in zip(seats, standings, strict=True)]
    put_standings(db, stored.row.key, rows)
    games.update(db, stored.row.key, rules_version=RULES_VERSION)


def check_exportable(db: Connection, game_id: str) -> None:
    text.check_size(len(game_file.encode(saved.export(db, game_id))), text.GAME_BYTES)


def weigh(db: Connection, stored: Stored) -> None:
    """Keep a game small enough to export: whatever the app writes, it can import again."""
    row, log = stored.row, stored.log
    size = len(msgspec.json.encode([log.setup, log.events, row.location, row.notes]))
    games.update(db, row.key, size=size)
    # A seat number takes four bytes or more with its quotes and comma, so this bounds the file.
    swell = max(len(msgspec.json.encode(name)) + 1 for name in stored.names) / 4
    if size * swell > text.GAME_BYTES / 2:
        check_exportable(db, row.id)
