"""Looking up the clauses and examples of the games that have a book."""

from functools import cache

from companion.games.registry import GAMES
from companion.rulebook.book import Book
from companion.rulebook.clauses import Clause, Statement
from companion.rulebook.examples import Example, House

_open = cache(Book)


def books(game: str | None = None) -> dict[str, Book]:
    """The book of one game, if it has one, or of them all. Raises KeyError for an unknown game."""
    games = GAMES.values() if game is None else [GAMES[game]]
    return {each.key: _open(each.book) for each in games if each.book}


def clauses(game: str | None = None) -> tuple[Clause, ...]:
    """In browsing order: each topic's are together."""
    return tuple(each for book in books(game).values() for each in book.clauses.values())


def clause(id: str) -> Clause:
    """Raises KeyError if no game has this id."""
    for book in books().values():
        if id in book.clauses:
            return book.clauses[id]
    raise KeyError(id)


def statement(cited: str) -> tuple[Clause, Statement]:
    """What a step cites, such as "GT-1.half". Raises KeyError if there is no such statement."""
    id, _, key = cited.partition(".")
    return clause(id), clause(id).statement(key)


def examples(clause_id: str, house: House | None = None) -> tuple[Example, ...]:
    """A clause's examples under these house rules; none where an example would add nothing."""
    return books()[clause(clause_id).game].examples(clause_id, house or {})
