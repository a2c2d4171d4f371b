"""Each game's place on Home. It is listed apart from its screens, which load later."""

from companion.screens.joyride import home as joyride
from companion.screens.jungle_race import home as jungle_race

COVERS = {"jungle-race": jungle_race.COVER, "joyride": joyride.COVER}
