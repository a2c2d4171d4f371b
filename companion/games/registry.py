"""The one place that lists the games."""

from typing import Any

from companion.core.replay import Game
from companion.games.joyride.game import JOYRIDE
from companion.games.jungle_race.game import JUNGLE_RACE

GAMES: dict[str, Game[Any]] = {game.key: game for game in (JUNGLE_RACE, JOYRIDE)}

RULES_VERSION = 1
"""Raise this when a ruling or a `Standing` changes: stored summaries are then rebuilt."""
