"""Opening the database safely, and transactions on it."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from uuid import uuid4

from companion.core.errors import StoreError
from companion.core.text import Text
from companion.store import files, schema, snapshots
from companion.store.files import FILE_NAME as FILE_NAME
from companion.store.files import Lost

Connection = sqlite3.Connection
ReadError = sqlite3.DatabaseError
_log = logging.getLogger(__name__)
_NOT_READ = Text("The saved games cannot be read")
_NOT_SAVED = Text("Not saved")


class Database:
    """One data folder. Safe to share between threads, and with other processes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._pool = _Pool(self.path)
        # SQLite's own lock is polled with sleeps; threads queue on this one instead.
        self._writer = threading.Lock()
        files.check_sqlite()
        try:
            with files.explained(files.unusable(folder)):
                self._open()
        except StoreError:
            self.close()
            raise

    def reading(self) -> AbstractContextManager[Connection]:
        """A steady view: other writers' work is seen whole or not at all."""
        return self._transaction("BEGIN", _NOT_READ)

    @contextmanager
    def writing(self, failure: Text = _NOT_SAVED) -> Iterator[Connection]:
        """Everything inside is on disk when this ends, or none of it is."""
        with self._writer, self._transaction("BEGIN IMMEDIATE", failure) as db:
            yield db

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def _transaction(self, begin: str, failure: Text) -> Iterator[Connection]:
        with files.explained(failure):
            held = self._pool.borrow()
        keep = True
        try:
            changes = held.db.total_changes
            held.db.execute(begin)
            yield held.db
            held.db.execute("COMMIT")
            if held.db.total_changes != changes:
                with files.explained(failure):
                    self._pool.confirm(held, wrote=True)
        except sqlite3.Error as error:
            # A connection opened while the folder was read-only would stay so: start afresh.
            keep = False
            raise files.failure(failure, error) from error
        finally:
            if keep:
                self._pool.give_back(held)
            else:
                held.db.close()

    def _open(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        version = files.inspect(self.path)
        if version == len(schema.MIGRATIONS):
            return
        if version:
            snapshots.take(self.path, f"before-upgrade-from-{version}")
        else:
            _check_fresh(self.path)
        _use_write_ahead_log(self.path)
        self._migrate()

    def _migrate(self) -> None:
        with self.writing() as db:
            # Another process may have got here first.
            (version,) = db.execute("PRAGMA user_version").fetchone()
            # One at a time, as `executescript` would commit halfway.
            for statement in ";".join(schema.MIGRATIONS[version:]).split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            db.execute(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")


class Copy(Database):
    """A folder's games, read into memory with no write to the disk. Changes to it are not kept."""

    def __init__(self, folder: Path) -> None:
        self._address = f"file:{uuid4().hex}?mode=memory&cache=shared"
        self._held = self._connect()
        super().__init__(folder)

    def close(self) -> None:
        self._held.close()

    def _connect(self) -> Connection:
        return sqlite3.connect(self._address, uri=True, isolation_level=None)

    @contextmanager
    def _transaction(self, begin: str, failure: Text) -> Iterator[Connection]:
        try:
            with closing(self._connect()) as db:
                db.execute(begin)
                yield db
                db.execute("COMMIT")
        except sqlite3.Error as error:
            raise files.failure(failure, error) from error

    def _open(self) -> None:
        if not files.size(self.path):
            files.inspect(self.path)
            _check_fresh(self.path)
        else:
            logged = files.size(files.log_of(self.path))
            with closing(files.connect(self.path, "mode=rw" if logged else "immutable=1")) as db:
                # Alone, a connection indexes the log in memory, and needs no working file.
                db.execute("PRAGMA locking_mode = EXCLUSIVE")
                files.checked_version(db, self.path)
                db.backup(self._held)
        self._migrate()


class _Connected(NamedTuple):
    db: sqlite3.Connection
    file: int
    """The inode that it opened."""
    logged: bool


class _Pool:
    """Connections that notice a deleted file: outside Windows, writes to one go on succeeding."""

    def __init__(self, path: Path) -> None:
        self._path, self._log_path = path, files.log_of(path)
        self._idle: list[_Connected] = []
        self._file: int | None = None
        self._size = 0
        self._lost: Text | None = None
        self._repairing = threading.Lock()

    def borrow(self) -> _Connected:
        while self._lost is None:
            try:
                held = self._idle.pop()
            except IndexError:
                return self._connect()
            try:
                self.confirm(held)
            except BaseException:
                self.give_back(held)  # It may be the only way left to read the games.
                raise
            if held.file == self._file:
                return held
            held.db.close()
        raise Lost(self._lost)

    def give_back(self, held: _Connected) -> None:
        held.db.rollback()
        self._idle.append(held)

    def confirm(self, held: _Connected, wrote: bool = False) -> None:
        """See that a restart would find the games, and what this connection just wrote."""
        if self._on_disk() == held.file and (not held.logged or self._log_path.exists()):
            return
        with self._repairing:
            if held.file == self._file:
                self._rescue(held)
            elif wrote:
                raise Lost(
                    Text("the data folder was removed just then. Check the game and try again")
                )

    def close(self) -> None:
        while self._idle:
            self._idle.pop().db.close()
        self._file, self._size, self._lost = None, 0, None

    def _on_disk(self) -> int | None:
        known = self._size
        try:
            found = self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        if found.st_ino == self._file:
            if found.st_size < known:  # The app never shortens it.
                raise Lost(
                    Text(
                        "{path} has been cut short. Stop the app and run restore",
                        path=str(self._path),
                    )
                )
            self._size = found.st_size
        return found.st_ino

    def _connect(self) -> _Connected:
        with self._repairing:
            file = self._on_disk()
            if file is None or self._file not in (None, file):
                raise Lost(
                    Text(
                        "{path} has been deleted or replaced. Start the app again",
                        path=str(self._path),
                    )
                )
            db = files.connect(self._path)
            try:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA synchronous = FULL")
                (mode,) = db.execute("PRAGMA journal_mode").fetchone()
            except sqlite3.Error:
                db.close()
                raise
            self._file = file
            self._on_disk()
            return _Connected(db, file, mode == "wal" and self._log_path.exists())

    def _rescue(self, held: _Connected) -> None:
        """Write the games out again from the connection that still holds them."""
        if self._lost:
            raise Lost(self._lost)
        copy = snapshots.take(self._path, "rescued", held.db)
        if self._on_disk() not in (None, held.file):
            self._lost = Text(
                "{path} was replaced while the app was running. Start the app again. "
                "The games that it had are kept in {copy}",
                path=str(self._path),
                copy=str(copy),
            )
            raise Lost(self._lost)
        snapshots.put_back(copy, self._path)
        self._file, self._size = self._on_disk(), 0
        _log.warning(
            "The saved games in %s were removed, and have been put back.", self._path.parent
        )


def column(db: Connection, query: str, *values: object) -> list[Any]:
    return [value for (value,) in db.execute(query, values)]


def first(db: Connection, query: str, *values: object) -> Any:
    """The first value of the first row, or None if there is no row."""
    row = db.execute(query, values).fetchone()
    return row and row[0]


def _check_fresh(path: Path) -> None:
    """Backups beside no games mean that the games were lost, not that there never were any."""
    if not snapshots.automatic_backups(path.parent):
        return
    if path.exists():
        raise files.damaged(path)
    raise StoreError(
        Text(
            "{path} is missing, but there are automatic backups of it. To go back to one, run "
            "the restore command. To start with no games, move the backups folder away.",
            path=str(path),
        )
    )


def _use_write_ahead_log(path: Path) -> None:
    # This pragma does not wait for other processes, as other statements do.
    deadline = time.monotonic() + files.WAIT_SECONDS
    with closing(files.connect(path, "mode=rwc")) as db:
        while True:
            try:
                db.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if "BUSY" not in error.sqlite_errorname or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
