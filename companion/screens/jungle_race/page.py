"""All that Jungle Race brings to the screens."""

from typing import ClassVar

from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import (
    calculator,
    corrections,
    more,
    result,
    scoreboard,
    setup,
    stage,
)
from companion.screens.jungle_race.charts import figures
from companion.screens.jungle_race.lessons import LESSONS, picture
from companion.screens.kit.game_page import GamePage


class JungleRacePage(GamePage[Race]):
    game = JUNGLE_RACE
    tools: ClassVar = {"score": calculator.view}
    lessons = LESSONS

    play = staticmethod(stage.view)
    more = staticmethod(more.view)
    fix = staticmethod(corrections.view)
    board = staticmethod(scoreboard.board)
    television = staticmethod(stage.television)
    to_do = staticmethod(result.to_do)
    figures = staticmethod(figures)
    rematch = staticmethod(setup.rematch)
    picture = staticmethod(picture)
    resolver = staticmethod(calculator.resolver)
    working = staticmethod(calculator.working)
    setup = staticmethod(setup.view)


view = JungleRacePage()
