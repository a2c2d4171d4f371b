"""Looking after the data folder: automatic backups, going back to one, and reading in any state."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from companion.core.words import now
from companion.saves.saves import Saves
from companion.store import files, settings, snapshots
from companion.store.database import Copy, Database
from companion.store.snapshots import automatic_backups as automatic_backups
from companion.store.snapshots import is_ahead as is_ahead
from companion.store.snapshots import restore as restore


def database_in(folder: Path) -> Path:
    return folder / files.FILE_NAME


def is_store_file(path: Path) -> bool:
    """A database, one of its working files, or an automatic backup."""
    # By name first: to open and close a live database would drop this process's locks on it.
    return path.name.lower().startswith(files.FILE_NAME) or (
        path.is_file() and files.is_database(path)
    )


@contextmanager
def to_read(folder: Path, summarised: bool = False) -> Iterator[Saves]:
    """For taking games out: it makes no folder, and works when the disk takes no writes."""
    with ExitStack() as opened:

        def saves_on(database: Database) -> Saves:
            saves = opened.enter_context(closing(Saves(folder, database)))
            if summarised:
                saves.refresh_summaries()
            return saves

        try:
            there = folder.is_file() or database_in(folder).exists()
            saves = saves_on(Database(folder) if there else Copy(folder))
        except files.NoRoom:
            opened.close()
            saves = saves_on(Copy(folder))
        yield saves


def back_up_if_due(saves: Saves) -> None:
    saves.pulse()  # A read puts back a database that has been deleted.
    snapshots.take_if_due(saves.database.path)


def check_writable(saves: Saves) -> None:
    """Opening a database does not show that it can be written to: only a write does."""
    with saves.database.writing(files.unusable(saves.folder)) as db:
        # Not the epoch: an open page would take that for a change, and drop its waiting taps.
        settings.put(db, "last_started", now())
