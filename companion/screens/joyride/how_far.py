"""How far?: the distance of a move, from its roll and what it met."""

from msgspec.structs import replace

from companion.games.joyride import events as e
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.joyride.move_view import strip
from companion.screens.kit.drafts import encode

__all__ = ["address", "strip"]


def address(move: e.Move | None, house: e.House, *, unsure: bool = False) -> dict[str, str]:
    """Opens the tool filled in. If `unsure`, it gives no distance until the table has checked."""
    draft = replace(MoveDraft.of(move), unsure=unsure) if move else MoveDraft()
    return {"tool": "move", "draft": encode({"house": house, "move": draft})}
