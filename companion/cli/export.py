"""The command that takes saved games out: a backup, a spreadsheet, or one game."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import click

from companion.cli.console import complain
from companion.cli.options import data_option, local_zone
from companion.core.errors import Problem
from companion.history import results, workbook
from companion.table import current, upkeep
from companion.table.table import Table
from companion.transfer import bg_stats, exporting, printable, summary

_OF_ONE_GAME = ("sheet", "summary", "bg-stats")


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
    with upkeep.to_read(current.data_folder(), summarised=form in ("xlsx", "csv")) as table:
        if game_id is None:
            chunks = _history(table, form, problems.append)
        else:
            chunks = [_game(table, game_id, form)]
        if output is None or output == "-":
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        else:
            _write_whole(table, Path(output), chunks)
        if game_id is None and exporting.is_empty(table):
            complain(f"Warning: there are no saved games in {table.folder}.")
    for problem in problems:
        complain(f"Not in the backup: {problem}")
    if problems:
        raise SystemExit(1)


def _history(table: Table, form: str, left_out: Callable[[Problem], None]) -> Iterable[bytes]:
    if form == "json":
        return exporting.backup(table, left_out)
    return [(workbook.as_workbook if form == "xlsx" else results.as_csv)(table, local_zone())]


def _game(table: Table, game_id: str, form: str) -> bytes:
    if form == "json":
        return exporting.game_bytes(table, game_id)
    saved = table.open(game_id)
    if form == "sheet":
        text = printable.score_sheet(saved, local_zone())
    elif form == "summary":
        text = summary.of_game(saved, local_zone())
    elif link := bg_stats.link(saved):
        text = link
    else:
        raise Problem("Only a finished game, and not a sample, can be logged in BG Stats.")
    return f"{text}\n".encode()


def _write_whole(table: Table, path: Path, chunks: Iterable[bytes]) -> None:
    """A failed export must not destroy last week's backup of the same name."""
    if path.exists() and not path.is_file():
        raise Problem(f"{path} is not a file.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        exporting.check_overwrite(table, path, partial)
        partial.replace(path)
    except OSError as error:
        raise Problem(f"{path} was not written: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            partial.unlink()
