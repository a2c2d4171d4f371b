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
from companion.core import language
from companion.core.errors import StoreError
from companion.core.text import Joined, Text, Words
from companion.formats import text
from companion.games.registry import GAMES

if TYPE_CHECKING:
    from companion.games.answers import Answer
    from companion.rulebook.clauses import Clause
    from companion.saves.rulings import Ruling

_BASES = {"printed": Text("Printed"), "reported": Text("Reported"), "reading": Text("Our reading")}


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this one.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each question.")
@click.option(
    "--lang",
    type=click.Choice(language.available(), case_sensitive=False),
    default=language.ENGLISH,
    help="The language of the question and the answer. English unless given.",
)
@data_option()
def ask(words: tuple[str, ...], game: str | None, as_json: bool, lang: str) -> None:
    """Print the ruling on a question. With -, read one question a line.

    With a data folder named, the table's own rulings are searched too.
    """
    from companion.games.answers import answer  # Slow to load, and only needed here.

    click.get_current_context().with_resource(language.speaking(lang))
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
    from companion.saves import current, rulings, upkeep

    try:
        with upkeep.to_read(current.data_folder()) as saves:
            return rulings.standing(saves)
    except (OSError, StoreError) as error:
        complain(f"Your table's rulings were not searched. {error}")
    return []


def _print(found: "Answer[Ruling]") -> None:
    for ruling in found.rulings:
        heading = Text("Your table's ruling")
        if subject := ruling.question or ruling.clause:
            heading = Text("Your table's ruling on “{subject}”", subject=subject)
        _wrap(f"{heading}:")
        _wrap(ruling.text, "  ")
        say()
    if found.worked and found.worked.amount is not None:
        _wrap(found.worked.result)
        for step in found.worked.steps:
            _wrap(step.text, "- ")
        say()
    if found.clauses:
        _print_clauses(*found.clauses)
    else:
        _wrap(_why_none(found))
    if found.kind in ("play", "setup"):
        say()
        _wrap(Text("To learn the game step by step, start the app and open its walk-through."))


def _why_none(found: "Answer[Ruling]") -> Text:
    from companion.games.books import books

    if found.kind == "elsewhere" and found.game:
        return Text(books()[found.game].elsewhere)
    if found.kind == "language":
        codes = "|".join(language.available())
        return Text("That is in another language. Name it with --lang {codes}.", codes=codes)
    if found.rulings:
        return Text("The rules do not cover that.")
    return Text("The rules do not cover that. Agree a ruling at the table.")


def _print_clauses(best: "Clause", *others: "Clause") -> None:
    say(f"{best.id}  {Text(best.title)} ({GAMES[best.game].title})")
    _wrap(Text(best.ruling))
    say()
    for each in best.statements:
        where = [Text(words) for words in (each.section, each.place) if words]
        _wrap(f"[{Joined([_BASES[each.basis], *where], ', ')}] {Text(each.text)}", "- ")
    if others:
        say()
        _wrap(Text("See also:"))
    for clause in others:
        _wrap(f"{clause.id}  {Text(clause.title)}", "- ")


def _wrap(words: Words, bullet: str = "") -> None:
    indent = " " * len(bullet)
    for line in textwrap.wrap(str(words), 79, initial_indent=bullet, subsequent_indent=indent):
        say(line)
