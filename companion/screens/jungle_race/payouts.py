"""What the latest stage paid: each player's cards, medals and coins, in order of standing."""

from companion.core.replay import Why, why
from companion.core.words import count
from companion.games.jungle_race import coins, report, scoring
from companion.games.jungle_race.stages import Scored
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import boards, pieces
from companion.screens.kit.markup import Child, Html, div, span, tag
from companion.screens.kit.sitting import Sitting
from companion.table.saved import Saved


def view(sitting: Sitting[Race], latest: Scored) -> Html:
    race, stage = sitting.state, latest.stage
    purses = coins.pay(race.totals)
    swaps = coins.swaps(latest.before.totals, race.totals) if _unpaid(sitting.saved, latest) else {}
    rows = []
    for player, rank in report.ranks(race).items():
        won, purse = stage.medals.get(player), purses[player]
        hand = (
            stage.track and player in stage.hands and pieces.hand(stage.track, stage.hands[player])
        )
        owed = purse.owed > 0 and span("jr-owed", f"owed {purse.owed}")
        rows.append(
            boards.standing(
                race,
                sitting.cast,
                player,
                rank,
                span("jr-won", won is not None and [" takes ", tag("b", "", won)]),
                div("jr-hand", hand or boards.lane(sitting.cast, player)),
                _swap(swaps.get(player)),
                span("jr-purse", _pile("Then has" if swaps else "Has", purse.held), owed),
            )
        )
    label = f"Stage {latest.number}, and the standings in medals"
    return tag("ol", f"jr-standings jr-payouts jr-of-{min(len(rows), 7)}", rows, aria_label=label)


def reasons(race: Race, latest: Scored) -> list[Why]:
    stage = latest.stage
    sums = [
        why(f"{player}: {scoring.spelled_out(stage.track, hand)}", "JR-9")
        for player, hand in stage.hands.items()
        if stage.track
    ]
    miscounts = [
        why(f"{player}: {by:+} for a miscount since.", "JR-18")
        for player, total in race.totals.items()
        if (by := total - latest.after.totals.get(player, 0))
    ]
    short = [
        why(
            f"The bank cannot pay exactly, so {player} is owed {count(purse.owed, 'medal')}. "
            "The total here is what counts.",
            "JR-17",
        )
        for player, purse in coins.pay(race.totals).items()
        if purse.owed
    ]
    change = why("Hand coins back before anyone takes theirs: the bank may need them.", "JR-17")
    return [*sums, *miscounts, scoring.WORTH, change, *short]


def _unpaid(saved: Saved[Race], latest: Scored) -> bool:
    """Whether the stage's coins are the latest to have been asked for.

    A correction, a miscount, an undo and a redo each say what to do with the coins as they happen.
    To show the stage's own instructions again after one would ask for coins that have gone.
    """
    if any(
        step.state.totals != saved.state.totals for step in saved.replay.steps[latest.index + 1 :]
    ):
        return False
    done, number = saved.log.done, saved.log.length
    while done and done.number == number:
        # A new date or house rule changes no entry.
        if done.action.events or done.old_events or done.action.starters:
            if done.action.kind != "record":
                return False
            if done.action.start <= latest.index:
                return True
        done, number = done.below, number - 1
    return False


def _swap(swap: coins.Swap | None) -> Html:
    moves = swap is not None and [
        _pile("Hand back", swap.hand_back, "back"),
        _pile("Take", swap.take),
    ]
    return div("jr-swap", moves)


def _pile(label: str, values: list[int], classes: str = "") -> Child:
    return bool(values) and span(f"jr-move {classes}", span("jr-verb", label), pieces.coins(values))
