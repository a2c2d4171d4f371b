"""What Jungle Race brings to the rules desk: the way into its calculator, and a score drawn."""

from companion.rulebook.examples import House
from companion.rulebook.worked import Worked
from companion.screens.jungle_race import hand_pad, pieces
from companion.screens.jungle_race.counting import Draft
from companion.screens.jungle_race.order import finish_part
from companion.screens.kit.drafts import encode
from companion.screens.kit.game_page import Shortcut
from companion.screens.kit.markup import Child, div


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    address = {"tool": "score"}
    if isinstance(wanted, Worked) and wanted.known:
        hand = Draft(wanted.known["hand"], followed=0)
        address["draft"] = encode({finish_part(1): wanted.known["order"], "1:hand:0": hand})
    return Shortcut("🧮", "Score a stage", address)


def working(worked: Worked) -> Child:
    """Only the places that were given are drawn: the others make no difference."""
    order, hand = worked.known["order"], worked.known["hand"]
    if not worked.known["named"]:
        return None
    track = worked.known["leaders"] and pieces.track(worked.known["leaders"], "low")
    return div("jr jr-picture", track or None, hand_pad.earnings(order, hand))
