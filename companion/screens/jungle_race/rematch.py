"""Playing again with the same people and settings."""

from msgspec.structs import replace

from companion.games.jungle_race.state import Race
from companion.screens.kit import rematch as again
from companion.screens.kit.screen import Screen
from companion.table.saved import Saved


def rematch(screen: Screen, saved: Saved[Race]) -> None:
    """The start moves on, and the pilots are laid out afresh (JR-2)."""
    race = saved.state
    again.start(
        screen, saved, race.playing, replace(race.setup, first_player=race.starter, track=None)
    )
