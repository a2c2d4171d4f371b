"""Opening the database safely, and transactions on it."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from uuid import uuid4

from companion.core.errors import StoreError
from companion.core.text import Text
from companion.store import files, schema, snapshots
from companion.store.files import FILE_NAME as FILE_NAME
from companion.store.pool import Pool

Connection = sqlite3.Connection
ReadError = sqlite3.DatabaseError
_NOT_READ = Text("The saved games cannot be read")
_NOT_SAVED = Text("Not saved")


class Database:
    """One data folder. Safe to share between threads, and with other processes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._pool = Pool(self.path)
        # SQLite's own lock is polled with sleeps; threads queue on this one instead.
        self._writer = threading.Lock()
        files.check_sqlite()
        try:
            self._open()
        except StoreError:
            self.close()
            raise
        except (OSError, sqlite3.Error) as error:
            self.close()
            raise files.failure(files.unusable(folder), error) from None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """A steady view: other writers' work is seen whole or not at all."""
        with self._transaction("BEGIN", _NOT_READ) as db:
            yield db

    @contextmanager
    def writing(self, failure: Text = _NOT_SAVED) -> Iterator[Connection]:
        """Everything inside is on disk when this ends, or none of it is."""
        with self._writer, self._transaction("BEGIN IMMEDIATE", failure) as db:
            yield db

    def close(self) -> None:
        self._pool.close()

    @contextmanager
    def _transaction(self, begin: str, failure: Text) -> Iterator[Connection]:
        with _explained(failure):
            link = self._pool.borrow()
        keep = True
        try:
            changes = link.db.total_changes
            link.db.execute(begin)
            yield link.db
            link.db.execute("COMMIT")
            if link.db.total_changes != changes:
                with _explained(failure):
                    self._pool.confirm(link, wrote=True)
        except sqlite3.Error as error:
            # A connection opened while the folder was read-only would stay so: start afresh.
            keep = False
            raise files.failure(failure, error) from error
        finally:
            if keep:
                self._pool.give_back(link)
            else:
                link.db.close()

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
                files.judge(db, self.path)
                db.backup(self._held)
        self._migrate()


@contextmanager
def _explained(failure: Text) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise files.failure(failure, error) from error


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
