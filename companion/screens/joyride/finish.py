"""The end of a race, and the table as a TV shows it."""

from functools import partial

from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride import dashboard
from companion.screens.joyride.figures import figures
from companion.screens.kit import charts, game_page, share, widgets
from companion.screens.kit import rematch as again
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Html, div, emoji, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card
from companion.table.saved import Saved


def rematch(screen: Screen, saved: Saved[Race]) -> None:
    """A new race draws a new initiative (JB-1), so it stops at the set-up."""
    again.to_setup(screen, saved, saved.state.seats, saved.state.setup)


def view(sitting: Sitting[Race]) -> Html:
    screen, saved, race, cast = sitting.screen, sitting.saved, sitting.state, sitting.cast
    if screen.get("panel") == "share":
        return game_page.panel(
            sitting, None, card(None, share.panel(screen, saved), classes="joy shared fills")
        )
    screen.speak(f"{race.winners[0]} wins the race!")
    if drawn := figures(saved.replay, cast):
        chart = drawn[0]
        note = chart.note and p("hint", chart.note)
        story = card(chart.title, charts.plot(chart), note, classes="story-of")
    else:
        sheet = widgets.sheet(JOYRIDE.sheet(saved.replay), cast)
        story = card("Score sheet", sheet, classes="story-of")
    ways_on = div(
        "last-row",
        screen.button("Rematch", "rematch", partial(rematch, screen, saved), "primary big"),
        screen.button("Share", "share", partial(sitting.to, panel="share"), "big"),
        game_page.television_link(sitting, "big"),
        widgets.why(screen, saved.replay.steps[-1].said),
    )
    when = f"In round {race.round}" if race.follows_turns else None
    detail = " · ".join(filter(None, [race.setup.track_name, when]))
    return div("joy flag-fall fills", share.podium(saved, cast, detail), story, ways_on)


def board(race: Race, cast: Cast) -> Html:
    if race.finished:
        winner = race.winners[0]
        won = div(
            "victor", tag("h2", "", emoji("🏆"), " ", cast(winner), " wins!"), cast.car(winner)
        )
        return div("joy board", won, dashboard.initiative(race, cast, None))
    garage = dashboard.initiative(race, cast, race.token if race.gator_first else race.to_play)
    return div("joy board", dashboard.whose_turn(race, cast), garage)
