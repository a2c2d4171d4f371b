"""A sample race, played turn by turn with seeded dice."""

from random import Random

from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.standing import Begin
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.cars import SAFARI
from companion.games.joyride.state import Race

_CARS = (SAFARI, "Hot Rod", "Dune Buggy", "Ice Cream Van")
_SPACES_BETWEEN_LINES = 7


def play(begin: Begin[Replay[Race]], dice: Random, names: tuple[str, ...]) -> Replay[Race]:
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
