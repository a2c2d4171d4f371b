"""Scoring one stage, with no game and no names: by itself, or filled in on the rules desk."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from companion.core.replay import why
from companion.core.text import Joined, Plural, Text, all_of, nth
from companion.games.jungle_race import count as counts
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.race import MOST_PLAYERS
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.standings import in_medals
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track
from companion.games.jungle_race.worked import Facts
from companion.rulebook.examples import House
from companion.rulebook.worked import Worked
from companion.screens.jungle_race import pieces
from companion.screens.jungle_race.count import CountPad
from companion.screens.kit import game_page, proof
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.drafts import AddressDrafts, encode
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import row

T = TypeVar("T")


def view(screen: Screen) -> Html:
    drafts = AddressDrafts(screen)
    hands = min(max(drafts.get("hands", int) or 1, 1), MOST_PLAYERS)
    players = tuple(str(Text("Player {n}", n=n + 1)) for n in range(hands))

    def another() -> None:
        drafts.put("hands", hands + 1)
        screen.set(who=f"1.{hands}")

    guessed, then = drafts.get("guessed", tuple[Track, Track]) or ((), ())
    pad = CountPad(screen, drafts, Avatars(players), counts.of_table(_race(players)))
    screen.set(by="cards")
    more = another if hands < MOST_PLAYERS else None
    onward = screen.button(Text("Another player"), "another", more, "primary big", careful=True)
    top = div(
        "jr-top",
        div("grow", then == pad.count.order and _guesses(guessed, then)),
        pad.reorder(),
        proof.why(screen, pad.count.reasons()),
    )
    body = div("jr fills", top, pad.around(pad.cards(None, onward)))
    return game_page.tool(screen, Text("Score one stage"), body)


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    """Opens the calculator on a question's hand. It owns up to the places that were guessed."""
    if isinstance(wanted, str):
        return Shortcut(icon("calculator"), Text("Score a stage"), {"tool": "score"})
    facts: Facts = wanted.facts
    order = next(iter(facts.finishes()), PILOTS)
    hand, guessed = facts.hand(order), [x for x in order if x not in _given(facts)]
    entry = counts.Entry(dict(hand) if scoring.fits(hand) else {})
    parts = {counts.order_part(1): order, counts.part(1, 0): entry, "guessed": (guessed, order)}
    filled = {"tool": "score", "draft": encode(parts)}
    return Shortcut(icon("calculator"), Text("Score this hand"), filled)


def working(screen: Screen, worked: Worked) -> Child:
    facts: Facts = worked.facts
    sure = worked.amount is not None
    hand = {whose: n for whose, n in facts.cards.items() if isinstance(whose, str) and n}
    if not sure or all(isinstance(whose, str) for whose in facts.cards):
        held = hand if scoring.fits(hand) else {}
        return _embedded(screen, _given(facts), held, key=worked.key, sure=sure)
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
    return div("plainly", tag("h2", "verdict-line", said), row(why, change, classes="fill"))


def _given(facts: Facts) -> tuple[Pilot | None, ...]:
    """The finish, with a gap wherever the question left a place open."""
    known = {min(places): pilot for pilot, places in facts.places.items() if len(places) == 1}
    return tuple(known.get(place) for place in range(len(PILOTS)))


@dataclass(frozen=True)
class _OfOneQuestion:
    """Drafts under a key, so that one question's changes do not show in the next."""

    drafts: AddressDrafts
    key: str

    def get(self, part: str, shape: type[T]) -> T | None:
        return self.drafts.get(f"{self.key}/{part}", shape)

    def put(self, part: str, value: object) -> None:
        self.drafts.put(f"{self.key}/{part}", value)
        self.drafts.put(f"{self.key}/checked", True)


def _embedded(screen: Screen, order: pieces.Order, hand: Hand, *, key: str, sure: bool) -> Html:
    """For the rules desk, with None for each place that the question left open.

    Unless the desk is `sure` of what it read, there is no number until a tap says that it is right.
    """
    drafts = _OfOneQuestion(AddressDrafts(screen), key)
    guessed = [pilot for pilot in PILOTS if pilot not in order]
    spare = iter(sorted(guessed, key=lambda pilot: hand.get(pilot, 0)))
    filled = tuple(pilot or next(spare) for pilot in order)
    if not sure and None in order[: len(scoring.MEDALS)]:
        filled = filled[: order.index(None)]
    start = counts.Count(_race(("",)), filled, {"": counts.Entry(dict(hand))})
    pad = CountPad(screen, drafts, Avatars([""]), start)
    if (finish := pad.count.order) is None:
        held = pieces.cards(tuple(Counter(hand).elements()))
        track = pieces.track(pad.count.placed, "low")
        return div("jr jr-picture", div("jr-earnings", held), track, pad.finishing_order(None))
    checked, as_asked = drafts.get("checked", bool), drafts.get(counts.order_part(1), Track) is None
    cards = pad.line.cards
    verdict: Child = screen.button(
        Text("That's right"), "checked", partial(drafts.put, "checked", True), "primary big"
    )
    if sure or checked:
        lines = scoring.WORTH, why(scoring.spelled_out(finish, cards), "JR-9")
        medals = in_medals(scoring.medals(finish, cards))
        screen.speak(medals)
        earned = pieces.counted_out(finish, cards), tag("b", "jr-sum", "= ", medals)
        verdict = div("jr-earnings", earned), proof.why(screen, lines)
    return div(
        "jr jr-picture",
        div("jr-foot", verdict, pad.reorder()),
        pieces.track(order if as_asked else finish, "low"),
        as_asked and _guesses(guessed, finish),
        pad.rows(finish),
    )


def _race(players: tuple[str, ...]) -> Race:
    return Race(Setup(), players, players[0], 1, None, {})


def _guesses(guessed: Collection[Pilot], order: Track) -> Child:
    """The podium places that the rules desk had to fill in."""
    places = [
        Text("{pilot} {place}", pilot=NAMES[pilot], place=nth(place))
        for place, (pilot, _) in enumerate(scoring.podium(order), 1)
        if pilot in guessed
    ]
    words = Text("We guessed {places}. Tap Reorder if that is wrong.", places=all_of(places))
    return bool(places) and p("why warning", words)
