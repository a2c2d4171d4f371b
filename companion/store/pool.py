"""Connections to one database file, which notice when it is taken from under them.

Outside Windows an open file can be deleted, and writes to it go on succeeding until the end.
"""

import logging
import sqlite3
import threading
from pathlib import Path
from typing import NamedTuple

from companion.core.text import Text
from companion.store import files, snapshots
from companion.store.files import Lost

_log = logging.getLogger(__name__)


class Link(NamedTuple):
    db: sqlite3.Connection
    file: int
    """The inode that it opened."""
    logged: bool


class Pool:
    def __init__(self, path: Path) -> None:
        self._path, self._log_path = path, files.log_of(path)
        self._idle: list[Link] = []
        self._file: int | None = None
        self._size = 0
        self._lost: Text | None = None
        self._mending = threading.Lock()

    def borrow(self) -> Link:
        while self._lost is None:
            try:
                link = self._idle.pop()
            except IndexError:
                return self._connect()
            try:
                self.confirm(link)
            except BaseException:
                self.give_back(link)  # It may be the last hold on the games.
                raise
            if link.file == self._file:
                return link
            link.db.close()
        raise Lost(self._lost)

    def give_back(self, link: Link) -> None:
        link.db.rollback()
        self._idle.append(link)

    def confirm(self, link: Link, wrote: bool = False) -> None:
        """See that a restart would find the games, and what this connection just wrote."""
        if self._on_disk() == link.file and (not link.logged or self._log_path.exists()):
            return
        with self._mending:
            if link.file == self._file:
                self._rescue(link)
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

    def _connect(self) -> Link:
        with self._mending:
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
            return Link(db, file, mode == "wal" and self._log_path.exists())

    def _rescue(self, link: Link) -> None:
        """Write the games out again from the connection that still holds them."""
        if self._lost:
            raise Lost(self._lost)
        copy = snapshots.take(self._path, "rescued", link.db)
        if self._on_disk() not in (None, link.file):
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
