"""Jungle Race's cardboard, drawn: pilots, the track, cards and coins.

Most pieces are cached, because nearly every tap draws them again unchanged.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from companion.core.words import count, ordinal
from companion.games.jungle_race import scoring
from companion.games.jungle_race.scoring import HAND_SIZE, Hand
from companion.games.jungle_race.track import PILOTS, Pilot, Track, in_words
from companion.screens.kit.markup import Html, div, emoji, join, span, tag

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
_LOOSE_COINS = 2


@cache
def pilot(name: Pilot) -> Html:
    return join(emoji(FACES[name]), span("jr-name", name.title()))


@cache
def car(name: Pilot, travels: bool = False) -> Html:
    """A pilot at the wheel. One that travels slides from wherever it was last drawn."""
    return span(f"jr-car {name}", pilot(name), data_move=f"pilot-{name}" if travels else None)


@lru_cache(maxsize=1024)
def track(
    order: tuple[Pilot | None, ...] | None,
    classes: str = "",
    played: Pilot | None = None,
    placing: bool = False,
) -> Html:
    """Pilots keep their order in the page and slide to their place, so an overtake is seen."""
    if order is None:
        bunch = div("jr-bunch", (car(name) for name in PILOTS))
        label = "The track: the pilots' order is not known"
        return div(f"jr-track {classes}", bunch, role="img", aria_label=label)
    worth = dict(enumerate(scoring.MEDALS))
    places = [
        div(
            "jr-slot next" if n == len(order) else "jr-slot",
            tag("b", "", ordinal(n + 1), n in worth and coin(worth[n])),
        )
        for n in range(len(PILOTS))
    ]
    # Only a breakdown leaves the pilot on the card in last place (JR-6).
    news = {played: "broken" if order[-1:] == (played,) else "dashing"}
    racers = [
        div(
            f"jr-racer {news.get(name, '')}",
            car(name, placing),
            style=f"--place:{order.index(name)}",
            data_key=name,
        )
        for name in PILOTS
        if name in order
    ]
    named = ", ".join(name.title() if name else "not known" for name in order)
    label = f"The track, leader first: {named or 'empty'}"
    return div(f"jr-track {classes}", places, racers, role="img", aria_label=label)


@lru_cache(maxsize=1024)
def cards(faces: tuple[Pilot, ...], rest: str = "blank", size: int = HAND_SIZE) -> Html:
    """A row of cards. The `rest` of the hand is `blank`, still `held`, or face `down`."""
    shown = [span(f"jr-card {name}", FACES[name]) for name in faces]
    others = size - len(faces)
    label = str(in_words(faces)) or "No cards"
    if others and rest != "blank":
        label += f" face up, {others} {'face down' if rest == 'down' else 'in hand'}"
    return span("jr-cards", shown, [span(f"jr-card {rest}")] * others, role="img", aria_label=label)


def hand(order: Track, held: Hand, rest: str = "blank") -> Html:
    """The leader's cards first."""
    return cards(tuple(name for name in order for _ in range(held.get(name, 0))), rest)


@cache
def coin(value: int) -> Html:
    return span(f"jr-coin worth-{value}", value)


def coins(values: Sequence[int]) -> Html:
    return _coins(tuple(values))


@lru_cache(maxsize=1024)
def _coins(values: tuple[int, ...]) -> Html:
    piles = [(value, len(list(same))) for value, same in groupby(values)]
    drawn = [
        span("jr-pile", coin(value), f"×{n}") if n > _LOOSE_COINS else [coin(value)] * n
        for value, n in piles
    ]
    label = (
        f"{count(len(values), 'coin')}: {' + '.join(map(str, values))}" if values else "No coins"
    )
    return span("jr-coins", drawn, role="img", aria_label=label)


def earnings(order: Track, held: Hand) -> Html:
    won = scoring.medals(order, held)
    return div("jr-earnings", hand(order, held), span("jr-sum", "= ", tag("b", "", won)))
