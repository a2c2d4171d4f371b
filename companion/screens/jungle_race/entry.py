"""Entering a stage from its order and hands: in a game, a correction or the calculator."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from companion.core.replay import Why, why
from companion.core.words import listed
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import ScoreStage
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.track import Pilot, Track
from companion.screens.jungle_race import counting, hand_pad, pieces
from companion.screens.jungle_race.claims import Claims
from companion.screens.jungle_race.counting import Count, Draft
from companion.screens.jungle_race.order import Order, finish_part
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, join
from companion.screens.kit.screen import Screen

Finish = Callable[[ScoreStage, bool], Child]
"""Draws the last button, given the stage and whether it has warnings."""


@dataclass(frozen=True)
class StageEntry:
    """The order and each hand are separate drafts, so that phones can share the work."""

    screen: Screen
    drafts: Drafts
    cast: Cast
    stage: int
    players: Sequence[str]
    known: Mapping[str, Hand]
    """Cards to start from: those already face up, or those being corrected."""
    known_order: Track | None = None
    followed: int = 0
    shared: bool = False
    first: Sequence[str] = ()
    """Those whose hands a correction is for: it opens on them."""

    @cached_property
    def order(self) -> Order:
        return Order(self.screen, self.drafts, finish_part(self.stage), self.known_order)

    @cached_property
    def claims(self) -> Claims:
        return Claims(self.screen, self.cast.names, self.stage, self.shared)

    @cached_property
    def counts(self) -> dict[str, Count]:
        order, asked = (
            self.order.placed,
            [name for name, _ in scoring.podium(self.known_order or ())],
        )
        return {
            player: counting.read(
                self.drafts,
                self._part(player),
                order,
                self.known.get(player, {}),
                self.followed,
                asked if player in self.known else (),
            )
            for player in self.players
        }

    def reasons(self) -> Iterator[Why]:
        if order := self.order.whole:
            for player, count in self.counts.items():
                if count.cards:
                    yield why(f"{player}: {scoring.spelled_out(order, count.cards)}", "JR-9")
        yield from (scoring.WORTH, scoring.FACE_DOWN)

    def view(self, hint: Child, finish: Finish, *shortcuts: Child) -> Html:
        if (order := self.order.whole) is None:
            return self.order.pad("finished", hint, shortcuts)
        counts, claims = self.counts, self.claims
        player = claims.on_show([*self.first, *self.players])
        count, locked = counts[player], claims.elsewhere(player, self._begun)
        tallies = [
            hand_pad.tally(
                self.screen,
                claims.pick(name),
                self.cast(name),
                scoring.medals(order, each.cards)
                if each.cards or each.begun or each.done
                else None,
                partial(claims.turn_to, name, self._begun),
                shown=name == player,
                done=each.done,
            )
            for name, each in counts.items()
        ]
        put = None if locked else partial(self._tap, player)
        key = f"cards:{claims.pick(player)}"
        rows = hand_pad.rows(self.screen, key, order, count.cards, put, {}, count.missing)
        last, warnings = self._last_button(order, player, locked, finish)
        if player in self.first and not count.begun:
            warnings = []  # The deck cannot add up until this hand is in.
        self.screen.speak(f"{player} holds how many?")
        pad = hand_pad.view(
            [self.cast(player), " holds how many?"],
            widgets.reasons(self.screen, warnings, "warning") or _hint(count, locked),
            order,
            count.cards,
            rows,
            locked
            and self.screen.button(
                "Change it here", key, partial(claims.claim, player, self._begun)
            ),
            last,
        )
        # The last two pilots arrive with this screen. After that, nothing needs measuring.
        arriving = not any(each.begun for each in counts.values())
        return join(pieces.track(order, "low", placing=arriving), hand_pad.beside(tallies, pad))

    def _last_button(
        self, order: Track, player: str, locked: bool, finish: Finish
    ) -> tuple[Child, list[Why]]:
        """A tap on it says that the hand on show is finished, unless another device has that."""
        seat, counts = self.players.index(player), self.counts
        others = [*self.players[seat + 1 :], *self.players[:seat]]
        waiting = [name for name in (*others, *[player] * locked) if not counts[name].done]
        if not waiting:
            hands = {name: count.cards for name, count in counts.items()}
            warnings = scoring.deck_warnings(order, list(hands.values()))
            return finish(ScoreStage(order, hands), bool(warnings)), warnings
        free = next(
            (name for name in waiting if not self.claims.elsewhere(name, self._begun)), None
        )
        open_here = not locked and not counts[player].done

        def go_on() -> None:
            if open_here:
                podium = tuple(name for name, _ in scoring.podium(order))
                self._put(player, Draft(counts[player].tapped, self.followed, podium))
            self.claims.show(free or player)

        key = f"next:{self.claims.pick(player)}"
        if free:
            return self.screen.button(["Next: ", self.cast(free)], key, go_on, "primary big"), []
        if open_here:
            return self.screen.button("Done", key, go_on, "primary big"), []
        whom = self.cast(waiting[0]) if len(waiting) == 1 else f"{len(waiting)} players"
        return self.screen.button(["Waiting for ", whom], key, None, "big jr-waiting"), []

    def _tap(self, player: str, pilot: Pilot, cards: int) -> None:
        self._put(player, Draft({**self.counts[player].tapped, pilot: cards}, self.followed))

    def _put(self, player: str, draft: Draft) -> None:
        self.drafts.put(self._part(player), draft)
        self.claims.claim(player, self._begun)

    def _begun(self, player: str) -> bool:
        return player in self.counts and self.counts[player].begun

    def _part(self, player: str) -> str:
        return f"{self.stage}:hand:{self.cast.names.index(player)}"


def _hint(count: Count, locked: bool) -> str:
    if locked:
        return "Counted on another screen." if count.done else "Being counted on another screen."
    return new_on_podium(count.missing) if count.missing else "Count the face-down cards too."


def new_on_podium(pilots: Sequence[Pilot]) -> str:
    names = listed(pilot.title() for pilot in pilots)
    return f"{names} {'is' if len(pilots) == 1 else 'are'} on the podium now: count those cards."
