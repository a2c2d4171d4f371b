"""The coins that the table has to move now: read from the log, so every device shows the same."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.jungle_race import coins
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import pieces
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, div, emoji, span, tag
from companion.screens.kit.sitting import Sitting
from companion.table import earlier

_ARROW = emoji("➜", "jr-arrow")
_BANK = span("jr-bank", emoji("🏦"), span("jr-verb", "bank"))
_AFTER = {"record": "miscount", "correct": "correction", "undo": "undo", "redo": "redo"}


@dataclass(frozen=True)
class Due:
    """One instruction a player, for the latest action that changed anyone's medals."""

    number: int
    swaps: Mapping[str, coins.Swap]
    after: str | None
    """What there is to put right, or None for the pay of a stage just scored."""


def due(sitting: Sitting[Race]) -> Due | None:
    """Each instruction takes the earlier ones as followed, so only the latest is ever shown."""
    race, entered = sitting.state, False
    for change in earlier.changes(sitting.screen.table, sitting.saved):
        before, kind = change.before, change.action.kind
        if [n for n in before.totals.values() if n] != [n for n in race.totals.values() if n] or (
            before.totals.keys() == race.totals.keys() and before.totals != race.totals
        ):
            pay = kind == "record" and before.stage < race.stage
            # Someone whose name was put right since then holds the same coins.
            names = dict(zip(race.totals, _namesakes(race, sitting.state), strict=True))
            swaps = coins.swaps(before.totals, race.totals)
            swaps = {names.get(player, player): swap for player, swap in swaps.items()}
            found = Due(change.number, swaps, None if pay else _AFTER[kind])
            return found if swaps and (pay or not entered) else None
        if before.live.turns != race.live.turns:
            return None
        race, entered = before, entered or kind == "record"
    return None


def _namesakes(then: Race, now: Race) -> list[str]:
    new = (player for player in now.totals if player not in then.totals)
    return [player if player in now.totals else next(new, player) for player in then.totals]


def swap(moves: coins.Swap | None) -> Html:
    """Read along its arrows: these coins go into the bank, and those come out."""
    if moves is None:
        return div("jr-swap")
    return div(
        "jr-swap",
        bool(moves.hand_back) and [pile("give", moves.hand_back, "back"), _ARROW],
        _BANK,
        bool(moves.take) and [_ARROW, pile("get", moves.take)],
    )


def pile(verb: str, values: list[int], classes: str = "") -> Child:
    return bool(values) and span(f"jr-move {classes}", span("jr-verb", verb), pieces.coins(values))


def errands(owing: Due, cast: Cast, title: str | None = None) -> Html:
    rows = [tag("li", "jr-errand", cast(name), swap(moves)) for name, moves in owing.swaps.items()]
    return tag(
        "section",
        "jr jr-to-do",
        tag("h2", "", title or f"Swap these coins, after the {owing.after}"),
        tag("ul", "", rows),
        data_coins=f"coins-{owing.number}",
    )
