"""What Joyride brings to the rules desk: the way into its resolvers, and a worked move drawn."""

from msgspec.structs import replace

from companion.games.joyride import events as e
from companion.rulebook.examples import House, own_rules
from companion.rulebook.worked import Worked
from companion.screens.joyride import move_view
from companion.screens.joyride.move_pad import MoveDraft
from companion.screens.kit.drafts import encode
from companion.screens.kit.game_page import Shortcut
from companion.screens.kit.markup import Child, div


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    parts: dict[str, object] = {"house": own_rules(house, e.House)}
    if wanted == "gator":
        return Shortcut(
            "🐊", "Work out a Beetle-Gator turn", {"tool": "gator", "draft": encode(parts)}
        )
    if isinstance(wanted, Worked):
        draft = MoveDraft.of(wanted.known["move"])
        parts["move"] = replace(draft, unsure=wanted.amount is None and draft.rolled is not None)
    return Shortcut("📏", "Work out a move", {"tool": "move", "draft": encode(parts)})


def working(worked: Worked) -> Child:
    return div("joy", move_view.strip(worked.known["route"]))
