"""The commands that work on the saved games: import, export and restore."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import click

from companion.cli.console import complain, say
from companion.cli.options import data_option, local_zone
from companion.core.errors import Problem
from companion.formats import text
from companion.history import results
from companion.saves import current, upkeep
from companion.saves.saves import Saves
from companion.transfer import bg_stats, exporting, importing, printable, summary

_OF_ONE_GAME = ("sheet", "summary", "bg-stats")


@click.command("import")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@data_option()
def import_(files: tuple[str, ...]) -> None:
    """Add the games in game files or backups, or bring saved ones up to date."""
    failed, zone = False, local_zone()
    with closing(Saves(current.data_folder())) as saves:
        for name in files:
            try:
                data = text.read_bytes(Path(name), text.BACKUP_BYTES)
                with _progress_bar() as progress:
                    report = importing.import_file(saves, data, progress, where=zone)
            except Problem as problem:
                failed = True
                complain(f"{name}: {problem} Nothing from this file was imported.")
                continue
            say(f"{name}: {report.summary}")
            updates = (update.words for update in report.updates)
            for note in (*updates, *report.copy_notes, *report.notes):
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


@click.command()
@click.option("--game", "game_id", metavar="ID", help="One game, instead of the whole history.")
@click.option(
    "--as",
    "form",
    type=click.Choice(["json", "xlsx", "csv", *_OF_ONE_GAME]),
    default="json",
    help="xlsx and csv list every result; sheet, summary and bg-stats need --game.",
)
@click.option("--output", "-o", metavar="FILE", help="Write to this file, once it is whole.")
@data_option()
def export(game_id: str | None, form: str, output: str | None) -> None:
    """Print a backup of every saved game, or one of the other forms."""
    if form != "json" and (form in _OF_ONE_GAME) != (game_id is not None):
        raise Problem(f"--as {form} {'needs' if game_id is None else 'does not take'} --game.")
    if form == "xlsx" and output is None:
        raise Problem("--as xlsx needs -o FILE, such as -o results.xlsx.")
    problems: list[Problem] = []
    with upkeep.to_read(current.data_folder(), summarised=form in ("xlsx", "csv")) as saves:
        if game_id is not None:
            chunks: Iterable[bytes] = [_game(saves, game_id, form)]
        elif form == "json":
            chunks = exporting.backup(saves, problems.append)
        else:
            chunks = [
                (results.as_csv if form == "csv" else results.as_workbook)(saves, local_zone())
            ]
        if output is None or output == "-":
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        else:
            _write_whole(saves, Path(output), chunks)
        if game_id is None and saves.is_empty():
            complain(f"Warning: there are no saved games in {saves.folder}.")
    for problem in problems:
        complain(f"Not in the backup: {problem}")
    if problems:
        raise SystemExit(1)


def _game(saves: Saves, game_id: str, form: str) -> bytes:
    if form == "json":
        return exporting.game_bytes(saves, game_id)
    saved = saves.open(game_id)
    if form == "sheet":
        text = printable.score_sheet(saved, local_zone())
    elif form == "summary":
        text = summary.of_game(saved, local_zone())
    elif link := bg_stats.link(saved):
        text = link
    else:
        raise Problem("Only a finished game, and not a sample, can be logged in BG Stats.")
    return f"{text}\n".encode()


def _write_whole(saves: Saves, path: Path, chunks: Iterable[bytes]) -> None:
    """A failed export must not destroy last week's backup of the same name."""
    if path.exists() and not path.is_file():
        raise Problem(f"{path} is not a file.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if loss := exporting.would_lose(saves, path, partial):
            raise Problem(f"Nothing was written: {path} {loss}. Export to another name.")
        partial.replace(path)
    except OSError as error:
        raise Problem(f"{path} was not written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()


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
