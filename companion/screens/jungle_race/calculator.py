"""Scoring one stage, with no game and no names."""

from collections.abc import Collection

from companion.games.jungle_race.scoring import Hand
from companion.games.jungle_race.track import Pilot, Track
from companion.screens.kit.drafts import encode


def address(order: Track, hand: Hand, guessed: Collection[Pilot] = ()) -> dict[str, str]:
    """Opens the calculator on this hand. It owns up to the pilots whose places were `guessed`."""
    draft = encode({"1:order": order, "1:hand:0": hand, "guessed": (tuple(guessed), order)})
    return {"tool": "score", "draft": draft}
