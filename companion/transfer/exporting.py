"""Taking out one game file, or everything as a backup, without writing over any game."""

import filecmp
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from companion.core.errors import Problem
from companion.core.words import now
from companion.formats import backup as backups
from companion.formats import game_file, text
from companion.formats.backup import Backup
from companion.table import backup as everything
from companion.table import saved, upkeep
from companion.table.incoming import Matcher, Verdict
from companion.table.table import Table
from companion.transfer import importing

_SMALLEST = len('{"games":[]}')
_CHUNK = 64 * 1024


def is_empty(table: Table) -> bool:
    with table.reading() as db:
        return everything.is_empty(db)


def game_bytes(table: Table, game_id: str) -> bytes:
    with table.reading() as db:
        return game_file.encode(saved.export(db, game_id))


def backup(table: Table, on_unreadable: Callable[[Problem], None]) -> Iterator[bytes]:
    """Everything but the samples, as of one moment. Any thread may pull the next chunk."""
    with table.reading() as db:
        chunk = bytearray()
        for piece in everything.pieces(db, on_unreadable):
            chunk += piece
            if len(chunk) >= _CHUNK:
                yield bytes(chunk)
                chunk.clear()
        yield bytes(chunk)


def check_overwrite(table: Table, old: Path, new: Path) -> None:
    """Raises Problem unless `new`, exported from this table, may replace `old`."""
    if loss := _loss(table, old, new):
        raise Problem(f"Nothing was written: {old} {loss}. Export to another name.")


def _loss(table: Table, old: Path, new: Path) -> str | None:
    if upkeep.is_store_file(old):
        return "is a database, or has the name of one"
    if not old.exists() or old.stat().st_size < _SMALLEST:
        return None
    folder = table.folder
    try:
        theirs = _held(old)
        if theirs is None:
            emptied = is_empty(table) and not filecmp.cmp(old, new, shallow=False)
            return f"is there already, and {folder} has no saved games" if emptied else None
        ours = _held(new) or Backup([])
        lost = _lost_games(table, theirs, ours)
    except Problem:
        return "may hold games, and cannot be read to check"
    rulings = {each.id for each in theirs.rulings} - {each.id for each in ours.rulings}
    if not lost and not rulings:
        return None
    number, what = (lost, "game") if lost else (len(rulings), "ruling")
    return f"holds {number} {what}{'s' * (number > 1)} missing from this export of {folder}"


def _held(path: Path) -> Backup | None:
    """A file's games, or None if it is some other kind of file."""
    data = text.read_bytes(path, text.BACKUP_BYTES)
    try:
        file = backups.read(data)
    except text.Foreign:
        return None
    return file if isinstance(file, Backup) else Backup([msgspec.Raw(text.decode(data))])


class _Named(msgspec.Struct):
    id: str


def _lost_games(table: Table, theirs: Backup, ours: Backup) -> int:
    def parts(backup: Backup) -> list[msgspec.Raw]:
        return [*backup.games, *backup.deleted, *backup.set_aside]

    kept = {bytes(part).strip() for part in parts(ours)}
    ids = {msgspec.json.decode(part, type=_Named).id for part in kept}
    # Most are as they were, and need no replay.
    changed = [part for part in parts(theirs) if bytes(part).strip() not in kept]
    games = importing.from_backup(Backup(changed, [], theirs.players, [], theirs.logs), now(), None)
    with table.reading() as db:
        found = list(map(Matcher(db, theirs, {}).match, games))
    held = (Verdict.SAME, Verdict.OLDER)
    return sum(not (each and each.verdict in held and each.copy.row.id in ids) for each in found)
