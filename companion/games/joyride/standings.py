"""What the statistics keep of a finished game."""

from companion.core.replay import Replay
from companion.core.standing import Choice, Column, Record, Standing, Sum, Tally
from companion.core.text import Plural, Text
from companion.games.joyride import samples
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
        figures = {
            "best": max((route.travelled for route in routes), default=None),
            "comeback": max(behind, default=0) if won else 0,
            "car": state.cars[player].title,
            "token_rounds": None if held is None else held[player],
            "gum_lost": sum(route.lost_to_gum for route in routes) if routes else None,
        }
        rows.append(Standing(player, won, 1 if won else 2, figures=figures))
    return rows


TALLY: Tally[Replay[Race]] = Tally(
    standings,
    cars=True,
    ranked=False,  # The race ends with its winner, so no other place is known.
    records=(
        Record("best", Text("Longest move"), lambda n: Plural("{n} space", "{n} spaces", n)),
        Record(
            "token_rounds",
            Text("Most rounds with the token"),
            lambda n: Plural("{n} round", "{n} rounds", n),
        ),
        Record(
            "comeback",
            Text("Biggest comeback"),
            lambda n: Plural("{n} checkpoint", "{n} checkpoints", n),
        ),
    ),
    sums=(
        Sum("token_rounds", Text("Rounds holding the token")),
        Sum("gum_lost", Text("Spaces lost to gum")),
    ),
    choices=(Choice("car", Text("Wins by car")),),
    columns=(
        Column("car", "Car", text=True),
        Column("best", "Longest move"),
        Column("token_rounds", "Rounds with the token"),
        Column("gum_lost", "Spaces lost to gum"),
    ),
    sample=samples.play,
)
