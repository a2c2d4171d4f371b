"""The old name of `books.examples`, until the desk has moved."""

from companion.games.books import examples

__all__ = ["examples"]
