"""Opening the database safely, and transactions on it."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from companion.core.errors import StoreError
from companion.store import schema, snapshots

Connection = sqlite3.Connection
ReadError = sqlite3.DatabaseError
FILE_NAME = "companion.sqlite3"
_WAIT_SECONDS = 30


class Database:
    """One data folder. Safe to share between threads, and with other processes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._idle: list[Connection] = []
        # SQLite's own lock is polled with sleeps; threads queue on this one instead.
        self._writer = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            version = inspect(self.path) if self.path.exists() else 0
            if version < len(schema.MIGRATIONS):
                self._migrate(version)
        except (OSError, sqlite3.Error, StoreError) as error:
            self.close()
            if isinstance(error, StoreError):
                raise
            cause = error.strerror if isinstance(error, OSError) else _cause(error)
            raise StoreError(f"The data folder {folder} cannot be used: {cause}.") from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A steady view: other writers' work is seen whole or not at all."""
        with self._transaction("BEGIN", "The saved games cannot be read") as db:
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Everything inside is on disk when this ends, or none of it is."""
        with self._writer, self._transaction("BEGIN IMMEDIATE", "Not saved") as db:
            yield db

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _transaction(self, begin: str, failure: str) -> Iterator[Connection]:
        db = None
        try:
            db = self._borrow()
            db.execute(begin)
            yield db
            db.execute("COMMIT")
        except sqlite3.Error as error:
            # A connection opened while the folder was read-only would stay so: start afresh.
            if db is not None:
                db.close()
                db = None
            raise StoreError(f"{failure}: {_cause(error)}.") from error
        finally:
            if db is not None:
                db.rollback()
                self._idle.append(db)

    def _borrow(self) -> Connection:
        with suppress(IndexError):
            return self._idle.pop()
        db = sqlite3.connect(
            self.path, timeout=_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = FULL")
        return db

    def _migrate(self, version: int) -> None:
        if version:
            snapshots.take(self.path, f"before-upgrade-from-{version}")
        self._use_write_ahead_log()
        with self.writing() as db:
            # Another process may have got here first.
            (version,) = db.execute("PRAGMA user_version").fetchone()
            for step in schema.MIGRATIONS[version:]:
                for statement in step.split(";"):
                    db.execute(statement)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def _use_write_ahead_log(self) -> None:
        # This pragma does not wait for other processes, as other statements do.
        deadline = time.monotonic() + _WAIT_SECONDS
        with closing(self._borrow()) as db:
            while True:
                try:
                    db.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if "BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)


def inspect(path: Path) -> int:
    """The schema version of a sound database of ours. Never writes to the file."""
    untouched = "It has been left untouched."
    try:
        # Closing a writer would fold a leftover log into the file. With no log, a writer changes
        # nothing, and unlike a reader it leaves no working files behind.
        address = f"{path.resolve().as_uri()}?mode={'ro' if _has_log(path) else 'rw'}"
        with closing(sqlite3.connect(address, uri=True, timeout=_WAIT_SECONDS)) as db:
            version, owner, tables = db.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_user_version, pragma_application_id"
            ).fetchone()
            if version > len(schema.MIGRATIONS):
                raise StoreError(
                    f"{path} was saved by a newer Race Companion (database version {version}; "
                    f"this one knows {len(schema.MIGRATIONS)}). Update the app. {untouched}"
                )
            if tables and (owner != schema.APPLICATION_ID or version < 1):
                raise StoreError(f"{path} is not a Race Companion database. {untouched}")
            if db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                return int(version)
    except sqlite3.OperationalError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    raise StoreError(
        f"{path} is damaged. {untouched} To go back to an automatic backup, "
        "run the restore command."
    )


def restore(folder: Path, snapshot: Path) -> Path:
    """Put a snapshot in the database's place. Returns where what it replaced is now kept."""
    try:
        if not snapshot.is_file() or not _has_header(snapshot) or not inspect(snapshot):
            raise StoreError(
                f"{snapshot} is not an automatic backup. Restore alone lists those, "
                "and import reads a JSON backup."
            )
        if _in_use(folder / FILE_NAME):
            raise StoreError("Not restored: the app is using these games. Stop it first.")
        return snapshots.put_back(snapshot, folder / FILE_NAME)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Not restored: {error}. Is the app still running?") from None


def _has_log(path: Path) -> bool:
    return path.with_name(f"{path.name}-wal").exists()


def _has_header(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6) == b"SQLite"


def _in_use(path: Path) -> bool:
    """A running app would go on saving into the file that a restore has moved aside."""
    if not _has_log(path) or not path.exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return "BUSY" in getattr(error, "sqlite_errorname", "")
    return False


def _cause(error: sqlite3.Error) -> str:
    name = getattr(error, "sqlite_errorname", "")
    for code, cause in (
        ("FULL", "the disk is full"),
        ("IOERR", "the disk is full or is failing"),
        ("READONLY", "the data folder is read-only"),
        ("CANTOPEN", "the data folder is read-only or missing"),
        ("BUSY", "another program is holding the database"),
        ("CORRUPT", "the database is damaged"),
        ("NOTADB", "the database is damaged"),
    ):
        if code in name:
            return cause
    return str(error)
