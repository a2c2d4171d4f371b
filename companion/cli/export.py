"""The command that takes saved games out: a backup, a spreadsheet, or one game."""

import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path

import click
from dateutil.tz import tzlocal

from companion.cli.console import complain
from companion.cli.options import data_option
from companion.core.errors import Problem
from companion.history import spreadsheet
from companion.table import current
from companion.table.table import Table
from companion.transfer import bg_stats, printable, summary, transfer

_OF_ONE_GAME = ("sheet", "summary", "bg-stats")


@click.command()
@click.option("--game", "game_id", metavar="ID", help="One game, instead of the whole history.")
@click.option(
    "--as",
    "form",
    type=click.Choice(["json", "csv", *_OF_ONE_GAME]),
    default="json",
    help="csv lists every result; sheet, summary and bg-stats need --game.",
)
@click.option("--output", "-o", metavar="FILE", help="Write to this file, once it is whole.")
@data_option()
def export(game_id: str | None, form: str, output: str | None) -> None:
    """Print a backup of every saved game, or one of the other forms."""
    if form != "json" and (form in _OF_ONE_GAME) != (game_id is not None):
        raise Problem(f"--as {form} {'needs' if game_id is None else 'does not take'} --game.")
    problems: list[Problem] = []
    table = Table(current.data_folder())
    with closing(table.database):
        if game_id is None:
            chunks = _history(table, form, problems.append)
        else:
            chunks = [_game(table, game_id, form)]
        if output is None or output == "-":
            sys.stdout.buffer.writelines(chunks)
            sys.stdout.buffer.flush()
        else:
            _write_whole(Path(output), chunks)
    for problem in problems:
        complain(f"Not in the backup: {problem}")
    if problems:
        raise SystemExit(1)


def _history(table: Table, form: str, left_out: Callable[[Problem], None]) -> Iterable[bytes]:
    if form == "json":
        return transfer.backup(table, left_out)
    table.refresh_summaries()
    return [spreadsheet.results(table, tzlocal())]


def _game(table: Table, game_id: str, form: str) -> bytes:
    if form == "json":
        return transfer.game_bytes(table, game_id)
    saved = table.open(game_id)
    if form == "sheet":
        text = printable.score_sheet(saved, tzlocal())
    elif form == "summary":
        text = summary.of_game(saved, tzlocal())
    elif link := bg_stats.link(saved):
        text = link
    else:
        raise Problem("Only a finished game, and not a sample, can be logged in BG Stats.")
    return f"{text}\n".encode()


def _write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """A failed export must not destroy last week's backup of the same name."""
    if path.exists() and not path.is_file():
        raise Problem(f"{path} is not a file.")
    partial = path.with_name(f"{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(chunks)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
