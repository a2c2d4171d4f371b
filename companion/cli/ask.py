"""The ask command."""

import codecs
import io
import sys
import textwrap
from collections.abc import Iterator
from typing import cast

import click
import msgspec

from companion.cli.console import say, say_json
from companion.cli.options import data_option
from companion.games.registry import GAMES
from companion.rulebook.clauses import Clause

_BASES = {"printed": "Printed", "reported": "Reported", "reading": "Our reading"}


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="QUESTION")
@click.option("--game", type=click.Choice(list(GAMES), case_sensitive=False), help="Only this one.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each question.")
@data_option(hidden=True)
def ask(words: tuple[str, ...], game: str | None, as_json: bool) -> None:
    """Print the ruling on a question. With -, read one question a line."""
    from companion.rulebook.search import search  # Slow to load, and only needed here.

    many = words == ("-",)
    for question in _lines() if many else [" ".join(words)]:
        question = question.encode(errors="replace").decode().strip()
        answers = search(question, game) if question else []
        if as_json:
            say_json({"answers": [_as_json(clause) for clause in answers]})
        elif many:
            say(f"> {question}")
            _print_answers(answers)
            say()
        else:
            _print_answers(answers)


def _lines() -> Iterator[str]:
    if sys.stdin is None:
        return
    source = cast(io.BufferedReader, sys.stdin.buffer)
    start = source.peek(4)
    wide = start[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) and b"\0" in start[2:4]
    yield from io.TextIOWrapper(source, "utf-16" if wide else "utf-8-sig", "replace", "\n")


def _as_json(clause: Clause) -> dict[str, object]:
    return {
        "rule": clause.id,
        "game": clause.game,
        "title": clause.title,
        "ruling": clause.ruling,
        "statements": msgspec.to_builtins(clause.statements),
    }


def _print_answers(answers: list[Clause]) -> None:
    if not answers:
        say("The rules do not cover that. Agree a ruling at the table.")
        return
    best, *others = answers
    say(f"{best.id}  {best.title} ({GAMES[best.game].title})")
    _wrap(best.ruling)
    say()
    for statement in best.statements:
        section = f", {statement.section}" if statement.section else ""
        _wrap(f"[{_BASES[statement.basis]}{section}] {statement.text}", "- ")
    if others:
        say()
        say("See also:")
    for clause in others:
        _wrap(f"{clause.id}  {clause.title}", "- ")


def _wrap(text: str, bullet: str = "") -> None:
    for line in textwrap.wrap(text, 79, initial_indent=bullet, subsequent_indent=" " * len(bullet)):
        say(line)
