"""How each player looks: a colour and a symbol."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.screens.kit.markup import Html, icon, span, tag
from companion.screens.kit.screen import Screen


class Look(NamedTuple):
    colour: str
    symbol: str
    marker: str
    """Plotly's name for the symbol."""


# Each reads on both light and dark.
LOOKS = (
    Look("#e0483e", "●", "circle"),
    Look("#2f80e4", "▲", "triangle-up"),
    Look("#1f9d5b", "■", "square"),
    Look("#c98200", "◆", "diamond"),
    Look("#9d62e0", "★", "star"),
    Look("#0e9aa7", "✚", "cross"),
    Look("#dd559f", "▼", "triangle-down"),
    Look("#80868f", "✶", "hexagram"),
)


@dataclass(frozen=True)
class Cast:
    """A game's players in the order that they first sat down, which fixes each one's look."""

    names: Sequence[str]

    def look(self, name: str) -> Look:
        return LOOKS[self.names.index(name) % len(LOOKS)]

    def style(self, name: str) -> str:
        return f"--player:{self.look(name).colour}"

    def __call__(self, name: str) -> Html:
        mark = icon(self.look(name).symbol, "mark")
        return span("who", mark, tag("bdi", "", name), style=self.style(name))

    def options(self, names: Iterable[str]) -> list[tuple[str, Html]]:
        return [(name, self(name)) for name in names]


def cast_of(screen: Screen, names: Sequence[str]) -> Cast:
    return Cast(names)
