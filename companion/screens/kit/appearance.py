"""A player's colour, symbol, face and car: drawing them, and picking them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from companion.core.text import Text
from companion.screens.kit.markup import Child, Html, div, emoji, join, span, tag
from companion.screens.kit.screen import Screen

_DARK, _LIGHT = "#16181c", "#ffffff"
# A line that stands out on both light and dark pages, the paint itself, and ink for that paint.
COLOURS = {
    "red": (Text("Red"), "#e0483e", "#d9372c", _LIGHT),
    "blue": (Text("Blue"), "#2f80e4", "#1f6fd6", _LIGHT),
    "green": (Text("Green"), "#1f9657", "#16864b", _LIGHT),
    "yellow": (Text("Yellow"), "#9c8500", "#ffd91f", _DARK),
    "purple": (Text("Purple"), "#9d62e0", "#8a4bd4", _LIGHT),
    "orange": (Text("Orange"), "#d96800", "#ff8c1a", _DARK),
    "pink": (Text("Pink"), "#d9509b", "#ff8fc7", _DARK),
    "teal": (Text("Teal"), "#0d929f", "#2cc5d2", _DARK),
    "white": (Text("White"), "#82878d", "#ffffff", _DARK),
    "black": (Text("Black"), "#7c838d", "#15171a", _LIGHT),
    "brown": (Text("Brown"), "#a67444", "#8a5a2e", _LIGHT),
}
# Plotly's name for it, and an outline that fits within 10 of its centre.
SYMBOLS = {
    "circle": (Text("Circle"), "circle", "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0z"),
    "triangle": (Text("Triangle"), "triangle-up", "M0-9L9.5 7.5H-9.5z"),
    "square": (Text("Square"), "square", "M-7.5-7.5h15v15h-15z"),
    "diamond": (Text("Diamond"), "diamond", "M0-10L10 0L0 10L-10 0z"),
    "star": (
        Text("Star"),
        "star",
        "M0-10l2.7 6.8 7.3.5-5.6 4.7 1.8 7.1L0 5.2l-6.2 3.9 1.8-7.1L-10-2.7l7.3-.5z",
    ),
    "cross": (Text("Cross"), "cross", "M-3-9h6v6h6v6h-6v6h-6v-6h-6v-6h6z"),
    "wedge": (Text("Wedge"), "triangle-down", "M0 9L9.5-7.5H-9.5z"),
    "flower": (
        Text("Flower"),
        "hexagram",
        "M0-10l2.5 5.7L8.7-5 5 0l3.7 5-6.2-.7L0 10l-2.5-5.7L-8.7 5-5 0l-3.7-5 6.2.7z",
    ),
}
# Until someone picks a face, they have the one that stands here where their colour stands above.
FACES = {
    "fox": (Text("Fox"), "🦊"),
    "panda": (Text("Panda"), "🐼"),
    "frog": (Text("Frog"), "🐸"),
    "lion": (Text("Lion"), "🦁"),
    "koala": (Text("Koala"), "🐨"),
    "tiger": (Text("Tiger"), "🐯"),
    "pig": (Text("Pig"), "🐷"),
    "owl": (Text("Owl"), "🦉"),
    "penguin": (Text("Penguin"), "🐧"),
    "cat": (Text("Cat"), "🐱"),
    "bear": (Text("Bear"), "🐻"),
    "dog": (Text("Dog"), "🐶"),
    "unicorn": (Text("Unicorn"), "🦄"),
    "octopus": (Text("Octopus"), "🐙"),
    "monkey": (Text("Monkey"), "🐵"),
    "mouse": (Text("Mouse"), "🐭"),
}
_BODY = "M-132-25H18Q44-25 44 0Q44 25 18 25H-132Z"
_LAMP = "a6 6 0 1 0 12 0a6 6 0 1 0-12 0"

Shape = tuple[str, str, str, float]
"""An outline, its fill, its stroke, and how thick the stroke is."""


@dataclass(frozen=True)
class Look:
    colour_name: str
    symbol_name: str
    face_name: str
    colour: str
    """For lines and outlines: it reads on light and dark."""
    paint: str
    """For fills. It may be white or black, so outline it with `colour`."""
    on_paint: str
    marker: str
    outline: str
    animal: str

    @property
    def parts(self) -> dict[str, str]:
        return {"colour": self.colour_name, "symbol": self.symbol_name, "face": self.face_name}

    @property
    def style(self) -> str:
        return f"--player:{self.colour};--paint:{self.paint};--on-paint:{self.on_paint}"

    @property
    def car(self) -> tuple[Shape, ...]:
        """From above, facing right, with its front on the space at the origin."""
        return (
            (_BODY, "none", _LIGHT, 8),
            ("M-118-35h30v70h-30zM-22-35h28v70h-28z", _DARK, "#e8e8e8", 2.5),
            (_BODY, self.paint, _DARK, 3),
            ("M-143-32h13v64h-13z", self.paint, _DARK, 3),
            ("M-48-17l24-4q9 21 0 42l-24-4z", "#cfeaff", _DARK, 3),
            (f"M28-17{_LAMP}M28 17{_LAMP}", "#ffe97a", _DARK, 2),
            ("M2-13l16 13-16 13", "none", self.on_paint, 8),
        )


@cache
def look(colour: str, symbol: str, face: str | None = None) -> Look:
    face = face or usual_face(colour)
    return Look(colour, symbol, face, *COLOURS[colour][1:], *SYMBOLS[symbol][1:], FACES[face][1])


def usual_face(colour: str) -> str:
    return [*FACES][[*COLOURS].index(colour)]


@cache
def face(look: Look, classes: str = "piece") -> Html:
    return tag("span", f"face {classes}", emoji(look.animal, ""), style=look.style)


@cache
def symbol(look: Look) -> Html:
    shape = tag("path", "", d=look.outline, fill=look.paint, stroke=look.colour)
    return tag("svg", "mark", shape, viewBox="-11 -11 22 22", aria_hidden="true")


@cache
def car(look: Look) -> Html:
    return tag("svg", "car piece", car_drawing(look), viewBox="-148 -40 198 80", aria_hidden="true")


@cache
def car_drawing(look: Look) -> Html:
    """For a larger drawing, which may turn the car and keep its symbol level."""
    shapes = [
        tag("path", "", d=outline, fill=fill, stroke=stroke, stroke_width=str(thickness))
        for outline, fill, stroke, thickness in look.car
    ]
    sign = tag("path", "a-level", d=look.outline, fill=look.on_paint)
    return join(shapes, tag("g", "", sign, transform="translate(-86) scale(1.7)"))


def picker(
    screen: Screen, key: str, worn: Look, on: Callable[..., object], cars: bool | None = None
) -> Html:
    """`on` gets `face=`, `colour=` or `symbol=`. Given `cars`, only what that game shows."""

    def group(part: str, label: Text, now: str, options: list[tuple[str, Text, Child]]) -> Html:
        buttons = [
            screen.button(
                picture,
                f"{part}:{key}:{value}",
                partial(on, **{part: value}),
                chosen=value == now,
                name=name,
            )
            for value, name, picture in options
        ]
        listed = div("options", buttons, role="group", aria_label=label)
        return div("choices", span("label", label), listed, data_part=part)

    faces = [(each, name, emoji(animal, "")) for each, (name, animal) in FACES.items()]
    colours = [
        (colour, name, span("paint", style=look(colour, worn.symbol_name).style))
        for colour, (name, *_) in COLOURS.items()
    ]
    symbols = [
        (each, name, symbol(look(worn.colour_name, each))) for each, (name, *_) in SYMBOLS.items()
    ]
    return div(
        "look-picker",
        not cars and group("face", Text("Face"), worn.face_name, [*faces]),
        group("colour", Text("Colour"), worn.colour_name, [*colours]),
        cars is not False and group("symbol", Text("Symbol"), worn.symbol_name, [*symbols]),
    )
