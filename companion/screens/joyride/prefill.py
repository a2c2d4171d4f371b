"""Opening the ordinary pads with an entry already filled in."""

from typing import Any

from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride.gator_pad import GatorDraft
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.joyride.notes import GATOR_MOVE
from companion.screens.kit import drafts
from companion.screens.kit.screen import Screen
from companion.screens.kit.sitting import Sitting


def overrule(sitting: Sitting[Race], event: e.Move | e.GatorMove, scene: str) -> None:
    """Go from a scene to the pad of this race. Nothing is kept until the table saves it there."""
    if isinstance(event, e.GatorMove):
        draft = drafts.encode({GATOR_MOVE: GatorDraft(event.hits)})
        sitting.to(panel=GATOR_MOVE, draft=draft, scene=scene)
    else:
        seat = sitting.state.seats.index(event.player)
        draft = drafts.encode({f"{event.step}:{seat}": MoveDraft.of(event)})
        sitting.to(panel=event.step, who=seat, step=event.step, draft=draft, scene=scene)


def one_off(
    screen: Screen,
    event: e.Move | e.GatorMove,
    house: e.House | None = None,
    *,
    players: tuple[str, ...] = (),
    token: str | None = None,
    back: str | None = None,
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
    screen.go(JOYRIDE.page, tool=tool, draft=drafts.encode(parts), back=back)
