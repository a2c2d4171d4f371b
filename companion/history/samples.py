"""Sample games, made by playing the rules with seeded dice and shuffles."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from random import Random
from typing import Any

import msgspec

from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.words import stamp
from companion.formats import game_file
from companion.games.joyride import effects as fx
from companion.games.joyride import events as joy
from companion.games.joyride import state as joy_state
from companion.games.joyride.cars import SAFARI
from companion.games.joyride.game import JOYRIDE
from companion.games.jungle_race import events as jungle
from companion.games.jungle_race import state as jungle_state
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.scoring import CARDS_PER_PILOT, HAND_SIZE
from companion.games.jungle_race.track import PILOTS
from companion.history import listing
from companion.store import history, settings
from companion.table.table import Table
from companion.transfer import transfer

# Unlikely as real names, so that a sample seldom shares an entry with someone at the table.
_NAMES = ("Mango", "Pepper", "Ziggy", "Fennel", "Cocoa")
_CARS = (SAFARI, "Hot Rod", "Dune Buggy", "Ice Cream Van")
_EVENINGS = 4
_GAMES_AN_EVENING = 3
_SPACES_BETWEEN_LINES = 7


def add(table: Table) -> None:
    """Some weekly game nights, the last of which has just ended."""
    if not listing.counts(table).samples:
        backup = {"format": game_file.FORMAT, "games": game_files(datetime.now(UTC))}
        transfer.import_file(table, msgspec.json.encode(backup), sample=True)


def remove(table: Table) -> None:
    with table.database.writing() as db:
        history.remove_samples(db)
        settings.touch(db)


def game_files(until: datetime, seed: int = 7) -> list[dict[str, Any]]:
    dice = Random(seed)
    files = []
    for number in range(_EVENINGS * _GAMES_AN_EVENING):
        weeks, earlier = divmod(number, _GAMES_AN_EVENING)
        ended = until - timedelta(weeks=weeks, minutes=45 * earlier)
        began = ended - timedelta(minutes=dice.randint(20, 40))
        names = tuple(dice.sample(_NAMES, dice.randint(3, 4)))
        replay: Replay[Any] = _joyride(dice, names) if number % 2 else _jungle_race(dice, names)
        about = game_file.About(f"sample-{number + 1}", stamp(began), stamp(ended), "Kitchen table")
        setup, events = msgspec.to_builtins((replay.setup, replay.events))
        files.append(game_file.to_json(about, replay.game.key, names, setup, events))
    return files


def _jungle_race(dice: Random, names: tuple[str, ...]) -> Replay[jungle_state.Race]:
    replay = JUNGLE_RACE.begin(names, jungle.Setup(track=tuple(dice.sample(PILOTS, len(PILOTS)))))
    while not replay.state.finished:
        deck = dice.sample(PILOTS * CARDS_PER_PILOT, HAND_SIZE * len(names))
        hands = {name: deck[seat :: len(names)] for seat, name in enumerate(names)}
        stage = replay.state.stage
        while (race := replay.state).stage == stage:
            event: Event
            if (player := race.to_play) is None:
                player = race.to_reveal[0]
                event = jungle.Reveal(player, dict(Counter(hands[player])))
            elif len(hands[player]) <= 4 and dice.random() < 0.4:
                event = jungle.Pass(player)
            else:
                event = jungle.Play(player, hands[player].pop())
            replay = replay.then([event])
    return replay


def _joyride(dice: Random, names: tuple[str, ...]) -> Replay[joy_state.Race]:
    cars = dict(zip(names, dice.sample(_CARS, len(names)), strict=True))
    replay = JOYRIDE.begin(names, joy.Setup(cars, beetle_gator=True))
    while (player := (race := replay.state).to_play) is not None:
        replay = replay.then(
            [_gator_turn(dice, names) if race.gator_due else _next(dice, race, player)]
        )
    return replay


def _gator_turn(dice: Random, names: tuple[str, ...]) -> Event:
    target = dice.choice(names)
    moves = [joy.GatorMove(hits) for hits in ((), (fx.HitRear(target),), (fx.HitSide(target),))]
    return dice.choice([joy.GatorAttack(target), *moves])


def _next(dice: Random, race: joy_state.Race, player: str) -> Event:
    """Shift, roll, cross any lines that the roll has reached, and pass play on."""
    car, turn = race.cars[player], race.turn(player)
    if not turn.moves:
        if not turn.shifted and (car.gear < 3 or dice.random() < 0.5):
            return joy.Shift(player, car.gear + (1 if car.gear < dice.randint(3, 5) else -1))
        roll = tuple(dice.randint(1, 3) for _ in range(car.gear))
        gum = (fx.GumTrap(after=dice.randrange(sum(roll))),) if dice.random() < 0.25 else ()
        return joy.Move(player, "roll", roll, effects=gum)
    if car.distance >= (race.lines_crossed(player) + 1) * _SPACES_BETWEEN_LINES:
        return joy.Checkpoint(player)
    return joy.EndTurn(player)
