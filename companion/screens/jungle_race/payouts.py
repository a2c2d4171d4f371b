"""What the latest stage paid: each player's cards, medals and coins, in order of standing."""

from companion.core.replay import Why, why
from companion.core.words import count
from companion.games.jungle_race import coins, report, scoring
from companion.games.jungle_race.stages import Scored
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import bank, boards, forgotten, pieces
from companion.screens.kit.markup import Html, div, span, tag
from companion.screens.kit.sitting import Sitting

_MEDALS = (tag("small", "", "medals"), tag("small", "", "medal"))


def view(sitting: Sitting[Race], latest: Scored) -> Html:
    race, stage = sitting.state, latest.stage
    purses = coins.pay(race.totals)
    due, blank = bank.due(sitting), forgotten.in_stage(sitting.saved, latest)
    swaps = due.swaps if due and not due.after else {}
    rows = []
    for player, rank in report.ranks(race).items():
        won, purse = stage.medals.get(player), purses[player]
        hand = (
            stage.track and player in stage.hands and pieces.hand(stage.track, stage.hands[player])
        )
        takes = won is not None and [" takes ", tag("b", "", won), " ", _MEDALS[won == 1]]
        owed = purse.owed > 0 and span("jr-owed", f"owed {purse.owed}")
        rows.append(
            boards.standing(
                race,
                sitting.cast,
                player,
                rank,
                span("jr-won", " not counted" if player in blank else takes),
                div("jr-hand", hand or boards.lane(sitting.cast, player)),
                bank.swap(swaps.get(player)),
                span("jr-purse", bank.pile("ends with" if due else "has", purse.held), owed),
            )
        )
    label = f"Stage {latest.number}, and the standings in medals"
    classes = f"jr-standings jr-payouts jr-of-{min(len(rows), 7)}"
    key = f"coins-{due.number}" if due and swaps else None
    return tag("ol", classes, rows, aria_label=label, data_coins=key)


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
