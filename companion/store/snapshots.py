"""Automatic backups: whole copies of the database, a few of them kept in rotation."""

import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from companion.core.errors import StoreError
from companion.core.text import Text
from companion.store import files

KEPT = 5
_EVERY_SECONDS = 60 * 60
_ROUTINE = "automatic"


def automatic_backups(folder: Path) -> list[Path]:
    """Newest first. Those from a clock that ran ahead come last: their age is unknown."""
    found = (folder / "backups").glob("*.sqlite3")
    return sorted(found, key=lambda path: (not is_ahead(path), path.name), reverse=True)


def is_ahead(snapshot: Path) -> bool:
    soon = time.time() + _EVERY_SECONDS
    with suppress(OSError):
        return snapshot.stat().st_mtime > soon or _moment(soon) < snapshot.name < ":"
    return False


def take(database: Path, reason: str, source: sqlite3.Connection | None = None) -> Path:
    copy = database.parent / "backups" / f"{_moment(time.time())}-{reason}.sqlite3"
    # Under its real name only when whole, so that a crash leaves no half backup to restore.
    partial = copy.with_suffix(".partial")
    with ExitStack() as stack:
        source = source or stack.enter_context(closing(files.connect(database)))
        copy.parent.mkdir(parents=True, exist_ok=True)
        stack.callback(partial.unlink, missing_ok=True)
        with closing(files.connect(partial, "mode=rwc")) as to:
            source.backup(to)
            to.execute("PRAGMA journal_mode = DELETE")
            # Copies of a damaged database must not push the good ones out.
            if not files.checked_version(to, database):
                raise files.damaged(database)
        partial.replace(copy)
    return copy


def take_if_due(database: Path) -> Path | None:
    """At most one an hour, and only after play, so idle hours never push a good one out."""
    with files.explained(Text("The automatic backup failed")):
        routine = [p for p in automatic_backups(database.parent) if p.stem.endswith(f"-{_ROUTINE}")]
        counters = _counters(database, "mode=rw")
        if counters[0] == 0:
            return None
        if routine:
            recent = abs(time.time() - routine[0].stat().st_mtime) < _EVERY_SECONDS
            if recent or _counters(routine[0], "immutable=1") == counters:
                return None
        copy = take(database, _ROUTINE)
        for old in routine[KEPT - 1 :]:
            old.unlink()
        for unfinished in copy.parent.glob("*.partial*"):
            if time.time() - unfinished.stat().st_mtime > _EVERY_SECONDS:
                unfinished.unlink()
    return copy


def restore(folder: Path, snapshot: Path) -> Path | None:
    """Put a snapshot in the database's place. Returns where what it replaced is now kept."""
    with files.explained(Text("Not restored")):
        if not (snapshot.is_file() and files.is_database(snapshot) and files.inspect(snapshot)):
            raise StoreError(
                f"{snapshot} is not an automatic backup. Restore alone lists those, "
                "and import reads a JSON backup."
            )
        # A running app would go on saving into the file that a restore has moved aside.
        if files.in_use(folder / files.FILE_NAME):
            raise StoreError("Not restored: the app is using these games. Stop it first.")
        return put_back(snapshot, folder / files.FILE_NAME)


def put_back(snapshot: Path, database: Path) -> Path | None:
    """Whole, or with the folder left as it was."""
    folder, moment = database.parent, _moment(time.time())
    incoming, aside = folder / f"restoring-{moment}", folder / f"replaced-{moment}"
    with ExitStack() as undo:
        if not folder.exists():
            folder.mkdir(parents=True)
            undo.callback(folder.rmdir)
        undo.callback(_remove, incoming)
        # Through SQLite, which brings along whatever is still in the file's log.
        with (
            closing(files.connect(snapshot, "mode=ro")) as source,
            closing(files.connect(incoming, "mode=rwc")) as to,
        ):
            source.backup(to)
            to.execute("PRAGMA journal_mode = WAL")
        if replaced := sorted(folder.glob(f"{database.name}*")):
            aside.mkdir()
            undo.callback(aside.rmdir)
        for file in replaced:
            undo.callback(file.replace(aside / file.name).replace, file)
        incoming.replace(database)
        undo.pop_all()
    return aside if replaced else None


def _remove(database: Path) -> None:
    for file in database.parent.glob(f"{database.name}*"):
        file.unlink()


def _counters(path: Path, query: str) -> tuple[int, int]:
    """Two numbers, one of which moves with every change."""
    with closing(files.connect(path, query)) as db:
        try:
            epoch, revisions = db.execute(
                "SELECT value, (SELECT total(revision) FROM games)"
                " FROM settings WHERE name = 'epoch'"
            ).fetchone()
        except sqlite3.DatabaseError:
            return -1, -1
    return epoch, revisions


def _moment(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y%m%d-%H%M%S-%f")
