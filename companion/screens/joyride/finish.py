"""The end of a race, and the table as a TV shows it."""

from functools import partial

from companion.core.text import Joined, Text
from companion.games.joyride import report
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride import art, dashboard, disputes
from companion.screens.joyride.race_charts import race_charts
from companion.screens.kit import charts, game_page, share, widgets
from companion.screens.kit import rematch as again
from companion.screens.kit.cast import Cast
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card
from companion.table.saved import Saved

_TV_VERDICTS = 4


def rematch(screen: Screen, saved: Saved[Race]) -> None:
    """A new race draws a new initiative (JB-1), so it stops at the set-up."""
    again.to_setup(screen, saved, saved.state.seats, saved.state.setup)


def view(sitting: Sitting[Race]) -> Html:
    screen, saved, race, cast = sitting.screen, sitting.saved, sitting.state, sitting.cast
    if screen.get("panel") == "share":
        shared = card(None, share.panel(screen, saved), classes="joy shared fills")
        return game_page.panel(sitting, None, shared)
    screen.speak(Text("{player} wins the race!", player=race.winners[0]))
    if not race.follows_turns:
        story = disputes.verdicts(sitting)
    elif drawn := race_charts(saved.replay, cast):
        note = drawn[0].note and p("hint", drawn[0].note)
        story = card(drawn[0].title, charts.plot(drawn[0]), note, classes="story-of")
    else:
        sheet = widgets.sheet(JOYRIDE.sheet(saved.replay), cast)
        story = card(Text("Score sheet"), sheet, classes="story-of")
    to_share = partial(sitting.to, panel="share")
    ways_on = div(
        "last-row",
        screen.button(Text("Rematch"), "rematch", partial(rematch, screen, saved), "primary big"),
        screen.button([icon("share-2"), Text("Share")], "share", to_share, "big"),
        game_page.television_link(sitting, "big"),
    )
    when = Text("In round {n}", n=race.round) if race.follows_turns else None
    detail = Joined(filter(None, [race.setup.track_name, when]), " · ")
    return div("joy finished fills", share.podium(saved, cast, detail, screen), story, ways_on)


def board(race: Race, cast: Cast) -> Html:
    """The table at one moment, for those who only watch."""
    now = race.token if race.gator_first else race.to_play
    return div("joy board", _headline(race, cast), dashboard.initiative(race, cast, now))


def television(sitting: Sitting[Race]) -> Html:
    replay, race, cast = sitting.saved.replay, sitting.state, sitting.cast
    if race.follows_turns or not (places := report.verdicts(replay)):
        return board(race, cast)
    lines = (disputes.verdict(replay, index) for index in places[::-1][:_TV_VERDICTS])
    return div(
        "joy board", _headline(race, cast), card(None, tag("ol", "", lines), classes="verdicts")
    )


def _headline(race: Race, cast: Cast) -> Child:
    if race.finished:
        won = Text("{player} wins the race!", player=cast(race.winners[0]))
        return div("victor", tag("h2", "", icon("trophy"), " ", won), cast.piece(race.winners[0]))
    if race.to_play and not race.gator_first:
        turn = Text("{player}'s turn", player=cast(race.to_play))
        return dashboard.heading(cast, race.to_play, turn)
    if not race.token:
        return None
    words = Text("{player} has the token", player=cast(race.token))
    if race.gator_first:
        words = Text("{player} moves the Beetle-Gator", player=cast(race.token))
    return dashboard.heading(cast, race.token, art.TOKEN, " ", words)
