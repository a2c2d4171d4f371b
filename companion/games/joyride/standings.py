"""What the statistics keep of a finished game, and a sample race to show them with."""

from random import Random

from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.standing import Begin, Choice, Column, Record, Standing, Sum, Tally
from companion.core.text import Plural, Text
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.cars import SAFARI
from companion.games.joyride.report import moves, token_rounds
from companion.games.joyride.state import Race

_CARS = (SAFARI, "Hot Rod", "Dune Buggy", "Ice Cream Van")
_SPACES_BETWEEN_LINES = 7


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


def _sample(begin: Begin[Replay[Race]], dice: Random, names: tuple[str, ...]) -> Replay[Race]:
    cars = dict(zip(names, dice.sample(_CARS, len(names)), strict=True))
    replay = begin(names, e.Setup(cars, beetle_gator=True))
    while (player := (race := replay.state).to_play) is not None:
        replay = replay.then(
            [_gator_turn(dice, names) if race.gator_due else _next(dice, race, player)]
        )
    return replay


def _gator_turn(dice: Random, names: tuple[str, ...]) -> Event:
    target = dice.choice(names)
    moves = [e.GatorMove(hits) for hits in ((), (fx.HitRear(target),), (fx.HitSide(target),))]
    return dice.choice([e.GatorAttack(target), *moves])


def _next(dice: Random, race: Race, player: str) -> Event:
    """Shift, roll, cross any lines that the roll has reached, and pass play on."""
    car, turn = race.cars[player], race.turn(player)
    if not turn.moves:
        if not turn.shifted and (car.gear < 3 or dice.random() < 0.5):
            return e.Shift(player, car.gear + (1 if car.gear < dice.randint(3, 5) else -1))
        roll = tuple(dice.randint(1, 3) for _ in range(car.gear))
        gum = (fx.GumTrap(after=dice.randrange(sum(roll))),) if dice.random() < 0.25 else ()
        return e.Move(player, "roll", roll, effects=gum)
    if car.distance >= (race.lines_crossed(player) + 1) * _SPACES_BETWEEN_LINES:
        return e.Checkpoint(player)
    return e.EndTurn(player)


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
        Column("car", "car", "Car", text=True),
        Column("best", "longest_move", "Longest move"),
        Column("token_rounds", "rounds_with_the_token", "Rounds with the token"),
        Column("gum_lost", "spaces_lost_to_gum", "Spaces lost to gum"),
    ),
    sample=_sample,
)
