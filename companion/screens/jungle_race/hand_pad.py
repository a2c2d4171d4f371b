"""One player's hand, entered by tapping cards: a row for each pilot on the podium."""

from collections.abc import Callable, Collection
from functools import cache, partial

from companion.games.jungle_race import coins, scoring
from companion.games.jungle_race.scoring import HAND_SIZE, Hand
from companion.games.jungle_race.track import Pilot, Track
from companion.screens.jungle_race import pieces
from companion.screens.kit.markup import Child, Html, div, emoji, join, span, tag
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import card


def rows(
    screen: Screen,
    key: str,
    order: Track,
    hand: Hand,
    put: Callable[[Pilot, int], object] | None,
    face_up: Hand,
    missing: Collection[Pilot] = (),
) -> Html:
    """A tap on the third card takes three. Cards that would overfill the hand are off."""
    drawn = []
    for name, worth in scoring.podium(order):
        held, room = hand.get(name, 0), scoring.room(name, scoring.on_podium(order, hand), face_up)
        buttons = [
            screen.button(
                _face(name, n),
                f"{key}:{name}:{n}",
                partial(put, name, n) if put and n <= max(room, held) else None,
                "held" if 0 < n <= held else "",
                chosen=n == held and name not in missing,
            )
            for n in range(HAND_SIZE + 1)
        ]
        drawn.append(
            div(
                f"counts {name} missing" if name in missing else f"counts {name}",
                _heading(name, worth),
                div("jr-options", buttons, role="group", aria_label=f"{name.title()} cards"),
            )
        )
    return div("jr-rows", drawn)


@cache
def _face(name: Pilot, cards: int) -> Html:
    return join(cards > 0 and emoji(pieces.FACES[name]), tag("b", "", cards))


@cache
def _heading(name: Pilot, worth: int) -> Html:
    return span("jr-each", pieces.pilot(name), pieces.coin(worth))


def earnings(order: Track, hand: Hand) -> Html:
    """The hand as cards, and what it earns as a number and as coins."""
    won = scoring.medals(order, hand)
    return div(
        "jr-earnings",
        pieces.hand(order, hand),
        span("jr-sum", "= ", tag("b", "", won), pieces.coins(coins.fewest(won))),
    )


def view(title: Child, hint: Child, order: Track, hand: Hand, counts: Html, *foot: Child) -> Html:
    return card(
        None,
        div("jr-prompt", tag("h2", "jr-ask", title), div("jr-news", hint)),
        counts,
        div("jr-finish", earnings(order, hand), div("jr-go", foot)),
        classes="jr-main jr-hand-pad",
    )


def tally(
    screen: Screen,
    key: str,
    who: Html,
    won: int | None,
    on: Handler | None,
    *,
    shown: bool,
    done: bool,
) -> Html:
    """A player's name, to tap, with their medals for this stage so far."""
    tick = done and span("jr-tick", "✓", role="img", aria_label="counted")
    label = [who, " ", tick, tag("b", "jr-total", "–" if won is None else won)]
    return screen.button(label, f"who:{key}", on, "tally", chosen=shown)


def beside(tallies: list[Html], pad: Html, label: str = "Players") -> Html:
    names = div(f"jr-tallies jr-of-{len(tallies)}", tallies, role="group", aria_label=label)
    return div("jr-desk", names, pad)
