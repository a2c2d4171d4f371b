"""Pilots, the track, cards and coins, to look at and to tap.

Most pieces are cached, because nearly every tap draws them again unchanged.
"""

import random
from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby
from typing import ParamSpec

from companion.core import language
from companion.core.text import Joined, Text, nth
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import HAND_SIZE, Hand
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track, in_words
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import card, row

FACES: dict[Pilot, str] = {
    "rabbit": "🐇",
    "gorilla": "🦍",
    "giraffe": "🦒",
    "turtle": "🐢",
    "elephant": "🐘",
}
COLOURS: dict[Pilot, str] = {
    "rabbit": "#e2679b",
    "gorilla": "#8a74d6",
    "giraffe": "#d9930d",
    "turtle": "#35a35c",
    "elephant": "#3f95d8",
}
Order = tuple[Pilot | None, ...]
Put = Callable[[Track], object]
P = ParamSpec("P")
LAYOUT = "layout"
_LOOSE_COINS = 2


def _cached_by_language(draw: Callable[P, Html]) -> Callable[P, Html]:
    cached = lru_cache(1024)(lambda _language, *args, **named: draw(*args, **named))
    return lambda *args, **named: cached(language.current(), *args, **named)


@_cached_by_language
def pilot(name: Pilot) -> Html:
    return join(emoji(FACES[name]), span("jr-name", NAMES[name]))


def car(name: Pilot, travels: bool = False) -> Html:
    """A pilot at the wheel. One that travels slides from wherever it was last drawn."""
    return span(f"jr-car {name}", pilot(name), data_move=f"pilot-{name}" if travels else None)


@_cached_by_language
def track(
    order: Order | None, classes: str = "", played: Pilot | None = None, placing: bool = False
) -> Html:
    """Pilots keep their order in the page and slide to their place, so an overtake is seen."""
    if order is None:
        bunch = div("jr-bunch", map(car, PILOTS))
        label = Text("The track: the pilots' order is not known")
        return div(f"jr-track {classes}", bunch, role="img", aria_label=label)
    worth = dict(enumerate(scoring.MEDALS))
    places = [
        div(
            "jr-slot next" if n == len(order) else "jr-slot",
            tag("b", "", nth(n + 1), n in worth and coin(worth[n])),
        )
        for n in range(len(PILOTS))
    ]
    # Only a breakdown leaves the pilot on the card in last place (JR-6).
    broken = order[-1:] == (played,)
    racers = [
        div(
            "jr-racer broken" if name == played and broken else "jr-racer",
            car(name, placing),
            name == played and (icon("flame") if broken else icon("wind")),
            style=f"--place:{order.index(name)}",
            data_key=name,
        )
        for name in PILOTS
        if name in order
    ]
    named = Joined((NAMES[name] if name else Text("not known") for name in order), ", ")
    label = Text("The track, leader first: {pilots}", pilots=named if order else Text("not known"))
    return div(f"jr-track {classes}", places, racers, role="img", aria_label=label)


@cache
def _card(name: Pilot, earns: int | None = None) -> Html:
    return span(f"jr-card {name}", FACES[name], earns is not None and coin(earns))


@_cached_by_language
def cards(faces: tuple[Pilot, ...], rest: str = "blank", size: int = HAND_SIZE) -> Html:
    """A row of cards. The `rest` of the hand is `blank`, still `held`, or face `down`."""
    others = size - len(faces)
    label = in_words(faces) if faces else Text("No cards")
    if others and rest == "down":
        label = Text("{cards} face up, {n} face down", cards=label, n=others)
    elif others and rest == "held":
        label = Text("{cards} face up, {n} in hand", cards=label, n=others)
    backs = [span(f"jr-card {rest}")] * others
    return span("jr-cards", map(_card, faces), backs, role="img", aria_label=label)


def counted_out(order: Track, held: Hand) -> Html:
    """A whole hand, the leader's cards first, each with the medals that it earned."""
    worth = dict(scoring.podium(order))
    shown = [_card(name, worth.get(name, 0)) for name in order for _ in range(held.get(name, 0))]
    rest = [span("jr-card blank")] * (HAND_SIZE - len(shown))
    label = scoring.spelled_out(order, held)
    return span("jr-cards counted", shown, rest, role="img", aria_label=label)


def earnings(order: Track, held: Hand) -> Html:
    won = scoring.medals(order, held)
    return div("jr-earnings", counted_out(order, held), span("jr-sum", "= ", tag("b", "", won)))


@cache
def coin(value: int) -> Html:
    return span(f"jr-coin worth-{value}", value)


def coins(values: Sequence[int]) -> Html:
    piles = [(value, len(list(same))) for value, same in groupby(values)]
    drawn = [
        span("jr-pile", coin(value), f"×{n}") if n > _LOOSE_COINS else [coin(value)] * n
        for value, n in piles
    ]
    label = Text("Coins: {values}", values=Joined(values, " + "))
    return span("jr-coins", drawn, role="img", aria_label=label)


def deck(
    screen: Screen,
    key: str,
    on: Callable[[Pilot], object],
    passing: Handler | None = None,
    chosen: Pilot | None = None,
) -> Html:
    """One card of each pilot to tap, and a card back for a pass."""
    turns = passing is not None  # The next tap on the same card is another player's.
    faces = [
        screen.button(
            pilot(name),
            f"{key}:{name}",
            partial(on, name),
            f"pilot-button jr-play {name}",
            chosen=name == chosen if chosen else None,
            careful=turns,
        )
        for name in PILOTS
    ]
    label = icon("hand"), span("jr-name", Text("Pass"))
    back = turns and screen.button(
        label, "pass", passing, "pilot-button jr-play down", careful=True
    )
    return div("jr-deck", faces, back)


def prompt(ask: Child, news: Child) -> Html:
    return div("jr-prompt", tag("h2", "jr-ask", ask), p("jr-news", news, aria_live="polite"))


def pilots_to_place(screen: Screen, order: Track, put: Put) -> Html:
    """The five stay where they are between taps. The last places itself."""

    def place(name: Pilot) -> None:
        rest = [other for other in PILOTS if other not in (*order, name)]
        put((*order, name, *rest) if len(rest) == 1 else (*order, name))

    buttons = [
        screen.button(
            span("jr-placed", emoji(FACES[name]), nth(order.index(name) + 1))
            if name in order
            else car(name, travels=True),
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
    asked = prompt(ask, Text("Tap the pilots, leader first, or shuffle them."))
    return join(
        track(order, "tall", placing=True),
        card(None, asked, pilots_to_place(screen, order, put), buttons, classes="jr-main"),
    )
