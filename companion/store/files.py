"""One database file: opening it, checking it without changing it, and explaining its failures."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from companion.core.errors import Damaged, StoreError
from companion.core.text import Joined, Text, Words
from companion.store import schema

FILE_NAME = "companion.sqlite3"
WAIT_SECONDS = 30
_UNTOUCHED = Text("It has been left untouched.")
_HEADER_BYTES = 100


class NoRoom(StoreError):
    """The disk takes no writes. The games on it may still be read."""


class Lost(OSError):
    """The file is no longer the one that was opened, and cannot be made so."""

    def __init__(self, words: Text) -> None:
        super().__init__(words)
        self.words = words


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < schema.OLDEST_SQLITE:
        raise StoreError(
            Text(
                "Race Companion needs SQLite {needed} or newer, and this Python has {found}. "
                "Install a newer Python.",
                needed=".".join(map(str, schema.OLDEST_SQLITE)),
                found=".".join(map(str, sqlite3.sqlite_version_info)),
            )
        )


def address(path: PurePath, query: str) -> str:
    """SQLite takes no host in a URI, so a network share's server goes into the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if name.startswith('/') else '/'}{name}?{query}"


def connect(path: Path, query: str = "mode=rw", wait: float = WAIT_SECONDS) -> sqlite3.Connection:
    """Never makes a file unless asked to: an empty one would pass for a fresh install."""
    db = sqlite3.connect(
        address(path.resolve(), query),
        uri=True,
        timeout=wait,
        isolation_level=None,
        check_same_thread=False,
    )
    # On macOS a plain fsync leaves a commit in the drive's cache.
    db.execute("PRAGMA fullfsync = ON")
    return db


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-wal")


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def damaged(path: Path) -> StoreError:
    way_out = Text("To go back to an automatic backup, run the restore command.")
    return Damaged(Joined([Text("{path} is damaged.", path=str(path)), _UNTOUCHED, way_out]))


def inspect(path: Path) -> int:
    """The schema version of a sound database of ours, or 0 for an empty one. Never writes."""
    logged = size(log_of(path))
    if size(path) < _HEADER_BYTES:
        # SQLite would take this for a new file, and throw its log away.
        if logged or 0 < size(path) < _HEADER_BYTES:
            raise damaged(path)
        return 0
    # Closing a writer would fold a leftover log into the file. With no log, a writer changes
    # nothing, and unlike a reader it leaves no working files behind.
    with closing(connect(path, "mode=ro" if log_of(path).exists() else "mode=rw")) as db:
        return checked_version(db, path)


def checked_version(db: sqlite3.Connection, path: Path) -> int:
    try:
        version, owner, tables = db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_user_version, pragma_application_id"
        ).fetchone()
        if version > len(schema.MIGRATIONS):
            newer = Text(
                "{path} was saved by a newer Race Companion (database version {version}; "
                "this one knows {known}). Update the app.",
                path=str(path),
                version=version,
                known=len(schema.MIGRATIONS),
            )
            raise StoreError(Joined([newer, _UNTOUCHED]))
        if tables and (owner != schema.APPLICATION_ID or version < 1):
            foreign = Text("{path} is not a Race Companion database.", path=str(path))
            raise Damaged(Joined([foreign, _UNTOUCHED]))
        if db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
            return int(version)
    except sqlite3.OperationalError:
        raise
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        pass
    raise damaged(path)


def is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(6) == b"SQLite"


def in_use(path: Path) -> bool:
    if not log_of(path).exists() or size(path) < _HEADER_BYTES:
        return False
    try:
        with closing(connect(path, wait=0)) as db:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            db.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        return "BUSY" in getattr(error, "sqlite_errorname", "")
    return False


@contextmanager
def explained(what: Text) -> Iterator[None]:
    """A failure of the disk or of SQLite becomes a StoreError, which begins with these words."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise failure(what, error) from error


def failure(what: Text, error: OSError | sqlite3.Error) -> StoreError:
    kind, cause = _cause(error)
    return kind(Text("{what}: {cause}.", what=what, cause=cause))


def _cause(error: OSError | sqlite3.Error) -> tuple[type[StoreError], Words]:
    if isinstance(error, Lost):
        return StoreError, error.words
    if isinstance(error, OSError):
        return StoreError, error.strerror or str(error)
    name = getattr(error, "sqlite_errorname", "")
    for code, kind, cause in (
        ("FULL", NoRoom, Text("the disk is full")),
        ("IOERR", NoRoom, Text("the disk is full or is failing")),
        ("READONLY", NoRoom, Text("the data folder is read-only")),
        ("CANTOPEN", NoRoom, Text("the data folder is read-only or missing")),
        ("BUSY", StoreError, Text("another program is holding the database")),
        ("CORRUPT", Damaged, Text("the database is damaged")),
        ("NOTADB", Damaged, Text("the database is damaged")),
    ):
        if code in name:
            return kind, cause
    return StoreError, str(error)


def unusable(folder: Path) -> Text:
    return Text("The data folder {folder} cannot be used", folder=str(folder))
