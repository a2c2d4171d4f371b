"""Picking a colour and a symbol, by tapping the car that looks like yours."""

from collections.abc import Callable
from functools import partial

from companion.screens.kit import cast_looks
from companion.screens.kit.cast_looks import Look
from companion.screens.kit.markup import Child, Html, div, emoji, span
from companion.screens.kit.screen import Screen
from companion.table.looks import COLOURS, SYMBOLS


def picker(
    screen: Screen,
    key: str,
    worn: Look,
    on: Callable[[str | None, str | None], object],
    done: Child = None,
) -> Html:
    """`on` gets the colour or the symbol that was tapped, and None for the other."""
    colours = [
        screen.button(
            [cast_looks.car(cast_looks.look(colour, worn.symbol_name)), colour.title()],
            f"colour:{key}:{colour}",
            partial(on, colour, None),
            chosen=colour == worn.colour_name,
        )
        for colour in COLOURS
    ]
    symbols = [
        screen.button(
            emoji(cast_looks.look(worn.colour_name, symbol).symbol, "mark"),
            f"symbol:{key}:{symbol}",
            partial(on, None, symbol),
            chosen=symbol == worn.symbol_name,
            name=symbol.title(),
        )
        for symbol in SYMBOLS
    ]
    return div(
        "look-picker",
        span("label", "Colour"),
        div("paints", colours, done, role="group", aria_label="Colour"),
        span("label", "Symbol"),
        div("signs", symbols, role="group", aria_label="Symbol"),
        style=worn.style,
    )
