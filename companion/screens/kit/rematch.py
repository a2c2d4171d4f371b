"""Playing again. However many devices ask, there is one rematch, and the TV follows it."""

from collections.abc import Sequence
from typing import Any

from companion.saves.saved import Saved
from companion.screens.kit import drafts
from companion.screens.kit.screen import Screen


def same_again(screen: Screen, saved: Saved[Any]) -> None:
    start(screen, saved, saved.game.playing(saved.state), saved.replay.setup)


def start(screen: Screen, saved: Saved[Any], players: Sequence[str], setup: object) -> None:
    game_id = screen.saves.start(saved.game, players, setup, after=saved.row.id)
    screen.go(saved.game.page, game=game_id)


def to_setup(screen: Screen, saved: Saved[Any], players: Sequence[str], setup: object) -> None:
    """Stop at the set-up, filled in, unless another device has already begun."""
    if begun := screen.saves.rematch_of(saved.row.id):
        screen.go(saved.game.page, game=begun)
    else:
        draft = drafts.encode({"players": players, "setup": setup})
        screen.go(saved.game.page, draft=draft, after=saved.row.id)
