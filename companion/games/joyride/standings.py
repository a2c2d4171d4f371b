"""What the statistics keep of a finished game."""

from companion.core.replay import Replay
from companion.core.standing import Standing, Tally
from companion.games.joyride.report import moves, token_rounds
from companion.games.joyride.state import Race


def standings(replay: Replay[Race]) -> list[Standing]:
    state = replay.state
    logged = moves(replay)
    held = token_rounds(replay)
    # Lines are compared at the ends of rounds, when everyone has had as many turns.
    round_ends = [before for _, _, before, after in replay.entries() if after.round != before.round]
    rows = []
    for player in state.seats:
        routes = [route for _, move, route in logged if move.player == player]
        behind = [max(map(s.lines_crossed, s.seats)) - s.lines_crossed(player) for s in round_ends]
        won = player in state.winners
        rows.append(
            Standing(
                player,
                won,
                rank=1 if won else 2,  # The race ends with its winner, so no other place is known.
                best=max((route.travelled for route in routes), default=None),
                comeback=max(behind, default=0) if won else 0,
                car=state.cars[player].title,
                token_rounds=None if held is None else held[player],
                gum_lost=sum(route.lost_to_gum for route in routes) if routes else None,
            )
        )
    return rows


TALLY: Tally[Replay[Race]] = Tally(standings)
