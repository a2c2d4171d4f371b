"""Playing again with the same people and settings."""

from companion.games.joyride.state import Race
from companion.screens.kit import rematch as again
from companion.screens.kit.screen import Screen
from companion.table.saved import Saved


def rematch(screen: Screen, saved: Saved[Race]) -> None:
    """A new race draws a new initiative (JB-1), so it stops at the set-up."""
    again.to_setup(screen, saved, saved.state.seats, saved.state.setup)
