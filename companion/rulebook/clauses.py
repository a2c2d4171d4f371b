"""The clauses and guides of both games, read on first use from one TOML file a game."""

from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

Game = Literal["jungle-race", "joyride"]
Basis = Literal["printed", "reported", "reading"]

GAMES: tuple[Game, ...] = ("jungle-race", "joyride")


class Statement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One piece of a clause's detail, and who says so."""

    basis: Basis
    text: str
    section: str | None = None  # the sheet's own heading

    def __post_init__(self) -> None:
        if (self.basis == "printed") != bool(self.section):
            raise ValueError("printed statements, and no others, name a section of the sheet")


class Reading(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One way to understand a sheet that is unclear, silent or misprinted."""

    text: str
    ours: bool
    value: str | None = None  # the house-rule value that selects it


class Clause(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One rule, under the id that every ruling cites."""

    id: str
    game: Game
    topic: str
    title: str
    ruling: str
    statements: tuple[Statement, ...]
    related: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    house_rule: Literal["starter", "ties", "gum_step", "rounding"] | None = None
    resolver: Literal["stage", "move", "gator"] | None = None


class Line(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A line of a guide, with the clauses behind it."""

    text: str
    rules: tuple[str, ...]


class Guide(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a table can look up without typing."""

    disputes: tuple[Line, ...]
    components: tuple[Line, ...]
    setup: tuple[Line, ...]
    turn: tuple[Line, ...]


class _Book(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    clauses: tuple[Clause, ...]
    guide: Guide


@cache
def _book(game: str) -> _Book:
    if game not in GAMES:
        raise KeyError(game)
    source = files("companion.rulebook") / "data" / f"{game}.toml"
    return msgspec.toml.decode(source.read_bytes(), type=_Book)


@cache
def _by_id() -> dict[str, Clause]:
    return {each.id: each for each in clauses()}


def clauses(game: str | None = None) -> tuple[Clause, ...]:
    """The clauses of one game, or of both, in browsing order: each topic's are together."""
    games = GAMES if game is None else (game,)
    return tuple(each for name in games for each in _book(name).clauses)


def clause(id: str) -> Clause:
    """The clause with this id. Raises KeyError if there is none."""
    return _by_id()[id]


def guide(game: str) -> Guide:
    """A game's disputes, checklists and turn summary. Raises KeyError for an unknown game."""
    return _book(game).guide
