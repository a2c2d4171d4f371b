"""An export may take the place of a file only if no game goes with that file."""

import filecmp
from pathlib import Path

import msgspec

from companion.core.errors import Problem
from companion.core.words import count, now
from companion.formats import backup as backups
from companion.formats import text
from companion.formats.backup import Backup
from companion.store.database import Connection
from companion.table import upkeep
from companion.table.table import Table
from companion.transfer import exporting, incoming
from companion.transfer.twins import Twins

_SMALLEST = len('{"games":[]}')


class _Named(msgspec.Struct):
    id: str


def check(table: Table, old: Path, new: Path) -> None:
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
            emptied = exporting.is_empty(table) and not filecmp.cmp(old, new, shallow=False)
            return f"is there already, and {folder} has no saved games" if emptied else None
        ours = _held(new) or Backup([])
        with table.reading() as db:
            lost = _lost_games(db, theirs, ours)
    except Problem:
        return "may hold games, and cannot be read to check"
    rulings = {each.id for each in theirs.rulings} - {each.id for each in ours.rulings}
    if not lost and not rulings:
        return None
    what = count(lost, "game") if lost else count(len(rulings), "ruling")
    return f"holds {what} missing from this export of {folder}"


def _held(path: Path) -> Backup | None:
    """A file's games, or None if it is some other kind of file."""
    data = text.read_bytes(path, text.BACKUP_BYTES)
    try:
        file = backups.read(data)
    except text.Foreign:
        return None
    return file if isinstance(file, Backup) else Backup([msgspec.Raw(text.decode(data))])


def _lost_games(db: Connection, theirs: Backup, ours: Backup) -> int:
    kept = {bytes(part).strip() for part in (*ours.games, *ours.deleted)}
    ids = {msgspec.json.decode(part, type=_Named).id for part in kept}
    # Most are as they were, and need no replay.
    changed = [part for part in (*theirs.games, *theirs.deleted) if bytes(part).strip() not in kept]
    twins = Twins(db)
    games = incoming.from_backup(Backup(changed, [], theirs.players, [], theirs.logs), now(), None)
    found = (twins.find(game) or twins.once_was(game) for game in games)
    return sum(row is None or row.id not in ids for row in found)
