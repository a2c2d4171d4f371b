"""Automatic backups: whole copies of the database, a few of them kept in rotation."""

import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from companion.core.errors import StoreError

KEPT = 5
_EVERY_SECONDS = 60 * 60
_ROUTINE = "automatic"


def available(folder: Path) -> list[Path]:
    """Newest first."""
    return sorted((folder / "backups").glob("*.sqlite3"), reverse=True)


def take(database: Path, reason: str) -> Path:
    copy = database.parent / "backups" / f"{_moment()}-{reason}.sqlite3"
    copy.parent.mkdir(exist_ok=True)
    # Under its real name only when whole, so that a crash leaves no half backup to restore.
    partial = copy.with_suffix(".partial")
    try:
        with closing(sqlite3.connect(database)) as source, closing(sqlite3.connect(partial)) as to:
            source.backup(to)
            to.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    finally:
        partial.unlink(missing_ok=True)
    return copy


def take_if_due(database: Path) -> Path | None:
    """At most one an hour, and only after play, so idle hours never push a good one out."""
    try:
        routine = [p for p in available(database.parent) if p.stem.endswith(_ROUTINE)]
        with closing(sqlite3.connect(database)) as db:
            marks = _marks(db)
        if marks[0] == 0:
            return None
        if routine:
            if 0 <= time.time() - routine[0].stat().st_mtime < _EVERY_SECONDS:
                return None
            with closing(sqlite3.connect(routine[0])) as db:
                if _marks(db) == marks:
                    return None
        copy = take(database, _ROUTINE)
        for old in routine[KEPT - 1 :]:
            old.unlink()
        for torn in copy.parent.glob("*.partial*"):
            if time.time() - torn.stat().st_mtime > _EVERY_SECONDS:
                torn.unlink()
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The automatic backup failed: {error}.") from None
    return copy


def put_back(snapshot: Path, database: Path) -> Path:
    aside = database.parent / f"replaced-{_moment()}"
    aside.mkdir(parents=True)
    copy = Path(shutil.copyfile(snapshot, aside / "incoming"))
    for file in database.parent.glob(f"{database.name}*"):
        file.replace(aside / file.name)
    copy.replace(database)
    with closing(sqlite3.connect(database)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    return aside


def _marks(db: sqlite3.Connection) -> tuple[int, int]:
    """Two numbers, one of which moves with every change."""
    try:
        epoch, revisions = db.execute(
            "SELECT value, (SELECT total(revision) FROM games) FROM settings WHERE name = 'epoch'"
        ).fetchone()
    except sqlite3.DatabaseError:
        return -1, -1
    return epoch, revisions


def _moment() -> str:
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
