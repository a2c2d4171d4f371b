"""The commands that bring saved games in: import and restore."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from companion.cli.console import complain, say
from companion.cli.options import data_option, local_zone
from companion.core.errors import Problem
from companion.formats import text
from companion.table import current, upkeep
from companion.table.table import Table
from companion.transfer import importing


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@data_option()
def import_(files: tuple[str, ...]) -> None:
    """Add the games in game files or backups, or bring saved ones up to date."""
    failed, zone = False, local_zone()
    with closing(Table(current.data_folder())) as table:
        for name in files:
            try:
                data = text.read_bytes(Path(name), text.BACKUP_BYTES)
                with _progress_bar() as progress:
                    report = importing.import_file(table, data, progress, where=zone)
            except Problem as problem:
                failed = True
                complain(f"{name}: {problem} Nothing from this file was imported.")
                continue
            say(f"{name}: {report.summary}")
            for note in (
                *(update.words for update in report.updates),
                *report.copy_notes,
                *report.notes,
            ):
                say(f"  {note}")
    if failed:
        raise SystemExit(1)


@click.command()
@click.argument("file", required=False)
@data_option()
def restore(file: str | None) -> None:
    """Go back to an automatic backup. With no FILE, list them."""
    folder = current.data_folder()
    backups = upkeep.automatic_backups(folder)
    if file is not None:
        chosen = next((path for path in backups if path.name == file), Path(file))
        aside = upkeep.restore(folder, chosen)
        kept = f" What it replaced is kept in {aside}." if aside else ""
        say(f"Restored {chosen.name}.{kept}")
    elif backups:
        say(f"Automatic backups in {backups[0].parent}, newest first (times are UTC):")
        for path in backups:
            say(f"  {path.name}{'  (made while the clock was ahead)' * upkeep.is_ahead(path)}")
        say("Stop the app, then run restore again with one of these names.")
    else:
        say(f"There is no automatic backup in {folder} yet.")


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Drawn only on a terminal, and only once the number of games is known."""
    with ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if total < 2 or not sys.stderr.isatty():
                return
            if bar is None:
                drawn = click.progressbar(length=total, label="Importing", file=sys.stderr)
                bar = stack.enter_context(drawn)
            bar.update(done - bar.pos)

        yield show
