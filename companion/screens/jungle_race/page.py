"""All that Jungle Race brings to the screens."""

from companion.games.jungle_race.game import JUNGLE_RACE
from companion.screens.jungle_race import boards, desk, fixes, more, play, setup, television, to_do
from companion.screens.jungle_race.cover import COVER
from companion.screens.jungle_race.figures import figures
from companion.screens.jungle_race.house import HOUSE_RULES
from companion.screens.jungle_race.lessons import LESSONS
from companion.screens.jungle_race.pictures import picture
from companion.screens.jungle_race.rematch import rematch
from companion.screens.kit.game_page import GamePage, Shortcut

view = GamePage(
    JUNGLE_RACE,
    setup.view,
    play.view,
    tools={"score": setup.calculator},
    more=more.view,
    fix=fixes.view,
    board=boards.board,
    television=television.view,
    to_do=to_do.view,
    figures=figures,
    rematch=rematch,
    house_rules=HOUSE_RULES,
    lessons=LESSONS,
    picture=picture,
    resolver=desk.resolver,
    working=desk.working,
    cover=COVER,
    shortcuts=[Shortcut("🧮", "Score one stage", {"tool": "score"})],
    quick_start=setup.quick_start,
)
