"""Games to measure with: long histories, and games stopped just before the tap to be timed."""

from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from random import Random
from typing import Any

import msgspec

from companion.core.events import Event
from companion.formats import game_file
from companion.games.joyride import events as joy
from companion.games.joyride.game import JOYRIDE
from companion.games.jungle_race import events as jungle
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.scoring import CARDS_PER_PILOT, HAND_SIZE
from companion.games.jungle_race.track import PILOTS, Pilot
from companion.history import samples
from companion.saves.devices import Viewer
from companion.saves.saved import Saved
from companion.saves.saves import Saves

PLAYERS = ("Ana", "Ben", "Cy", "Dee")
STAGES, ROUNDS = 3, 10
CARDS_A_STAGE = HAND_SIZE * len(PLAYERS)


def backup(games: int) -> bytes:
    """Finished games of both kinds, a dozen to a week."""
    dozens = [file for seed in range(8) for file in samples.game_files(datetime.now(UTC), seed)]
    files = []
    for number, file in enumerate(islice(cycle(dozens), games)):
        ended = datetime.now(UTC) - timedelta(days=1, hours=14 * number)
        times = {"started_at": ended - timedelta(minutes=30), "finished_at": ended}
        stamps = {name: f"{moment:%Y-%m-%dT%H:%M:%SZ}" for name, moment in times.items()}
        files.append({**file, **stamps, "id": f"game-{number}"})
    return msgspec.json.encode({"format": game_file.FORMAT, "games": files})


def cards(number: int, seed: int = 0) -> list[Pilot]:
    """Cards that a real deck could hold, a stage at a time."""
    shuffler = Random(seed)
    dealt: list[Pilot] = []
    while len(dealt) < number:
        dealt += shuffler.sample(PILOTS * CARDS_PER_PILOT, CARDS_A_STAGE)
    return dealt[:number]


def jungle_race(saves: Saves, stages: int, played: int) -> str:
    """A game with some stages followed live, and each card saved as a tap saves it."""
    game_id = saves.start(JUNGLE_RACE, PLAYERS, jungle.Setup(stages=stages, track=PILOTS))
    game = saves.open(game_id)
    for pilot in cards(played * CARDS_A_STAGE):
        game = _record(saves, game, jungle.Play(game.state.to_play, pilot))
    return game_id


def joyride(saves: Saves, rounds: int) -> str:
    """A race after some rounds of a move and an end of turn each."""
    game_id = saves.start(JOYRIDE, PLAYERS, joy.Setup())
    game = saves.open(game_id)
    for _ in range(rounds * len(PLAYERS)):
        player = game.state.to_play
        dice = (2,) * game.state.cars[player].gear
        game = _record(saves, game, joy.Move(player, "roll", dice))
        game = _record(saves, game, joy.EndTurn(player))
    return game_id


def _record(saves: Saves, game: Saved[Any], event: Event) -> Saved[Any]:
    return saves.record(Viewer(game.row.id, "benchmark", game.row.revision), event)
