"""Write docs/rules.md from the rulebook and its worked examples: python -m tools.rules_page."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from companion.games.books import books, clauses, examples
from companion.games.registry import GAMES
from companion.rulebook.clauses import Clause, Reading, Statement

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"

_INTRODUCTION = """\
<!-- Written by `python -m tools.rules_page`. Edit a game's clauses.toml, not this page. -->

# The rules

Every verdict in the app rests on these statements, and its "Why?" shows them. Each starts with who
says so:

| basis | meaning |
|---|---|
| **Printed** | In our words, what the game's sheet says or entails at the place named. |
| *Reported* | It comes from outside the sheets, and may be wrong. Your own rulebook outranks it. |
| *Our reading* | How the app settles a point that the sheets leave open. |

The examples are worked out by the app's own rules, with the default house rules."""


def page() -> str:
    return "\n\n".join([_INTRODUCTION, _contents(), *_games()]) + "\n"


def _topics(game: str) -> list[tuple[str, list[Clause]]]:
    return [(topic, [*run]) for topic, run in groupby(clauses(game), lambda each: each.topic)]


def _link(clause_id: str) -> str:
    return f"[{clause_id}](#{clause_id.lower()})"


def _contents() -> str:
    rows = [
        f"| {GAMES[key].title} | {topic} | {', '.join(_link(each.id) for each in run)} |"
        for key in books()
        for topic, run in _topics(key)
    ]
    return "\n".join(["| game | topic | clauses |", "|---|---|---|", *rows])


def _games() -> Iterator[str]:
    for key in books():
        yield f"## {GAMES[key].title}"
        for topic, run in _topics(key):
            yield f"### {topic}"
            for clause in run:
                yield from _clause(clause)


def _clause(clause: Clause) -> Iterator[str]:
    # The id alone is the heading, so that its link survives a change of title.
    yield f"#### {clause.id}"
    yield f"**{clause.title}.** {clause.ruling}"
    yield "\n".join(map(_statement, clause.statements))
    if clause.readings:
        choice = f", chosen by the house rule `{clause.house_rule}`" if clause.house_rule else ""
        yield f"There are two readings{choice}:"
        yield "\n".join(map(_reading, clause.readings))
    for example in examples(clause.id):
        yield "\n".join([f"> Example: {example.title}", ">", *(f"> - {x}" for x in example.lines)])
    yield f"See also {', '.join(map(_link, clause.related))}."


def _statement(statement: Statement) -> str:
    basis = {
        "printed": f"**Printed** ({statement.section}, {statement.place})",
        "reported": "*Reported*",
        "reading": "*Our reading*",
    }
    return f"- {basis[statement.basis]}: {statement.text}"


def _reading(reading: Reading) -> str:
    if reading.value is None:
        return f"- {'Ours' if reading.ours else 'The other'}: {reading.text}"
    return f"- `{reading.value}`{' (the default)' if reading.ours else ''}: {reading.text}"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE}")
