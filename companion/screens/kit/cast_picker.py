"""Picking a face, a colour and a symbol."""

from collections.abc import Callable
from functools import partial

from companion.core.text import Text
from companion.screens.kit import cast_looks
from companion.screens.kit.cast_looks import COLOURS, FACES, SYMBOLS, Look
from companion.screens.kit.markup import Child, Html, div, emoji, span
from companion.screens.kit.screen import Screen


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
        return div("choices", span("label", label), listed)

    faces = [(face, name, emoji(animal, "")) for face, (name, animal) in FACES.items()]
    colours = [
        (colour, name, span("paint", style=cast_looks.look(colour, worn.symbol_name).style))
        for colour, (name, *_) in COLOURS.items()
    ]
    symbols = [
        (symbol, name, cast_looks.symbol(cast_looks.look(worn.colour_name, symbol)))
        for symbol, (name, *_) in SYMBOLS.items()
    ]
    return div(
        "look-picker",
        not cars and group("face", Text("Face"), worn.face_name, [*faces]),
        group("colour", Text("Colour"), worn.colour_name, [*colours]),
        cars is not False and group("symbol", Text("Symbol"), worn.symbol_name, [*symbols]),
    )
