"""The players on a screen, each with the colour and the symbol that they keep."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from companion.screens.kit import cast_looks
from companion.screens.kit.cast_looks import Look
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Html, emoji, span, tag
from companion.screens.kit.screen import Screen
from companion.table import looks
from companion.table.looks import COLOURS, SYMBOLS, Kept


@dataclass(frozen=True)
class Cast:
    """Built from names alone, for the made-up players of an example, it dresses them in order."""

    names: Sequence[str]
    worn: Mapping[str, looks.Worn] = field(default_factory=dict)

    def look(self, name: str) -> Look:
        if name in self.worn:
            return cast_looks.look(*self.worn[name])
        seat = self.names.index(name)
        return cast_looks.look(COLOURS[seat % len(COLOURS)], SYMBOLS[seat % len(SYMBOLS)])

    def style(self, name: str) -> str:
        return self.look(name).style

    def __call__(self, name: str) -> Html:
        look = self.look(name)
        return span("who", emoji(look.symbol, "mark"), _measured(name, ""), style=look.style)

    def car(self, name: str) -> Html:
        """Their wooden car, as wide as its parent's `--car`."""
        return cast_looks.car(self.look(name))

    def options(self, names: Iterable[str]) -> list[tuple[str, Html]]:
        return [(name, self(name)) for name in names]


def cast_of(screen: Screen, names: Sequence[str], one_table: bool = True) -> Cast:
    """The order of the names makes no difference, so every screen settles a clash alike."""
    claims = looks.own(screen.table, names, waiting(screen))
    return Cast(names, looks.at_one_table(claims) if one_table else looks.in_a_crowd(claims))


def waiting(screen: Screen) -> dict[str, Kept]:
    """The looks of those in a line-up who are not saved until their first game starts."""
    return AddressDrafts(screen).get("looks", dict[str, Kept]) or {}


def fitted(name: str) -> Html:
    """A name whose type shrinks, in a container that is too narrow, to keep its words whole."""
    return _measured(name, "fitted")


def longest_word(text: str) -> int:
    return max(map(len, text.replace("-", "- ").split(" ")))


@lru_cache(maxsize=512)
def _measured(name: str, classes: str) -> Html:
    return tag("bdi", classes, name, style=f"--letters:{longest_word(name)}")
