"""What Jungle Race brings to the rules desk: its calculator, filled in from a question."""

from functools import partial
from zlib import crc32

from companion.core.text import Joined, Plural, Text, nth
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.scoring import fits
from companion.games.jungle_race.track import PILOTS, Pilot
from companion.games.jungle_race.worked import Facts
from companion.rulebook.examples import House
from companion.rulebook.worked import Worked
from companion.screens.jungle_race import calculator
from companion.screens.kit import game_page, proof
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, div, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import row


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    if isinstance(wanted, str):
        return Shortcut(icon("calculator"), Text("Score a stage"), {"tool": "score"})
    facts: Facts = wanted.facts
    order = next(iter(facts.finishes()), PILOTS)
    hand, guessed = facts.hand(order), [x for x in order if x not in _given(facts)]
    address = calculator.address(order, hand if fits(hand) else {}, guessed)
    return Shortcut(icon("calculator"), Text("Score this hand"), address)


def working(screen: Screen, worked: Worked) -> Child:
    facts: Facts = worked.facts
    label, sure = p("label", Text("We read your question like this")), worked.amount is not None
    hand = {whose: n for whose, n in facts.cards.items() if isinstance(whose, str) and n}
    if not sure or all(isinstance(whose, str) for whose in facts.cards):
        key = f"{crc32(repr(facts).encode()):x}"
        held = hand if fits(hand) else {}
        return label, calculator.embedded(screen, _given(facts), held, key=key, sure=sure)
    # "2 cards on the winner" names no pilot, so there is no track or card to draw.
    cards = (
        Plural("{n} card for {place} place", "{n} cards for {place} place", n, place=nth(place + 1))
        for place, n in facts.cards.items()
        if isinstance(place, int)
    )
    said = Joined([Joined(cards, ", "), worked.result], ": ")
    screen.speak(said)
    way = resolver(worked, {})
    go = partial(screen.go, JUNGLE_RACE.page, **way.address, back=game_page.here(screen))
    change = screen.button([way.symbol, way.label], "calculator", go, "big")
    why = proof.why(screen, worked.steps)
    return label, div("plainly", tag("h2", "verdict-line", said), row(why, change, classes="fill"))


def _given(facts: Facts) -> tuple[Pilot | None, ...]:
    """The finish, with a gap wherever the question left a place open."""
    known = {min(places): pilot for pilot, places in facts.places.items() if len(places) == 1}
    return tuple(known.get(place) for place in range(len(PILOTS)))
