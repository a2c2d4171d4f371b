"""Playing again with the same people and settings."""

from typing import Any

from msgspec.structs import replace

from companion.games.jungle_race.state import Race
from companion.screens.kit import drafts
from companion.screens.kit.screen import Screen
from companion.table.saved import Saved


def rematch(screen: Screen, saved: Saved[Any]) -> None:
    state = saved.state
    if isinstance(state, Race):
        # The start moves on, and the pilots are laid out afresh (JR-2).
        setup = replace(state.setup, first_player=state.starter, track=None)
        screen.go(saved.game.page, game=screen.table.start(saved.game, state.playing, setup))
    else:
        # A new race draws a new initiative (JB-1), so it stops at the set-up.
        draft = drafts.encode({"players": state.seats, "setup": state.setup})
        screen.go(saved.game.page, draft=draft)
