"""What the move pad and the Beetle-Gator pad share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import TypeVar

from companion.core.replay import allowed
from companion.games.joyride.effects import Choice
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen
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
        """The draft, unless it is from another round or names a car that is not racing."""
        draft = self.drafts.get(self.part, type(blank))
        if draft is None or getattr(draft, "round", None) not in (None, self.race.round):
            return blank
        return draft if allowed(seated, JOYRIDE, draft, self.race.seats) else blank

    def which_car(
        self,
        players: Sequence[str],
        on: Callable[[str], object],
        question: str = "Whose car?",
        chosen: str | None = None,
    ) -> Html:
        options = drivers(self.cast, players)
        return self.screen.choices(question, "car", options, chosen, on, classes="pick-one")

    def head_on(self, owner: str, on: Callable[[Choice], object]) -> Html:
        choices: list[tuple[Choice, Child]] = [
            ("pushed", [emoji("⏩"), "Be pushed back"]),
            ("smash", [emoji("💥"), "Smash"]),
        ]
        ask = ["Ask ", self.cast(owner), ": be pushed back, or Smash?"]
        return self.screen.choices(
            "Their choice", "choice", choices, None, on, classes="pick-one", heading=ask
        )

    def also_blocked(
        self,
        players: Sequence[str],
        also: tuple[str, ...],
        on: Callable[[tuple[str, ...]], object],
        *more: Child,
    ) -> Html:
        def toggle(player: str) -> None:
            on(tuple(each for each in players if (each in also) != (each == player)))

        buttons = [
            self.screen.button(
                face, f"also:{player}", partial(toggle, player), chosen=player in also
            )
            for player, face in drivers(self.cast, players)
        ]
        question = "What else was blocked?"
        return div(
            "choices pick-one",
            span("label", question),
            p("hint", "Count anything that was being pushed."),
            div("options", buttons, more, role="group", aria_label=question),
        )

    def asking(self, title: str, back: Handler) -> Html:
        """The top of a question about one collision."""
        cancel = self.screen.button("Cancel", "unmeet", back, "quiet push")
        return div("row", tag("h2", "", title), cancel)


def drivers(cast: Cast, players: Sequence[str]) -> list[tuple[str, Child]]:
    """Choices that someone who cannot read can tell apart."""
    return [(player, [cast.car(player), tag("bdi", "", player)]) for player in players]


def tile(
    screen: Screen,
    key: str,
    picture: str,
    label: str,
    detail: str,
    on: Handler | None,
    chosen: bool | None = None,
) -> Html:
    """A button with a picture, or an emoji, over its words."""
    return screen.button(_face(picture, label, detail), key, on, "option-button", chosen=chosen)


@lru_cache(maxsize=128)
def _face(picture: str, label: str, detail: str) -> Html:
    words = span("words", tag("b", "", label), " ", span("detail", detail))
    return join(picture if isinstance(picture, Html) else emoji(picture), words)


def numbers(
    screen: Screen,
    label: str,
    key: str,
    options: range,
    chosen: int | None,
    on: Callable[[int], object],
    enabled: Callable[[int], bool] = lambda _: True,
    extra: Child = None,
) -> Html:
    pairs = ((n, n) for n in options)
    return screen.choices(
        label, key, pairs, chosen, on, enabled=enabled, classes="numbers", extra=extra
    )
