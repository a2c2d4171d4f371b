"""Entering a stage that the table has counted for itself: one tap a player."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import ScoreMedals
from companion.games.jungle_race.track import Track
from companion.screens.jungle_race import hand_pad, pieces
from companion.screens.jungle_race.claims import Claims
from companion.screens.jungle_race.order import Order, finish_part
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, div, join, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

Finish = Callable[[ScoreMedals | None, bool], Child]
"""Draws the last button, given the stage once it is whole and whether it is in doubt."""


def part(stage: int, seat: int) -> str:
    return f"{stage}:medals:{seat}"


@dataclass(frozen=True)
class MedalsEntry:
    screen: Screen
    drafts: Drafts
    cast: Cast
    stage: int
    players: Sequence[str]
    known: Mapping[str, int]
    known_order: Track | None = None
    followed: int = 0
    shared: bool = False

    @cached_property
    def order(self) -> Order:
        return Order(self.screen, self.drafts, finish_part(self.stage), self.known_order)

    @cached_property
    def claims(self) -> Claims:
        return Claims(self.screen, self.cast.names, self.stage, self.shared)

    @cached_property
    def given(self) -> dict[str, int]:
        """A number given before more cards were played no longer holds."""
        drafted = {
            name: self.drafts.get(self._part(name), tuple[int, int]) for name in self.players
        }
        fresh = {
            name: draft[0]
            for name, draft in drafted.items()
            if draft and draft[0] in scoring.STAGE_MEDALS and draft[1] == self.followed
        }
        return {**self.known, **fresh}

    def order_button(self) -> Html:
        """The order is optional here, and only keeps the track known."""

        def start() -> None:
            if self.order.whole:
                self.order.put(())
            self.screen.set(order=1)

        label = "Reorder" if self.order.whole else "Add the order"
        return self.screen.button(label, "add-order", start)

    def view(self, finish: Finish, *extras: Child) -> Html:
        screen, claims, given = self.screen, self.claims, self.given
        if screen.get("order") and not self.order.whole:
            skip = screen.link("Leave the order out", "no-order", "push", order=None)
            return self.order.pad("finished", "Tap the pilots, leader first.", skip)
        waiting = [name for name in self.players if name not in given]
        mine = [name for name in claims.mine if name in given]
        player = claims.on_show([*waiting, *mine, *self.players])
        begun = given.__contains__
        locked = claims.elsewhere(player, begun)

        def give(won: int) -> None:
            self.drafts.put(self._part(player), (won, self.followed))
            claims.claim(player, begun)
            later = [
                name for name in waiting if self.players.index(name) > self.players.index(player)
            ]
            claims.show(next((name for name in (*later, *waiting) if name != player), player))

        # Quick taps go on to the next player, unless another device has changed who that is.
        key = f"medals:{self.stage}.{sum(claims.elsewhere(name, begun) for name in given)}"
        numbers = [
            screen.button(
                n, f"{key}:{n}", None if locked else partial(give, n), chosen=n == given.get(player)
            )
            for n in scoring.STAGE_MEDALS
        ]
        tallies = [
            hand_pad.tally(
                screen,
                claims.pick(name),
                self.cast(name),
                given.get(name),
                partial(claims.turn_to, name, begun),
                shown=name == player,
                done=name in given,
            )
            for name in self.players
        ]
        screen.speak(f"{player} won how many?")
        doubts = scoring.doubts(given)
        hint = "Given on another screen." if locked else "Tap their medals for this stage."
        stage = (
            ScoreMedals({n: given[n] for n in self.players}, self.order.whole)
            if not waiting
            else None
        )
        change = partial(claims.claim, player, begun)
        pad = card(
            None,
            div(
                "jr-prompt",
                tag("h2", "jr-ask", self.cast(player), " won how many?"),
                div("jr-news", widgets.reasons(screen, doubts, "warning") or hint),
            ),
            div("jr-numbers", numbers, role="group", aria_label="Medals"),
            div(
                "jr-finish",
                div("row", extras),
                div(
                    "jr-go",
                    locked
                    and screen.button("Change it here", f"take:{claims.pick(player)}", change),
                    finish(stage, bool(doubts)),
                ),
            ),
            classes="jr-main",
        )
        return join(pieces.track(self.order.whole, "low"), hand_pad.beside(tallies, pad))

    def _part(self, player: str) -> str:
        return part(self.stage, self.cast.names.index(player))
