"""What the statistics keep of a finished game, and how each game wants it shown."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, TypeVar

from msgspec import Struct

from companion.core.text import Plural, Words

R = TypeVar("R")
Cell = int | str | None
Begin = Callable[[tuple[str, ...], Any], R]
Amount = Callable[[int], Words]
"""A number with what it counts: 12 medals."""

SCORE = "score"
"""With "played", a name that a game's own figures cannot have."""


class Standing(Struct, frozen=True):
    """How one player did in a finished game: all that the statistics need."""

    player: str
    won: bool
    rank: int
    whole: bool = True
    """False for someone who played only part of the game."""
    score: int | None = None
    figures: Mapping[str, Cell] = {}
    """The game's own counts and choices, None where they were not logged. The names are stored."""


class Record(Struct, frozen=True):
    """The highest that anyone has reached in one game."""

    figure: str
    title: Words
    amount: Amount


class Sum(Struct, frozen=True):
    """A count added up over each person's games."""

    figure: str
    title: Words


class Average(Struct, frozen=True):
    """One count for each of another, over each person's games."""

    figure: str
    per: str
    title: Words


class Choice(Struct, frozen=True):
    """Something that each player picks by name, and that may help them to win."""

    figure: str
    title: Words
    """The heading of its wins, such as "Wins by car"."""


class Column(Struct, frozen=True):
    """A figure in the spreadsheets. Games that use the same name share the column."""

    figure: str
    name: str
    """In `companion.results()`, where programs rely on it."""
    heading: str
    text: bool = False


@dataclass(frozen=True)
class Breakdown(Generic[R]):
    """A sheet of the workbook with several rows for each game."""

    title: str
    headings: tuple[str, ...]
    rows: Callable[[R], Iterable[tuple[Cell, ...]]]


def _points(score: int) -> Words:
    return Plural("{n} point", "{n} points", score)


@dataclass(frozen=True)
class Tally(Generic[R]):
    """How one game's replays become statistics. Only `standings` is needed."""

    standings: Callable[[R], list[Standing]]
    score: Amount = _points
    cars: bool = False
    """True if the players drive, and so are shown as cars and not by their faces."""
    ranked: bool = True
    """False if the game knows its winner and no other place."""
    records: tuple[Record, ...] = ()
    sums: tuple[Sum, ...] = ()
    averages: tuple[Average, ...] = ()
    choices: tuple[Choice, ...] = ()
    columns: tuple[Column, ...] = (Column(SCORE, "score", "Score"),)
    breakdown: Breakdown[R] | None = None
    sample: Callable[[Begin[R], Random, tuple[str, ...]], R] | None = None
    """Plays a whole game with these dice and three or four names."""

    def aside(self, standing: Standing) -> str | None:
        """What a player picked, to go in brackets after their name."""
        picked = (standing.figures.get(choice.figure) for choice in self.choices)
        return ", ".join(str(name) for name in picked if name) or None
