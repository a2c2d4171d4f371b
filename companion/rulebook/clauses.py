"""What a clause and a guide are. Each game writes its own, in `clauses.toml`.

Their words are English, and reach players through `Text`.
"""

from collections.abc import Mapping
from typing import Literal

import msgspec

Basis = Literal["printed", "reported", "reading"]


class Statement(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One piece of a clause's detail, and who says so."""

    basis: Basis
    text: str
    section: str | None = None  # the sheet's own heading
    place: str | None = None  # the bullet or paragraph under that heading
    key: str = ""  # a step cites it as "GT-1.half"; the first has none, and is plain "GT-1"
    decides: bool = False  # a reading without which a verdict would be another
    cues: str = ""  # words and hyphen-joined phrases that show a question to be about it

    def __post_init__(self) -> None:
        if not (self.basis == "printed") == bool(self.section) == bool(self.place):
            raise ValueError("printed statements, and no others, name a section and a place in it")


class Reading(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One way to understand a sheet that is unclear, silent or misprinted."""

    text: str
    ours: bool
    value: str | None = None  # the house-rule value that selects it
    label: str | None = None  # on the switch
    short: str | None = None  # the short answer at a table that has chosen it


class Clause(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One rule, under the id that every ruling cites."""

    id: str
    game: str
    topic: str
    title: str
    short: str  # the answer in one line of large type
    basis: Basis  # of the short answer
    ruling: str
    statements: tuple[Statement, ...]
    related: tuple[str, ...] = ()
    readings: tuple[Reading, ...] = ()
    house_rule: str | None = None
    resolver: str | None = None  # the game's tool that works it out

    @property
    def headline(self) -> Statement:
        """The one that the short answer rests on."""
        return next(each for each in self.statements if each.basis == self.basis)

    def statement(self, key: str) -> Statement:
        """Raises KeyError if it has none of this name."""
        return {each.key: each for each in self.statements}[key]

    def reading(self, house: Mapping[str, str]) -> Reading | None:
        """The one that a table has switched to. It takes the place of the last statement."""
        setting = house.get(self.house_rule or "")
        others = (each for each in self.readings if not each.ours)
        return next((each for each in others if setting and each.value == setting), None)

    def short_under(self, house: Mapping[str, str]) -> str:
        chosen = self.reading(house)
        return (chosen and chosen.short) or self.short


class Line(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A line of a guide, with the clauses behind it."""

    text: str
    rules: tuple[str, ...]


class Guide(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a table can look up without typing."""

    disputes: tuple[Line, ...] = ()
    components: tuple[Line, ...] = ()
    setup: tuple[Line, ...] = ()
    turn: tuple[Line, ...] = ()
