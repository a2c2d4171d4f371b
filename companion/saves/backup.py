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
from companion.saves import saved, versions
from companion.store import appearance, games, players, rulings
from companion.store.database import Connection


def pieces(db: Connection, on_unreadable: Callable[[Problem], None]) -> Iterator[bytes]:
    written: list[str] = []
    room, real = text.BACKUP_BYTES - 64, games.real(db)

    def files(ids: list[str]) -> Iterator[bytes]:
        for game_id in ids:
            try:
                # Read back first: one game that Import refuses would spoil the whole backup.
                with saved.or_unreadable(game_id):
                    game_file.read(data := saved.export(db, game_id))
                yield data
                written.append(game_id)
            except saved.Unreadable as problem:
                on_unreadable(problem)

    def logs(room: int) -> Iterator[bytes]:
        for game_id in written:
            # The game file is already out, and is enough without its log.
            with suppress(*saved.DAMAGE):
                log = _log(db, game_id)
                if (room := room - len(log) - 2) < 0:
                    cut_short = Text("Some undo history is left out, to stay within 1 GB.")
                    on_unreadable(Problem(cut_short))
                    return
                yield log

    current = [game for game, deleted, aside in real if not (deleted or aside)]
    agreed = (backups.Ruling(**asdict(ruling)) for ruling in rulings.every(db))
    for piece in chain(
        [b'{"format":%d' % game_file.FORMAT],
        backups.section("games", files(current)),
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
