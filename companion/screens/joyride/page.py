"""What Joyride brings to the screens, and which of them each address opens."""

from typing import ClassVar

from companion.games.joyride import cars
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride import (
    corrections,
    dashboard,
    disputes,
    finish,
    gator_turn,
    how_far,
    other_actions,
    saving,
    setup,
    turn,
)
from companion.screens.joyride.lessons import LESSONS
from companion.screens.joyride.race_charts import race_charts
from companion.screens.joyride.scene import diagrams
from companion.screens.joyride.scene import page as board
from companion.screens.kit import game_page
from companion.screens.kit.game_page import GamePage
from companion.screens.kit.markup import Child, Html, div
from companion.screens.kit.opened_game import OpenedGame


def _play(opened: OpenedGame[Race]) -> Html:
    race, panel, player = opened.state, opened.screen.get("panel"), turn.picked(opened)
    if race.finished:
        return finish.view(opened)
    if panel == "scene":
        return board.panel(opened)
    if panel in how_far.PANELS:
        return how_far.panel(opened, player or race.to_play)
    if panel == "gator" and race.token:
        choice = div("joy alone fills", saving.warning(race, None), gator_turn.choice(opened))
        return game_page.panel(opened, choice)
    if task := _task(opened, panel, player):
        return game_page.panel(opened, dashboard.beside(race, opened.avatars, player, task))
    return turn.view(opened) if race.follows_turns else disputes.view(opened)


def _task(opened: OpenedGame[Race], panel: str, player: str | None) -> Child:
    for ability in cars.ABILITIES:
        if player and panel == ability:
            return other_actions.ability(opened, player, ability)
    match panel:
        case "other" if player:
            return other_actions.view(opened, player)
        case "attack" if opened.state.token:
            return gator_turn.attack(opened)
        case "gator-move" if opened.state.token:
            return gator_turn.move(opened)
        case "token" if opened.state.token:
            return other_actions.token(opened)
        case "finish":
            return other_actions.winner(opened)
    return None


class JoyridePage(GamePage[Race]):
    game = JOYRIDE
    tools: ClassVar = {
        "move": how_far.tool,
        "gum": how_far.tool,
        "gator": board.tool,
        "scene": board.tool,
    }
    lessons = LESSONS

    play = staticmethod(_play)
    more = staticmethod(other_actions.more)
    fix = staticmethod(corrections.view)
    board = staticmethod(finish.board)
    television = staticmethod(finish.television)
    figures = staticmethod(race_charts)
    rematch = staticmethod(finish.rematch)
    picture = staticmethod(diagrams.picture)
    resolver = staticmethod(how_far.resolver)
    working = staticmethod(how_far.working)
    setup = staticmethod(setup.view)

    def has_charts(self, state: Race) -> bool:
        return state.follows_turns


view = JoyridePage()
