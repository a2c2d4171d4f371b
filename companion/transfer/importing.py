"""Bringing in a game file or a backup."""

from datetime import UTC, tzinfo

from companion.saves import incoming
from companion.saves.devices import Viewer
from companion.saves.importer import Importer
from companion.saves.importer import Report as Report
from companion.saves.importer import Update as Update
from companion.saves.saves import Saves


def import_file(
    saves: Saves,
    data: bytes,
    progress: incoming.Progress | None = None,
    sample: bool = False,
    where: tzinfo = UTC,
) -> Report:
    """Whole or not at all. The report's days are those of the zone `where`."""
    backup, games = incoming.read(data, progress)
    with saves.writing() as db:
        report = Importer(db, backup, sample, where).take(games)
    if progress and games:
        progress(len(games), len(games))
    return report


def undo_update(saves: Saves, update: Update) -> None:
    """Refused once anything else has been done in that game."""
    revision = saves.open(update.game_id).row.revision
    saves.undo(Viewer(update.game_id, "", revision), update.action)
