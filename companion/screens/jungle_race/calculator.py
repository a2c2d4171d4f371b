"""Scoring one stage, with no game and no names."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from companion.core.replay import why
from companion.core.text import Text, all_of, nth
from companion.games.jungle_race import count as counts
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.race import MOST_PLAYERS
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.standings import in_medals
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import NAMES, PILOTS, Pilot, Track
from companion.screens.jungle_race import pieces
from companion.screens.jungle_race.count import CountPad
from companion.screens.kit import game_page, proof
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.drafts import AddressDrafts, encode
from companion.screens.kit.markup import Child, Html, div, p, tag
from companion.screens.kit.screen import Screen

T = TypeVar("T")


def address(order: Track, hand: Hand, guessed: Collection[Pilot] = ()) -> dict[str, str]:
    """Opens the calculator on this hand. It owns up to the pilots whose places were `guessed`."""
    parts = {counts.order_part(1): order, counts.part(1, 0): counts.Entry(dict(hand))}
    return {"tool": "score", "draft": encode({**parts, "guessed": (tuple(guessed), order)})}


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


def embedded(screen: Screen, order: pieces.Order, hand: Hand, *, key: str, sure: bool) -> Html:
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
