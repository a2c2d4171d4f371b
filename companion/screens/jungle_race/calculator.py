"""Scoring one stage, with no game and no names."""

from collections.abc import Collection

from companion.core.text import Text, all_of, nth
from companion.games.jungle_race import count as counts
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.seats import MOST_PLAYERS
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import NAMES, Pilot, Track
from companion.screens.jungle_race.count import CountPad
from companion.screens.kit import game_page, proof
from companion.screens.kit.cast import Cast
from companion.screens.kit.drafts import AddressDrafts, encode
from companion.screens.kit.markup import Child, Html, div, p
from companion.screens.kit.screen import Screen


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

    race = Race(Setup(), players, players[0], 1, None, {})
    pad = CountPad(screen, drafts, Cast(players), counts.of_table(race))
    screen.set(by="cards")
    more = another if hands < MOST_PLAYERS else None
    onward = screen.button(Text("Another player"), "another", more, "primary big", careful=True)
    top = div(
        "jr-top",
        div("grow", _guesses(drafts, pad.count.order)),
        pad.reorder(),
        proof.why(screen, pad.count.reasons()),
    )
    body = div("jr fills", top, pad.around(pad.cards(None, onward)))
    return game_page.tool(screen, Text("Score one stage"), body)


def _guesses(drafts: AddressDrafts, order: Track | None) -> Child:
    """The podium places that the rules desk had to fill in, until the order is changed."""
    guessed, then = drafts.get("guessed", tuple[Track, Track]) or ((), ())
    places = [
        Text("{pilot} {place}", pilot=NAMES[pilot], place=nth(place))
        for place, (pilot, _) in enumerate(scoring.podium(then), 1)
        if pilot in guessed and then == order
    ]
    words = Text("We guessed {places}. Tap Reorder if that is wrong.", places=all_of(places))
    return bool(places) and p("why warning", words)
