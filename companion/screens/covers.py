"""Each game's place on Home. It is listed apart from its screens, which load later."""

from companion.screens.joyride import home as joyride

COVERS = {"joyride": joyride.COVER}
