"""The end of a race, and the table as a TV shows it."""

from functools import partial

from companion.core.text import Joined, Text
from companion.games.joyride import report
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.saves.saved import Saved
from companion.screens.joyride import art, dashboard, disputes
from companion.screens.joyride.race_charts import race_charts
from companion.screens.kit import charts, game_page, line_up, share, widgets
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, tag
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.screen import Screen
from companion.screens.kit.widgets import card

_TV_VERDICTS = 4


def rematch(screen: Screen, saved: Saved[Race]) -> None:
    """A new race draws a new initiative (JB-1), so it stops at the set-up."""
    line_up.rematch_setup(screen, saved, saved.state.seats, saved.state.setup)


def view(opened: OpenedGame[Race]) -> Html:
    screen, saved, race, avatars = opened.screen, opened.saved, opened.state, opened.avatars
    if screen.get("panel") == "share":
        shared = card(None, share.panel(screen, saved), classes="joy shared fills")
        return game_page.panel(opened, shared)
    screen.speak(Text("{player} wins the race!", player=race.winners[0]))
    if not race.follows_turns:
        story = disputes.verdicts(opened)
    elif drawn := race_charts(saved.replay, avatars):
        note = drawn[0].note and p("hint", drawn[0].note)
        story = card(drawn[0].title, charts.plot(drawn[0]), note, classes="story-of")
    else:
        sheet = widgets.sheet(JOYRIDE.sheet(saved.replay), avatars)
        story = card(Text("Score sheet"), sheet, classes="story-of")
    to_share = partial(opened.to, panel="share")
    ways_on = div(
        "last-row",
        screen.button(Text("Rematch"), "rematch", partial(rematch, screen, saved), "primary big"),
        screen.button([icon("share-2"), Text("Share")], "share", to_share, "big"),
        game_page.television_link(opened, "big"),
    )
    when = Text("In round {n}", n=race.round) if race.follows_turns else None
    detail = Joined(filter(None, [race.setup.track_name, when]), " · ")
    return div("joy finished fills", share.podium(saved, avatars, detail, screen), story, ways_on)


def board(race: Race, avatars: Avatars) -> Html:
    """The table at one moment, for those who only watch."""
    now = race.token if race.gator_first else race.to_play
    return div("joy board", _headline(race, avatars), dashboard.initiative(race, avatars, now))


def television(opened: OpenedGame[Race]) -> Html:
    replay, race, avatars = opened.saved.replay, opened.state, opened.avatars
    if race.follows_turns or not (places := report.verdicts(replay)):
        return board(race, avatars)
    lines = (disputes.verdict(replay, index) for index in places[::-1][:_TV_VERDICTS])
    return div(
        "joy board", _headline(race, avatars), card(None, tag("ol", "", lines), classes="verdicts")
    )


def _headline(race: Race, avatars: Avatars) -> Child:
    if race.finished:
        won = Text("{player} wins the race!", player=avatars(race.winners[0]))
        return div(
            "victor", tag("h2", "", icon("trophy"), " ", won), avatars.piece(race.winners[0])
        )
    if race.to_play and not race.gator_first:
        turn = Text("{player}'s turn", player=avatars(race.to_play))
        return dashboard.heading(avatars, race.to_play, turn)
    if not race.token:
        return None
    words = Text("{player} has the token", player=avatars(race.token))
    if race.gator_first:
        words = Text("{player} moves the Beetle-Gator", player=avatars(race.token))
    return dashboard.heading(avatars, race.token, art.TOKEN, " ", words)
