"""Each game's place on Home. It is listed apart from its screens, which load later."""

from companion.games.joyride.game import JOYRIDE
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.screens.joyride import home as joyride
from companion.screens.jungle_race import home as jungle_race

COVERS = {JUNGLE_RACE.key: jungle_race.COVER, JOYRIDE.key: joyride.COVER}
