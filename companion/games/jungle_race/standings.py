"""What the statistics keep of a finished game."""

from companion.core.replay import Replay
from companion.core.standing import Standing, Tally
from companion.games.jungle_race.report import ranks
from companion.games.jungle_race.state import Race


def standings(replay: Replay[Race]) -> list[Standing]:
    state = replay.state
    stage_ends = [a.totals for _, _, b, a in replay.entries() if len(a.stages) > len(b.stages)]
    rows = []
    for player, rank in ranks(state).items():
        medals = [stage.medals[player] for stage in state.stages if player in stage.medals]
        behind = [max(totals.values()) - totals.get(player, 0) for totals in stage_ends[:-1]]
        won = player in state.winners
        rows.append(
            Standing(
                player,
                won,
                rank,
                whole=len(medals) == len(state.stages),
                score=state.totals[player],
                best=max(medals, default=None),
                comeback=max(behind, default=0) if won else 0,
                stages=len(medals),
                stage_medals=sum(medals),
            )
        )
    return rows


TALLY: Tally[Replay[Race]] = Tally(standings)
