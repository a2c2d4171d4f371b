"""Find the clauses that answer a question. See docs/search.md."""

import re
from collections.abc import Iterable, Mapping
from math import exp
from typing import Literal, NamedTuple

from companion.rulebook.book import Book, Lesson
from companion.rulebook.clauses import Clause
from companion.rulebook.language import is_foreign
from companion.rulebook.ranker import UNCOVERED, ranker

ANSWERS = 3
ELSEWHERE = "elsewhere"

Kind = Lesson | Literal["clauses", "elsewhere", "language", "uncovered"]

_BARE_ID = re.compile(r"\W*(?:(?:rule|clause)\W+)?([a-z]{2})[\W_]*0*(\d{1,2})\W*", re.IGNORECASE)
# Answer unless having no answer is this many times as likely as the best clause.
_DOUBT = 1.5
_NEGLIGIBLE = 0.01


class Found(NamedTuple):
    kind: Kind
    game: str | None = None  # the likeliest
    ids: tuple[str, ...] = ()
    chances: Mapping[str, float] = {}  # of each label


def named(question: str, books: Iterable[Book]) -> Clause | None:
    """The clause, when the question is nothing but its id."""
    bare = _BARE_ID.fullmatch(question[:100])
    wanted = f"{bare[1].upper()}-{bare[2]}" if bare else ""
    return next((book.clauses[wanted] for book in books if wanted in book.clauses), None)


def find(question: str, books: Mapping[str, Book]) -> Found:
    """Up to three clauses from these games' books, best first, or the reason for giving none."""
    if not books or _BARE_ID.fullmatch(question[:100]):
        return Found("uncovered", chances={UNCOVERED: 1.0})
    if is_foreign(question):
        return Found("language", chances={UNCOVERED: 1.0})
    by_game = _chances(question, books)
    chances: dict[str, float] = {}
    for game, own in by_game.items():
        # A question for the walk-through is also one for the clause that it opens with.
        opening: dict[str, str] = {x: ids[0] for x, ids in books[game].walk_through.items()}
        for label, chance in own.items():
            id = opening.get(label, label)
            chances[id] = chances.get(id, 0.0) + chance
    owners = {id: game for game in by_game for id in books[game].clauses if id in chances}
    best = sorted(owners, key=chances.__getitem__, reverse=True)[:ANSWERS]

    uncovered, elsewhere = chances.get(UNCOVERED, 0.0), chances.get(ELSEWHERE, 0.0)
    if not best or uncovered + elsewhere > _DOUBT * chances[best[0]]:
        if elsewhere > uncovered:
            game = max(by_game, key=lambda each: by_game[each].get(ELSEWHERE, 0.0))
            return Found("elsewhere", game, (), chances)
        return Found("uncovered", next(iter(by_game)), (), chances)
    game = owners[best[0]]
    for lesson, ids in books[game].walk_through.items():
        if ids[0] == best[0] and by_game[game].get(lesson, 0.0) > by_game[game][best[0]]:
            return Found(lesson, game, ids, chances)
    return Found("clauses", game, tuple(best), chances)


def _chances(question: str, books: Mapping[str, Book]) -> dict[str, dict[str, float]]:
    """The chances of the games that the words sound like, the likeliest game first."""
    rankers = {game: ranker(book.package) for game, book in books.items()}
    words = {game: each.words(question) for game, each in rankers.items()}
    scores = {game: sum(map(each.familiarity, words[game])) for game, each in rankers.items()}
    odds = {game: exp(score - max(scores.values())) for game, score in scores.items()}
    total = sum(odds.values())
    return {
        game: {k: x * odds[game] / total for k, x in rankers[game].chances(words[game]).items()}
        for game in sorted(odds, key=odds.__getitem__, reverse=True)
        if odds[game] > _NEGLIGIBLE
    }
