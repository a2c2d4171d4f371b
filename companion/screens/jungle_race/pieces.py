"""Jungle Race's cardboard, drawn: pilots, the track, cards and coins.

Most pieces are cached, because nearly every tap draws them again unchanged.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import groupby

from companion.core import language
from companion.core.text import Joined, Text, nth
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import HAND_SIZE, Hand
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track, in_words
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Handler, Screen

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
_LOOSE_COINS = 2


def pilot(name: Pilot) -> Html:
    return _pilot(name, language.current())


@cache
def _pilot(name: Pilot, _language: str) -> Html:
    return join(emoji(FACES[name]), span("jr-name", NAMES[name]))


def car(name: Pilot, travels: bool = False) -> Html:
    """A pilot at the wheel. One that travels slides from wherever it was last drawn."""
    return span(f"jr-car {name}", pilot(name), data_move=f"pilot-{name}" if travels else None)


def plain_car(name: Pilot) -> Html:
    """With no name on it, for a picture that is drawn once for every language."""
    return span(f"jr-car {name}", emoji(FACES[name]), span("jr-name"))


def track(
    order: Order | None, classes: str = "", played: Pilot | None = None, placing: bool = False
) -> Html:
    """Pilots keep their order in the page and slide to their place, so an overtake is seen."""
    return _track(order, classes, played, placing, language.current())


@lru_cache(maxsize=1024)
def _track(
    order: Order | None, classes: str, played: Pilot | None, placing: bool, _language: str
) -> Html:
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


def cards(faces: tuple[Pilot, ...], rest: str = "blank", size: int = HAND_SIZE) -> Html:
    """A row of cards. The `rest` of the hand is `blank`, still `held`, or face `down`."""
    return _cards(faces, rest, size - len(faces), language.current())


@lru_cache(maxsize=1024)
def _cards(faces: tuple[Pilot, ...], rest: str, others: int, _language: str) -> Html:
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
