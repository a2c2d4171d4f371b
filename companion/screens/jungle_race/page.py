"""All that Jungle Race brings to the screens."""

from companion.games.jungle_race.game import JUNGLE_RACE
from companion.screens.jungle_race import (
    calculator,
    corrections,
    desk,
    more,
    result,
    scoreboard,
    setup,
    stage,
)
from companion.screens.jungle_race.charts import figures
from companion.screens.jungle_race.lessons import LESSONS, picture
from companion.screens.kit.game_page import GamePage

view = GamePage(
    JUNGLE_RACE,
    setup.view,
    stage.view,
    tools={"score": calculator.view},
    more=more.view,
    fix=corrections.view,
    board=scoreboard.board,
    television=stage.television,
    to_do=result.to_do,
    figures=figures,
    rematch=setup.rematch,
    lessons=LESSONS,
    picture=picture,
    resolver=desk.resolver,
    working=desk.working,
)
