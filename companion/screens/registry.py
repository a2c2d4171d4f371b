"""The one place that lists the games' screens."""

from collections import UserDict
from importlib import import_module
from typing import Any, cast

from companion.screens.kit.game_page import GamePage


class _Pages(UserDict[str, Any]):
    """Holds a `GamePage`, or the module whose `view` is one, which is imported when asked for."""

    def __getitem__(self, game: str) -> GamePage[Any]:
        page = self.data[game]
        return cast(GamePage[Any], import_module(page).view if isinstance(page, str) else page)


PAGES = _Pages(
    {
        "jungle-race": "companion.screens.jungle_race.page",
        "joyride": "companion.screens.joyride.page",
    }
)
