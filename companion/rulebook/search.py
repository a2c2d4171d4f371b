"""Find the clauses that answer a question. See docs/search.md."""

import re
from collections.abc import Iterable, Mapping
from importlib import import_module
from math import exp
from typing import Literal, NamedTuple

from companion.rulebook.book import Book, Lesson
from companion.rulebook.clauses import Clause
from companion.rulebook.ranker import UNCOVERED, ranker

ANSWERS = 3
_BARE_ID = re.compile(r"\W*(?:(?:rule|clause)\W+)?([a-z]{2})[\W_]*0*(\d{1,2})\W*", re.IGNORECASE)

# Answer unless "uncovered" is this many times as likely as the best clause.
_DOUBT = 2.0


class Found(NamedTuple):
    kind: Lesson | Literal["clauses", "elsewhere", "language", "uncovered"]
    game: str | None = None  # the likeliest
    ids: tuple[str, ...] = ()


def named(question: str, books: Iterable[Book]) -> Clause | None:
    """The clause, when the question is nothing but its id."""
    bare = _BARE_ID.fullmatch(question[:100])
    wanted = f"{bare[1].upper()}-{bare[2]}" if bare else ""
    return next((book.clauses[wanted] for book in books if wanted in book.clauses), None)


def find(question: str, books: Mapping[str, Book]) -> Found:
    rankers = {game: ranker(book.package) for game, book in books.items()}
    if not rankers:
        return Found("uncovered")
    words = {game: each.speller.words(question) for game, each in rankers.items()}
    scores = {game: sum(map(each.familiarity, words[game])) for game, each in rankers.items()}
    game = max(scores, key=scores.__getitem__)
    chances: dict[str, float] = {}
    for name, each in rankers.items():
        for label, chance in each.chances(words[name]).items():
            chances[label] = chances.get(label, 0.0) + exp(scores[name] - scores[game]) * chance
    uncovered = chances.pop(UNCOVERED)
    best = sorted(chances, key=chances.__getitem__, reverse=True)[:ANSWERS]
    if not best or uncovered > _DOUBT * chances[best[0]]:
        return Found("uncovered", game)
    return Found("clauses", next(g for g in books if best[0] in books[g].clauses), tuple(best))


def search(question: str, game: str | None = None) -> list[Clause]:
    """The old name of `answers.answer(...).clauses`, until the desk has moved."""
    return list(import_module("companion.games.answers").answer(question, game).clauses)
