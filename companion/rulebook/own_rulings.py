"""Find the table's own rulings that fit a question."""

from collections.abc import Mapping, Sequence
from typing import Protocol, TypeVar

from rapidfuzz import fuzz

from companion.rulebook.book import Book
from companion.rulebook.search import Found


class Agreed(Protocol):
    """A ruling of the table's: on a clause, or on a question."""

    @property
    def game(self) -> str: ...
    @property
    def clause(self) -> str | None: ...
    @property
    def question(self) -> str | None: ...
    @property
    def text(self) -> str: ...


R = TypeVar("R", bound=Agreed)


def fitting(
    question: str, rulings: Sequence[R], found: Found, books: Mapping[str, Book]
) -> tuple[R, ...]:
    return tuple(
        each
        for each in rulings
        if each.clause in found.ids[:1]
        or (each.question and fuzz.token_sort_ratio(each.question.lower(), question.lower()) >= 80)
    )
