"""What each colour and symbol looks like, on a page, in a chart and in a picture."""

from dataclasses import dataclass
from functools import cache

from companion.screens.kit.markup import Html, tag

_DARK, _LIGHT = "#1b1b1b", "#ffffff"
# A line that stands out on both light and dark pages, the paint itself, and ink for that paint.
_COLOURS = {
    "red": ("#e0483e", "#d9372c", _LIGHT),
    "blue": ("#2f80e4", "#1f6fd6", _LIGHT),
    "green": ("#1f9657", "#16864b", _LIGHT),
    "yellow": ("#9c8500", "#ffd91f", _DARK),
    "purple": ("#9d62e0", "#8a4bd4", _LIGHT),
    "orange": ("#d96800", "#ff8c1a", _DARK),
    "pink": ("#d9509b", "#ff8fc7", _DARK),
    "teal": ("#0d929f", "#2cc5d2", _DARK),
    "white": ("#82878d", "#ffffff", _DARK),
    "black": ("#6f767f", "#15171a", _LIGHT),
    "brown": ("#a67444", "#8a5a2e", _LIGHT),
}
# A character, Plotly's name for it, and an outline that fits within 10 of its centre.
_SYMBOLS = {
    "circle": ("●", "circle", "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z"),
    "triangle": ("▲", "triangle-up", "M0-9L9.5 7.5H-9.5z"),
    "square": ("■", "square", "M-7.5-7.5h15v15h-15z"),
    "diamond": ("◆", "diamond", "M0-10L10 0L0 10L-10 0z"),
    "star": (
        "★",
        "star",
        "M0-10l2.7 6.8 7.3.5-5.6 4.7 1.8 7.1L0 5.2l-6.2 3.9 1.8-7.1L-10-2.7l7.3-.5z",
    ),
    "cross": ("✚", "cross", "M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6z"),
    "wedge": ("▼", "triangle-down", "M0 9L9.5-7.5H-9.5z"),
    "flower": (
        "✶",
        "hexagram",
        "M0-10l2.5 5.7L8.7-5 5 0l3.7 5-6.2-.7L0 10l-2.5-5.7L-8.7 5-5 0l-3.7-5 6.2.7z",
    ),
}
# A wooden car from the side, in a box of 100 by 60, with its symbol centred at 47, 26.
CAR = "M9 47q-6 0-6-7v-8q0-7 8-8l9-1 8-15q2-4 7-4h22q5 0 8 4l11 15 12 2q9 2 9 10v6q0 6-6 6z"
WHEELS = ((23, 47), (76, 47))


@dataclass(frozen=True)
class Look:
    colour_name: str
    symbol_name: str
    colour: str
    """For lines and outlines: it reads on light and dark."""
    paint: str
    """For fills. It may be white or black, so outline it with `colour`."""
    on_paint: str
    symbol: str
    marker: str
    outline: str

    @property
    def words(self) -> str:
        return f"{self.colour_name} {self.symbol_name}"

    @property
    def style(self) -> str:
        return f"--player:{self.colour};--paint:{self.paint};--on-paint:{self.on_paint}"


@cache
def look(colour: str, symbol: str) -> Look:
    return Look(colour, symbol, *_COLOURS[colour], *_SYMBOLS[symbol])


@cache
def car(look: Look) -> Html:
    wheels = [tag("circle", "wheel", cx=x, cy=y, r=9) for x, y in WHEELS]
    return tag(
        "svg",
        "wooden-car",
        tag("path", "shell", d=CAR),
        wheels,
        tag("path", "sign", d=look.outline, transform="translate(47 26) scale(1.3)"),
        viewBox="0 0 100 60",
        style=look.style,
        aria_hidden="true",
    )
