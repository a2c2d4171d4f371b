"""The one place that lists the games' screens. Home needs only the covers; pages load later."""

from collections import UserDict
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from companion.screens.joyride import home as joyride
from companion.screens.jungle_race import home as jungle_race

if TYPE_CHECKING:
    from companion.screens.kit.game_page import GamePage


class _Pages(UserDict[str, Any]):
    """Holds a `GamePage`, or the module whose `view` is one, which is imported when asked for."""

    def __getitem__(self, game: str) -> "GamePage[Any]":
        page = self.data[game]
        return cast("GamePage[Any]", import_module(page).view if isinstance(page, str) else page)


COVERS = {"jungle-race": jungle_race.COVER, "joyride": joyride.COVER}
PAGES = _Pages(
    {
        "jungle-race": "companion.screens.jungle_race.page",
        "joyride": "companion.screens.joyride.page",
    }
)
