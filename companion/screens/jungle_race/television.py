"""The TV: the table as it stands, down to a stage half entered and the coins to take."""

from collections.abc import Mapping

from companion.games.jungle_race import report, scoring, stages
from companion.games.jungle_race.state import Race
from companion.screens.jungle_race import bank, boards, counting, payouts, pieces, ways
from companion.screens.jungle_race.entry import StageEntry
from companion.screens.jungle_race.medals import MedalsEntry
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.sitting import Sitting


def view(sitting: Sitting[Race]) -> Html:
    race, cast, due = sitting.state, sitting.cast, bank.due(sitting)
    swaps = bank.errands(due, cast) if due and due.after else None
    if race.finished:
        pay = due is not None and bank.errands(due, cast, f"Coins for stage {len(race.stages)}")
        return join(boards.board(race, cast), swaps or pay)
    way = ways.chosen(sitting)
    if way is None:
        latest = stages.scored(sitting.saved.replay)[-1]
        rows = payouts.view(sitting, latest)
        return join(swaps, _board(boards.track(race, "low"), boards.whose_go(race, cast), rows))
    return join(swaps, _being_entered(sitting, way) or boards.board(race, cast))


def _being_entered(sitting: Sitting[Race], way: str) -> Child:
    race, followed = sitting.state, counting.followed(sitting.state.live)
    common = sitting.screen, sitting, sitting.cast, race.stage, race.playing
    known = {player: race.live.known(player) for player in race.playing}
    hands = StageEntry(*common, known, None, followed)
    placed, order = hands.order.placed, hands.order.whole
    so_far: dict[str, tuple[int, Child]] = {}
    if way == "medals":
        given = MedalsEntry(*common, {}, None, followed).given
        so_far = {player: (won, None) for player, won in given.items()}
    elif way != "score" or not placed:
        return None
    elif order:
        so_far = {
            player: (scoring.medals(order, count.cards), pieces.hand(order, count.cards))
            for player, count in hands.counts.items()
            if count.cards or count.begun
        }
    track = pieces.track(placed or None, "low", placing=bool(placed) and not order)
    return _board(track, f"Counting stage {race.stage}", _counted(sitting, so_far))


def _counted(sitting: Sitting[Race], so_far: Mapping[str, tuple[int, Child]]) -> Html:
    race, cast, rows = sitting.state, sitting.cast, []
    for player, rank in report.ranks(race).items():
        won, cards = so_far.get(player, (None, None))
        middle = div("jr-lane", cards) if cards else boards.lane(cast, player)
        worth = won is not None and span("jr-worth", f"+{won}")
        rows.append(boards.standing(race, cast, player, rank, middle, span("jr-so-far", worth)))
    label = "Standings, and this stage's medals so far"
    return tag("ol", f"jr-standings jr-of-{len(rows)}", rows, aria_label=label)


def _board(track: Html, headline: Child, rows: Html) -> Html:
    return div("jr jr-board", track, tag("h2", "jr-ask", headline), rows)
