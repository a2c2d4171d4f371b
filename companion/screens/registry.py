"""The one place that lists the games' screens."""

from typing import Any

from companion.screens.joyride.page import view as joyride
from companion.screens.jungle_race.page import view as jungle_race
from companion.screens.kit.game_page import GamePage

PAGES: dict[str, GamePage[Any]] = {page.game.key: page for page in (jungle_race, joyride)}
