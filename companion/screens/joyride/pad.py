"""What the move pad and the Beetle-Gator pad share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from companion.core.errors import Refusal
from companion.core.replay import allowed, why
from companion.games.joyride.effects import Choice
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, icon, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import card, row
from companion.table.saved import seated

T = TypeVar("T")


@dataclass(frozen=True)
class Pad:
    """The same pads serve a race, a correction and the one-off tools."""

    screen: Screen
    drafts: Drafts
    part: str
    race: Race
    """The table just before the entry."""
    cast: Cast

    def drafted(self, blank: T) -> T:
        """The draft, unless it names a car that is not racing, as an edited address might."""
        draft = self.drafts.get(self.part, type(blank))
        return draft if draft and allowed(seated, JOYRIDE, draft, self.race.seats) else blank

    def broken(self, refusal: Refusal, blank: object) -> Html:
        """For a draft that the rules no longer accept."""
        restart = partial(self.drafts.put, self.part, blank)
        again = self.screen.button("Start this move again", "restart", restart)
        return card("This move no longer works", p("", str(refusal)), again)

    def option(
        self, key: str, symbol: str, label: str, detail: str, on: Handler | None, classes: str = ""
    ) -> Html:
        return option(self.screen, key, symbol, label, detail, on, classes)

    def which_car(self, players: Sequence[str], on: Callable[[str], object]) -> Html:
        options = self.cast.options(players)
        return self.screen.choices("Whose car?", "car", options, None, on, classes="large")

    def head_on(self, owner: str, on: Callable[[Choice], object], *rules: str) -> Html:
        choices: list[tuple[Choice, str]] = [("pushed", "Be pushed back"), ("smash", "Smash")]
        return join(
            tag("h2", "", "Ask ", self.cast(owner), ": be pushed back, or Smash?"),
            widgets.reason(
                self.screen, why("It is their call, because it is their car.", *rules), "hint"
            ),
            self.screen.choices("Their choice", "choice", choices, None, on, classes="large"),
        )

    def also_blocked(
        self,
        players: Sequence[str],
        also: tuple[str, ...],
        on: Callable[[tuple[str, ...]], object],
        *more: Child,
    ) -> Html:
        def toggle(player: str) -> None:
            on(tuple(p for p in players if (p in also) != (p == player)))

        buttons = [
            self.screen.button(
                self.cast(p), f"also:{p}", partial(toggle, p), "big", chosen=p in also
            )
            for p in players
        ]
        return join(span("label", "Tap anything else that was blocked"), row(buttons, more))


def option(
    screen: Screen,
    key: str,
    symbol: str,
    label: str,
    detail: str,
    on: Handler | None,
    classes: str = "",
) -> Html:
    words = span("two-lines", tag("b", "", label), " ", detail and span("detail", detail))
    return screen.button([icon(symbol), words], key, on, f"option-button {classes}".strip())
