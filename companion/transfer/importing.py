"""Bringing in a game file or a backup."""

from collections.abc import Callable

from companion.core.errors import Problem, Refusal
from companion.core.words import now, quoted
from companion.formats import backup as backups
from companion.table.table import Table
from companion.transfer import incoming
from companion.transfer.intake import Intake
from companion.transfer.report import Report


def import_file(
    table: Table,
    data: bytes,
    progress: Callable[[int, int], None] | None = None,
    sample: bool = False,
) -> Report:
    """Add a game file or a backup, whole or not at all. `progress` gets (done, total) games."""
    try:
        file = backups.read(data)
    except Refusal as refusal:
        message = refusal.in_full()
        raise Problem(message[0].upper() + message[1:]) from None
    if isinstance(file, backups.Backup):
        arrivals = incoming.from_backup(file, now(), progress)
    else:
        label = f"Game {quoted(file.about.id)}" if file.about.id else "This game"
        arrivals, file = [incoming.from_file(file, now(), label)], backups.Backup([])
    with table.writing() as db:
        report = Intake(db, file, sample).take(arrivals)
    if progress and arrivals:
        progress(len(arrivals), len(arrivals))
    return report
