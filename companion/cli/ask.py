"""The ask command."""

import io
import os
import sys
import textwrap
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

import click

from companion.cli.console import complain, say, say_json
from companion.cli.options import data_option
from companion.core.errors import StoreError
from companion.core.words import count
from companion.formats import text
from companion.games.registry import GAMES

if TYPE_CHECKING:
    from companion.games.answers import Answer
    from companion.rulebook.clauses import Clause
    from companion.table.rulings import Ruling

_BASES = {"printed": "Printed", "reported": "Reported", "reading": "Our reading"}


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this one.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each question.")
@data_option()
def ask(words: tuple[str, ...], game: str | None, as_json: bool) -> None:
    """Print the ruling on a question. With -, read one question a line.

    With a data folder named, the table's own rulings are searched too.
    """
    from companion.games.answers import answer  # Slow to load, and only needed here.

    named = bool(os.environ.get("COMPANION_DATA"))
    ours = _saved_rulings() if named else []
    many = words == ("-",)
    for question in _typed() if many else [" ".join(words)]:
        question = question.encode(errors="replace").decode().strip()
        found = answer(question, game, rulings=ours)
        if as_json:
            say_json(found.as_json(rulings=named))
        elif many:
            say(f"> {question}")
            _print(found)
            say()
        else:
            _print(found)


def _typed() -> Iterable[str]:
    return text.lines(cast(io.BufferedReader, sys.stdin.buffer)) if sys.stdin else ()


def _saved_rulings() -> "list[Ruling]":
    """Asking creates no data folder, and one that cannot be read does not stop the answer."""
    from companion.table import current, rulings, upkeep

    try:
        with upkeep.to_read(current.data_folder()) as table:
            return rulings.standing(table)
    except (OSError, StoreError) as error:
        complain(f"Your table's rulings were not searched. {error}")
    return []


def _print(found: "Answer[Ruling]") -> None:
    for ruling in found.rulings:
        about = f'"{ruling.question}"' if ruling.question else ruling.clause
        _wrap(f"Your table's ruling on {about}:" if about else "Your table's ruling:")
        _wrap(ruling.text, "  ")
        say()
    if found.worked and found.worked.amount is not None:
        say(count(found.worked.amount, found.worked.unit.removesuffix("s")))
        for line in (*found.worked.read, *(step.text for step in found.worked.steps)):
            _wrap(str(line), "- ")
        say()
    if found.clauses:
        _print_clauses(*found.clauses)
    elif not found.rulings:
        _wrap(found.note + (" Agree a ruling at the table." if found.kind == "uncovered" else ""))
    if found.kind in ("play", "setup"):
        say()
        say("To learn the game step by step, start the app and open its walk-through.")


def _print_clauses(best: "Clause", *others: "Clause") -> None:
    say(f"{best.id}  {best.title} ({GAMES[best.game].title})")
    _wrap(best.ruling)
    say()
    for each in best.statements:
        source = ", ".join(filter(None, (_BASES[each.basis], each.section, each.place)))
        _wrap(f"[{source}] {each.text}", "- ")
    if others:
        say()
        say("See also:")
    for clause in others:
        _wrap(f"{clause.id}  {clause.title}", "- ")


def _wrap(words: str, bullet: str = "") -> None:
    indent = " " * len(bullet)
    for line in textwrap.wrap(words, 79, initial_indent=bullet, subsequent_indent=indent):
        say(line)
