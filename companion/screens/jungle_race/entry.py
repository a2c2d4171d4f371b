"""Tapping in a finishing order and hands: for a game, a correction or the calculator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from companion.core.replay import allowed, why
from companion.core.words import ordinal
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import Cards, ScoreStage
from companion.games.jungle_race.scoring import HAND_SIZE, Hand
from companion.games.jungle_race.track import PILOTS, Pilot, Track
from companion.screens.jungle_race import pieces
from companion.screens.kit import widgets
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card, row


def order_pad(
    screen: Screen, order: Track, put: Callable[[Track], object], classes: str = ""
) -> Html:
    """The five pilots, which stay where they are. The last one left places itself."""

    def place(name: Pilot) -> None:
        if name not in order:
            rest = [other for other in PILOTS if other not in (*order, name)]
            put((*order, name, *rest) if len(rest) == 1 else (*order, name))

    buttons = [
        screen.button(
            [pieces.pilot(name), name in order and span("badge", ordinal(order.index(name) + 1))],
            f"place:{name}",
            partial(place, name),
            f"pilot-button {name}",
            chosen=name in order,
            name=name.title(),
        )
        for name in PILOTS
    ]
    return div(f"pilots {classes}".strip(), buttons)


def take_back(screen: Screen, order: Track, put: Callable[[Track], object]) -> Html:
    if len(order) == len(PILOTS):
        return screen.button("Reorder", "reorder", partial(put, ()))
    label = f"Take back {order[-1].title()}" if order else "Take back"
    return screen.button(label, "unplace", partial(put, order[:-1]) if order else None)


def count_rows(
    screen: Screen,
    key: str,
    player: str,
    track: Track,
    hand: Hand,
    put: Callable[[Hand], object],
    face_up: Hand,
) -> Html:
    """A row of 0 to 7 for each podium pilot. Counts that would make an eighth card are off."""

    def with_count(name: Pilot, cards: int) -> Hand:
        return {**hand, name: cards}

    def fits(name: Pilot, cards: int) -> bool:
        return allowed(
            scoring.check_hand, player, scoring.together(face_up, with_count(name, cards))
        )

    def choose(name: Pilot, cards: int) -> None:
        put(with_count(name, cards))

    return join(
        screen.choices(
            f"{name.title()} cards",
            f"{key}:{name}",
            ((cards, cards) for cards in range(HAND_SIZE + 1)),
            hand.get(name, 0),
            partial(choose, name),
            enabled=partial(fits, name),
            classes=f"counts {name}",
            heading=[pieces.pilot(name), span("worth", f"× {worth}")],
        )
        for name, worth in scoring.podium(track)
    )


def on_podium(track: Track, hand: Hand) -> Hand:
    return {name: hand[name] for name, _ in scoring.podium(track) if hand.get(name)}


@dataclass(frozen=True)
class StageEntry:
    """A stage being entered. The order and each hand are separate drafts, so phones can share."""

    screen: Screen
    drafts: Drafts
    cast: Cast
    stage: int
    players: Sequence[str]
    known: Mapping[str, Hand]
    """Cards to start from: those already face up, or those being corrected."""
    known_order: Track | None = None

    @property
    def order_part(self) -> str:
        return order_part(self.stage)

    def hand_part(self, player: str) -> str:
        return f"{self.stage}:hand:{self.cast.names.index(player)}"

    @property
    def parts(self) -> list[str]:
        return [self.order_part, *map(self.hand_part, self.players)]

    @property
    def order(self) -> Track:
        drafted = self.drafts.get(self.order_part, list[Pilot])
        return tuple(dict.fromkeys((self.known_order or ()) if drafted is None else drafted))

    def put_order(self, order: Track) -> None:
        self.drafts.put(self.order_part, order)

    def view(
        self, top: Child, finish: Callable[[ScoreStage, bool], Child], shortcut: Child = None
    ) -> Html:
        """`finish` draws the last button, given the stage and whether it has warnings."""
        order = self.order
        head = row(top, row(take_back(self.screen, order, self.put_order), classes="push"))
        pad = order_pad(self.screen, order, self.put_order)
        if len(order) == len(PILOTS):
            return join(head, pad, self._hands(order, finish))
        ask = f"Who finished {ordinal(len(order) + 1)}?"
        hint = p("hint", "Tap the pilots above in finishing order, leader first.")
        return join(head, pad, card(ask, hint, pieces.track(order), shortcut, classes="prompt"))

    def _hands(self, order: Track, finish: Callable[[ScoreStage, bool], Child]) -> Html:
        screen, cast = self.screen, self.cast
        entered = {p: self.drafts.get(self.hand_part(p), Cards) for p in self.players}
        whole = {p: self.known.get(p, {}) if hand is None else hand for p, hand in entered.items()}
        hands = {player: dict(on_podium(order, hand)) for player, hand in whole.items()}
        # The choice of player belongs to this device and this stage.
        picks = {f"{self.stage}.{cast.names.index(player)}": player for player in self.players}
        player = picks.get(screen.get("who"), self.players[0])
        address = {name: pick for pick, name in picks.items()}
        put = partial(self.drafts.put, self.hand_part(player))
        waiting = [
            p for p in self.players if entered[p] is None and p != player and not self.known_order
        ]
        later = [p for p in waiting if self.players.index(p) > self.players.index(player)]

        def go_on(following: str) -> None:
            if entered[player] is None:
                put(hands[player])
            screen.set(who=address[following])

        warnings = [] if waiting else scoring.deck_warnings(order, list(hands.values()))
        if waiting:
            following = (later or waiting)[0]
            last: Child = screen.button(
                ["Next: ", cast(following)],
                f"next:{address[player]}",
                partial(go_on, following),
                "primary big",
            )
        else:
            last = finish(ScoreStage(order, hands), bool(warnings))
        tallies = [
            screen.button(
                [
                    cast(p),
                    tag(
                        "b",
                        "total",
                        scoring.medals(order, hands[p])
                        if hands[p] or entered[p] is not None or self.known_order
                        else "–",
                    ),
                ],
                f"who:{address[p]}",
                partial(screen.set, who=address[p]),
                "tally",
                chosen=p == player,
            )
            for p in self.players
        ]
        pad = card(
            [cast(player), " holds how many?"],
            widgets.reason(screen, why("Count the face-down cards too.", "JR-10"), "hint"),
            count_rows(screen, f"cards:{address[player]}", player, order, hands[player], put, {}),
            row(p("sum grow", scoring.spelled_out(order, hands[player])), last, classes="finish"),
            widgets.reasons(screen, warnings, "warning"),
            classes="hand-pad",
        )
        return div(
            "split aside-left", div("tallies", tallies, role="group", aria_label="Players"), pad
        )


def order_part(stage: int) -> str:
    return f"{stage}:order"
