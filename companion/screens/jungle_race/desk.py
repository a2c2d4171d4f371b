"""What Jungle Race brings to the rules desk: the way into its calculator, and a hand scored."""

from companion.core.text import Plural, Text, nth
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.scoring import fits
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot
from companion.games.jungle_race.worked import Facts
from companion.rulebook.examples import House
from companion.rulebook.worked import Worked
from companion.screens.jungle_race import calculator, pieces
from companion.screens.kit import as_read
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, div
from companion.screens.kit.screen import Screen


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
    way, given = resolver(worked, {}), _given(facts)
    parts = []
    for pilot, places in sorted(facts.places.items(), key=lambda pair: sorted(pair[1])):
        if pilot in given:
            place = Text("{pilot} {place}", pilot=NAMES[pilot], place=nth(min(places) + 1))
            parts.append(Shortcut(icon("flag"), place, way.address))
        elif len(places) > 1:
            off = Text("{pilot} off the podium", pilot=NAMES[pilot])
            parts.append(Shortcut(icon("flag-off"), off, way.address))
    for whose, n in facts.cards.items():
        if isinstance(whose, int):
            one, place = None, nth(whose + 1)
            cards = Plural(
                "{n} card for {place} place", "{n} cards for {place} place", n, place=place
            )
        else:
            one = pieces.cards((whose,), size=1)
            cards = Plural("{n} {pilot} card", "{n} {pilot} cards", n, pilot=NAMES[whose])
        parts.append(Shortcut(one and div("jr", one), cards, way.address))
    ask = Text("Which cards do you have?")
    if facts.cards:
        ask = Text("Check the finish and the cards") if any(given) else Text("Who finished where?")
    picture = any(given) and div("jr jr-picture", pieces.track(given, "low"))
    return as_read.view(
        screen, JUNGLE_RACE.page, worked, parts=parts, calculator=way, missing=ask, picture=picture
    )


def _given(facts: Facts) -> tuple[Pilot | None, ...]:
    """The finish, with a gap wherever the question left a place open."""
    known = {min(places): pilot for pilot, places in facts.places.items() if len(places) == 1}
    return tuple(known.get(place) for place in range(len(PILOTS)))
