"""Tapping the pilots onto the track: a finishing order, or where they stand now."""

import random
from collections.abc import Callable
from functools import partial

from companion.core.text import Text, nth
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track
from companion.screens.jungle_race import pieces
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, span
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

LAYOUT = "layout"
Put = Callable[[Track], object]


def pilots(screen: Screen, order: Track, put: Put) -> Html:
    """The five stay where they are between taps. The last places itself."""

    def place(name: Pilot) -> None:
        rest = [other for other in PILOTS if other not in (*order, name)]
        put((*order, name, *rest) if len(rest) == 1 else (*order, name))

    buttons = [
        screen.button(
            span("jr-placed", emoji(pieces.FACES[name]), nth(order.index(name) + 1))
            if name in order
            else pieces.car(name, travels=True),
            f"place:{name}",
            None if name in order else partial(place, name),
            f"pilot-button jr-garage {name}",
            name=NAMES[name],
        )
        for name in PILOTS
    ]
    return div("jr-garages", buttons)


def take_back(screen: Screen, order: Track, put: Put) -> Html:
    if len(order) == len(PILOTS):
        return screen.button(
            [icon("arrow-left-right"), Text("Reorder")], "reorder", partial(put, ())
        )
    earlier = partial(put, order[:-1]) if order else None
    return screen.button([icon("delete"), Text("Take back")], "unplace", earlier)


def lay_out(screen: Screen, drafts: Drafts, done: Put, *more: Child) -> Html:
    """Where the pilots stand now (JR-2)."""
    order = tuple(dict.fromkeys(drafts.get(LAYOUT, list[Pilot]) or ()))
    put, whole = partial(drafts.put, LAYOUT), len(order) == len(PILOTS)
    ask = Text("Who stands {place}?", place=nth(len(order) + 1))
    ask = Text("Does this match the table?") if whole else ask
    screen.speak(ask)
    buttons = row(
        take_back(screen, order, put),
        screen.button(
            [icon("shuffle"), Text("Shuffle")],
            "shuffle",
            lambda: put(random.sample(PILOTS, len(PILOTS))),
        ),
        more,
        screen.button(
            Text("That's the track"),
            "lay-out",
            partial(done, order) if whole else None,
            "primary big push",
        ),
    )
    prompt = pieces.prompt(ask, Text("Tap the pilots, leader first, or shuffle them."))
    return join(
        pieces.track(order, "tall", placing=True),
        card(None, prompt, pilots(screen, order, put), buttons, classes="jr-main"),
    )
