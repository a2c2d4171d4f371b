"""Following a stage card by card."""

from collections.abc import Callable
from functools import partial

from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS, Pilot
from companion.screens.jungle_race import boards, order, pieces, ways
from companion.screens.kit.markup import Child, Html, div, emoji, join, p, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card

_PASS = join(emoji("✋"), span("jr-name", "Pass"))


def deck(
    screen: Screen,
    key: str,
    on: Callable[[Pilot], object],
    passing: Callable[[], object] | None,
    chosen: Pilot | None = None,
) -> Html:
    """One card of each pilot to tap, and a card back for a pass."""
    cards = [
        screen.button(
            pieces.pilot(name),
            f"{key}:{name}",
            partial(on, name),
            f"pilot-button jr-play {name}",
            chosen=name == chosen if chosen else None,
        )
        for name in PILOTS
    ]
    back = passing and screen.button(_PASS, "pass", passing, "pilot-button jr-play jr-pass")
    return div("jr-deck", cards, back)


def prompt(ask: Child, news: Child) -> Html:
    return div("jr-prompt", tag("h2", "jr-ask", ask), p("jr-news", news, aria_live="polite"))


def view(sitting: Sitting[Race], player: str, news: str) -> Html:
    screen, race = sitting.screen, sitting.state
    # A finishing order tapped in earlier no longer holds once another card is played.
    record = partial(ways.record, sitting, consume=[order.finish_part(race.stage)])
    screen.speak(f"{news} {player} to play.")
    turn = card(
        None,
        prompt([boards.driver(sitting.cast, player), " to play"], news),
        deck(
            screen,
            "play",
            lambda name: record(e.Play(player, name)),
            partial(record, e.Pass(player)),
        ),
        classes="jr-main jr-turn",
    )
    return join(boards.track(race), turn, boards.seats(race, sitting.cast))
