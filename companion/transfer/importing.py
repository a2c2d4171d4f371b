"""Bringing in a game file or a backup."""

from datetime import UTC, tzinfo

from companion.table import incoming
from companion.table.devices import Viewer
from companion.table.importer import Importer
from companion.table.importer import Report as Report
from companion.table.importer import Update as Update
from companion.table.table import Table


def import_file(
    table: Table,
    data: bytes,
    progress: incoming.Progress | None = None,
    sample: bool = False,
    where: tzinfo = UTC,
) -> Report:
    """Whole or not at all. The report's days are those of the zone `where`."""
    backup, games = incoming.read(data, progress)
    with table.writing() as db:
        report = Importer(db, backup, sample, where).take(games)
    if progress and games:
        progress(len(games), len(games))
    return report


def undo_update(table: Table, update: Update) -> None:
    """Refused once anything else has been done in that game."""
    revision = table.open(update.game_id).row.revision
    table.undo(Viewer(update.game_id, "", revision), update.action)
