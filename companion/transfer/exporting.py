"""Taking out one game file, or everything as a backup, without writing over any game."""

import filecmp
from collections.abc import Callable, Iterator
from pathlib import Path

import msgspec

from companion.core.errors import Problem
from companion.formats import backup as backups
from companion.formats import text
from companion.formats.backup import Backup
from companion.saves import incoming, saved, upkeep
from companion.saves.backup import pieces
from companion.saves.matching import Matcher, Verdict
from companion.saves.saves import Saves

_SMALLEST = len('{"games":[]}')


def game_bytes(saves: Saves, game_id: str) -> bytes:
    with saves.reading() as db:
        return saved.export(db, game_id)


def backup(saves: Saves, on_unreadable: Callable[[Problem], None]) -> Iterator[bytes]:
    """Everything but the samples, as of one moment. Any thread may pull the next piece."""
    with saves.reading() as db:
        yield from pieces(db, on_unreadable)


def would_lose(saves: Saves, old: Path, new: Path) -> str | None:
    """Why `new`, exported from these saves, must not replace `old`, if it must not."""
    if upkeep.is_store_file(old):
        return "is a database, or has the name of one"
    if not old.exists() or old.stat().st_size < _SMALLEST:
        return None
    folder = saves.folder
    try:
        theirs = _games_in(old)
        if theirs is None:
            emptied = saves.is_empty() and not filecmp.cmp(old, new, shallow=False)
            return f"is there already, and {folder} has no saved games" if emptied else None
        ours = _games_in(new) or Backup([])
        lost = _lost_games(saves, theirs, ours)
    except Problem:
        return "may hold games, and cannot be read to check"
    rulings = {each.id for each in theirs.rulings} - {each.id for each in ours.rulings}
    if not lost and not rulings:
        return None
    number, what = (lost, "game") if lost else (len(rulings), "ruling")
    return f"holds {number} {what}{'s' * (number > 1)} missing from this export of {folder}"


def _games_in(path: Path) -> Backup | None:
    """A file's games, or None if it is some other kind of file."""
    data = text.read_bytes(path, text.BACKUP_BYTES)
    try:
        file = backups.read(data)
    except text.Foreign:
        return None
    return file if isinstance(file, Backup) else Backup([msgspec.Raw(text.decode(data))])


class _WithId(msgspec.Struct):
    id: str


def _lost_games(saves: Saves, theirs: Backup, ours: Backup) -> int:
    kept = {bytes(part).strip() for part in ours.every_game}
    ids = {msgspec.json.decode(part, type=_WithId).id for part in kept}
    # Most are as they were, and need no replay.
    changed = [part for part in theirs.every_game if bytes(part).strip() not in kept]
    games = incoming.from_backup(Backup(changed, players=theirs.players, logs=theirs.logs))
    with saves.reading() as db:
        found = list(map(Matcher(db, theirs, {}).match, games))
    held = (Verdict.SAME, Verdict.OLDER)
    return sum(not (each and each.verdict in held and each.copy.row.id in ids) for each in found)
