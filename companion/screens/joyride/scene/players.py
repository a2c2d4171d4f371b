"""Whose cars are offered outside a race."""

from companion.games.joyride.race import MOST_PLAYERS
from companion.screens.joyride.scene.draft import STAND_INS
from companion.screens.kit import line_up
from companion.screens.kit.cast import Cast
from companion.screens.kit.screen import Screen


def latest(screen: Screen) -> tuple[str, ...]:
    return line_up.last_players(screen)[:MOST_PLAYERS]


def stand_ins() -> Cast:
    """Named for the colours that their seats are drawn in."""
    return Cast(STAND_INS)
