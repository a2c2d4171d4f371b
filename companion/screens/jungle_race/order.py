"""Tapping the pilots onto the track: a finishing order, or the line-up before the first card."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.core.words import ordinal
from companion.games.jungle_race.track import PILOTS, Pilot, Track
from companion.screens.jungle_race import pieces
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row

LAYOUT = "layout"


def finish_part(stage: int) -> str:
    return f"{stage}:order"


@dataclass(frozen=True)
class Order:
    screen: Screen
    drafts: Drafts
    part: str
    known: Track | None = None
    """The order to start from, when one is being corrected."""

    @property
    def placed(self) -> Track:
        drafted = self.drafts.get(self.part, list[Pilot])
        return tuple(dict.fromkeys((self.known or ()) if drafted is None else drafted))

    @property
    def whole(self) -> Track | None:
        return placed if len(placed := self.placed) == len(PILOTS) else None

    def put(self, order: Track) -> None:
        self.drafts.put(self.part, order)

    def take_back(self) -> Html:
        if len(order := self.placed) == len(PILOTS):
            return self.screen.button("Reorder", "reorder", partial(self.put, ()))
        label = f"Take back {order[-1].title()}" if order else "Take back"
        return self.screen.button(
            label, "unplace", partial(self.put, order[:-1]) if order else None
        )

    def pad(self, verb: str, hint: Child, *buttons: Child) -> Html:
        """The track, and the five pilots, which stay where they are. The last places itself."""
        order = self.placed

        def place(name: Pilot) -> None:
            rest = [other for other in PILOTS if other not in (*order, name)]
            self.put((*order, name, *rest) if len(rest) == 1 else (*order, name))

        pilots = [
            self.screen.button(
                span("jr-placed", ordinal(order.index(name) + 1))
                if name in order
                else pieces.car(name, travels=True),
                f"place:{name}",
                None if name in order else partial(place, name),
                f"pilot-button jr-garage {name}",
                name=name.title(),
            )
            for name in PILOTS
        ]
        whole = len(order) == len(PILOTS)
        ask = "Does this match the table?" if whole else f"Who {verb} {ordinal(len(order) + 1)}?"
        self.screen.speak(ask)
        return join(
            pieces.track(order, "tall", placing=True),
            card(
                None,
                div("jr-prompt", tag("h2", "jr-ask", ask), p("jr-news", hint)),
                div("jr-garages", pilots),
                row(self.take_back(), buttons, classes="jr-foot"),
                classes="jr-main",
            ),
        )


def lay_out(screen: Screen, drafts: Drafts, done: Callable[[Track], object], *more: Child) -> Html:
    """Where the pilots stand now (JR-2)."""
    order = Order(screen, drafts, LAYOUT)
    whole = order.whole
    return order.pad(
        "stands",
        "Tap the pilots, leader first, or shuffle them.",
        screen.button(
            [emoji("🔀"), "Shuffle"],
            "shuffle",
            lambda: order.put(tuple(random.sample(PILOTS, len(PILOTS)))),
        ),
        more,
        screen.button(
            "That's the track",
            "lay-out",
            partial(done, whole) if whole else None,
            "primary big push",
        ),
    )
