"""Keeping every game small enough to export: whatever the app writes, it can import again."""

import msgspec

from companion.formats import game_file, text
from companion.store import games
from companion.store.database import Connection
from companion.table import saved

# No choice of names can swell events stored in this many bytes past the limit of a game file.
SURELY_SMALL = text.GAME_BYTES // 64


def check_exportable(db: Connection, game_id: str) -> None:
    text.check_size(len(game_file.encode(saved.export(db, game_id))), text.GAME_BYTES)


def weigh(db: Connection, stored: saved.Stored) -> None:
    row, log = stored.row, stored.log
    size = len(msgspec.json.encode([log.setup, log.events, row.location, row.notes]))
    games.update(db, row.key, size=size)
    # A seat number takes four bytes or more with its quotes and comma, so this bounds the file.
    swell = max(len(msgspec.json.encode(name)) + 1 for name in stored.names) / 4
    if size * swell > text.GAME_BYTES / 2:
        check_exportable(db, row.id)
