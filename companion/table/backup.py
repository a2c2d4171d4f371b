"""Reading everything out, in the form of a backup."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import msgspec
from msgspec import Raw
from msgspec.structs import asdict

from companion.core.errors import Problem
from companion.core.text import Text
from companion.formats import backup as backups
from companion.formats import game_file, text
from companion.store import appearance, games, players, rulings
from companion.store.database import Connection
from companion.table import saved, versions


def is_empty(db: Connection) -> bool:
    return not games.real(db)


def pieces(db: Connection, on_unreadable: Callable[[Problem], None]) -> Iterator[bytes]:
    written: list[str] = []
    room = text.BACKUP_BYTES - 64

    real = games.real(db)

    def files(ids: list[str]) -> Iterator[bytes]:
        for game_id in ids:
            try:
                yield _importable(db, game_id)
                written.append(game_id)
            except saved.Unreadable as problem:
                on_unreadable(problem)

    def logs(room: int) -> Iterator[bytes]:
        for game_id in written:
            # The game file is already out, and is enough without its log.
            with suppress(*saved.DAMAGE):
                log = _log(db, game_id)
                if (room := room - len(log) - 2) < 0:
                    on_unreadable(
                        Problem(Text("Some undo history is left out, to stay within 1 GB."))
                    )
                    return
                yield log

    agreed = (backups.Agreement(**asdict(ruling)) for ruling in rulings.every(db))
    for piece in chain(
        [b'{"format":%d' % game_file.FORMAT],
        backups.section(
            "games", files([game for game, gone, aside in real if not (gone or aside)])
        ),
        backups.section("deleted", files([game for game, gone, _ in real if gone])),
        backups.section("set_aside", files([game for game, _, aside in real if aside])),
        backups.section("players", map(msgspec.json.encode, _people(db))),
        backups.section("rulings", map(msgspec.json.encode, agreed)),
    ):
        if (room := room - len(piece)) < 0:
            raise Problem(
                Text("The games do not fit in a backup of 1 GB. Copy the data folder instead.")
            )
        yield piece
    yield from backups.section("logs", logs(room), b"{}")
    yield b"}\n"


def _importable(db: Connection, game_id: str) -> bytes:
    """Read back first: one game that Import refuses would spoil the whole backup."""
    value = saved.export(db, game_id)
    try:
        data = game_file.encode(value)
        game_file.read(data)
    except saved.DAMAGE as error:
        raise saved.Unreadable(game_id, error) from None
    return data


def _people(db: Connection) -> Iterator[backups.Person]:
    for entry, seen_at in players.worth_keeping(db):
        former = players.former_names(db, entry.id)
        look = asdict(appearance.kept(db, entry.id))
        yield backups.Person(entry.id, entry.name, seen_at, entry.merged_into, former, **look)


def _log(db: Connection, game_id: str) -> bytes:
    if (row := games.find(db, game_id)) is None:
        raise saved.NoSuchGame(game_id)
    log = backups.GameLog(
        seats=[seat.entry for seat in games.seats(db, row.key)],
        setup=Raw(row.setup),
        actions=list(map(Raw, games.actions(db, row.key))),
        touched_at=row.touched_at,
        drafts=games.drafts(db, row.key),
        deleted_at=row.deleted_at,
        imports=games.fingerprints(db, row.key),
        starters=row.starters,
        past=None if (past := versions.past(db, row)) == backups.Past() else past,
    )
    return msgspec.json.encode({game_id: log})[1:-1]
