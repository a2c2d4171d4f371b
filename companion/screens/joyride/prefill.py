"""Opening the ordinary pads with an entry already filled in."""

from typing import Any

from msgspec.structs import replace

from companion.games.joyride import events as e
from companion.games.joyride import turns
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride.gator_pad import GatorDraft
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.joyride.notes import GATOR_MOVE
from companion.screens.kit import drafts
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting


def in_race(sitting: Sitting[Race], event: e.Move | e.GatorMove) -> None:
    """Go to the pad of this race. Nothing is logged until the table saves it there."""
    if isinstance(event, e.GatorMove):
        sitting.put(GATOR_MOVE, GatorDraft(event.hits, round=turns.round_for(sitting.state, None)))
        sitting.to(panel=GATOR_MOVE)
    else:
        seat = sitting.state.seats.index(event.player)
        draft = replace(MoveDraft.of(event), round=turns.round_for(sitting.state, event.player))
        sitting.put(f"{event.step}:{seat}", draft)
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

    `players` are the cars to offer. Without them they are Red, Blue, Green and Gold.
    """
    parts: dict[str, Any] = {"house": house or e.House(), "cars": players}
    if isinstance(event, e.GatorMove):
        parts |= {"way": "move", "gator": GatorDraft(event.hits), "holder": token}
    else:
        parts |= {"driver": event.player, "move": MoveDraft.of(event)}
    tool = "gator" if isinstance(event, e.GatorMove) else "move"
    screen.go(JOYRIDE.page, tool=tool, draft=drafts.encode(parts))
