"""Opening the ordinary pads with an entry already filled in."""

from typing import Any

from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride.gator_pad import GatorDraft
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.kit import drafts
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting


def in_race(sitting: Sitting[Race], event: e.Move | e.GatorMove) -> None:
    """Go to the pad of this race. Nothing is logged until the table saves it there."""
    if isinstance(event, e.GatorMove):
        sitting.put("gator-move", GatorDraft(event.hits))
        sitting.to(panel="gator-move")
    else:
        seat = sitting.state.seats.index(event.player)
        sitting.put(f"{event.step}:{seat}", MoveDraft.of(event))
        sitting.to(panel=event.step, who=seat)


def one_off(
    screen: Screen,
    event: e.Move | e.GatorMove,
    house: e.House | None = None,
    *,
    players: tuple[str, ...] = (),
    token: str | None = None,
) -> None:
    """Go to the one-off tool. A move with neither dice nor spaces opens asking for the roll.

    `players` are the cars to offer, which default to those that the event names.
    """
    parts: dict[str, Any] = {"house": house or e.House(), "cars": players}
    if isinstance(event, e.GatorMove):
        parts |= {"way": "move", "gator": GatorDraft(event.hits), "holder": token}
    else:
        parts |= {"driver": event.player, "move": MoveDraft.of(event)}
    tool = "gator" if isinstance(event, e.GatorMove) else "move"
    screen.go(JOYRIDE.page, tool=tool, draft=drafts.encode(parts))
