"""Starting a game. A rematch's id follows from the game before, so every device finds the same."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from companion.core.replay import Game
from companion.core.words import clean_names, now
from companion.games.registry import RULES_VERSION
from companion.store import games, players, settings
from companion.store.database import Connection
from companion.table import dates, saved, seats, sizes
from companion.table.log import encode


def new_id() -> str:
    return secrets.token_hex(5)


def rematch_id(db: Connection, game_id: str) -> str:
    """The id of the rematch that is being played now, or else of the next one."""
    while True:
        game_id = sha256(f"after {game_id}".encode()).hexdigest()[:10]
        row = games.find(db, game_id)
        if row is None:
            return game_id
        lately = dates.between(row.touched_at, now()) < dates.ONE_SITTING
        if lately and not (row.finished_at or row.deleted_at):
            return game_id


def start(db: Connection, game_id: str, game: Game[Any], names: Sequence[str], setup: Any) -> None:
    names, moment = clean_names(names), now()
    stored = encode(saved.seated(game, seats.checked(setup, game.setup_type), names))
    game.begin(names, setup)
    key = games.add(
        db,
        id=game_id,
        kind=game.key,
        starters=len(names),
        setup=stored,
        started_at=moment,
        touched_at=moment,
        rules_version=RULES_VERSION,
    )
    for seat, name in enumerate(names):
        entry = players.find_or_add(db, name)
        games.add_seat(db, key, seat, entry.id)
        players.seen(db, players.person(db, entry).id)
    seats.check_distinct(games.seats(db, key))
    sizes.weigh(db, saved.read(db, game_id)[0])
    settings.touch(db)
