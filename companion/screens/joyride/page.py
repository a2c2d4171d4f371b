"""What Joyride brings to the screens."""

from companion.games.joyride.game import JOYRIDE
from companion.screens.joyride import (
    art,
    changes,
    corrections,
    desk,
    finish,
    play,
    setup,
    tools,
    turn,
)
from companion.screens.joyride.cover import COVER
from companion.screens.joyride.figures import figures
from companion.screens.joyride.house import HOUSE_RULES
from companion.screens.joyride.lessons import LESSONS
from companion.screens.joyride.scene import diagrams
from companion.screens.joyride.scene import page as scene
from companion.screens.kit.game_page import GamePage, Shortcut

view = GamePage(
    JOYRIDE,
    setup.view,
    play.view,
    tools={"move": tools.move, "gum": tools.move, "gator": tools.gator, "scene": scene.tool},
    more=changes.more,
    fix=corrections.view,
    board=finish.board,
    figures=figures,
    rematch=finish.rematch,
    house_rules=HOUSE_RULES,
    lessons=LESSONS,
    picture=diagrams.picture,
    resolver=desk.resolver,
    working=desk.working,
    cover=COVER,
    shortcuts=[
        Shortcut(art.GUM, "Gum", {"tool": "gum"}),
        Shortcut("📏", "How far?", {"tool": "move"}),
        Shortcut(art.GATOR, "Beetle-Gator", {"tool": "gator"}),
        Shortcut("⬢", turn.SCENE, {"tool": "scene"}),
    ],
)
