"""What Jungle Race brings to the rules desk: the way into its calculator, and a score drawn."""

from companion.core.words import ordinal
from companion.games.jungle_race.track import Pilot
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
        order, given = wanted.known["order"], _given(wanted)
        guessed = [pilot for pilot in order if pilot not in given], order
        address["draft"] = encode({finish_part(1): order, "1:hand:0": hand, "guessed": guessed})
    return Shortcut("🧮", "Score a stage", address)


def working(worked: Worked) -> Child:
    """Only the places that were given are drawn: the others make no difference."""
    order, hand = worked.known["order"], worked.known["hand"]
    if not worked.known["named"]:
        return None
    given = _given(worked)
    track = any(given) and pieces.track(given, "low")
    return div("jr jr-picture", track, hand_pad.earnings(order, hand))


def _given(worked: Worked) -> tuple[Pilot | None, ...]:
    """The order, with a gap wherever the question left a place open."""
    order, read = worked.known["order"], ", ".join(worked.read)
    leaders = worked.known.get("leaders", order)
    return tuple(
        pilot if pilot in leaders or f"{pilot.title()} {ordinal(place)}" in read else None
        for place, pilot in enumerate(order, 1)
    )
