"""Sample games, made by playing the rules with seeded dice and shuffles."""

from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from random import Random
from typing import Any

import msgspec

from companion.core.words import stamp
from companion.formats import game_file
from companion.games.registry import GAMES
from companion.history import listing
from companion.saves.saves import Saves
from companion.store import history, settings
from companion.transfer import importing

# Unlikely as real names, so that a sample seldom shares an entry with someone at the table.
_NAMES = ("Mango", "Pepper", "Ziggy", "Fennel", "Cocoa")
_EVENINGS = 4
_GAMES_AN_EVENING = 3


def add(saves: Saves) -> None:
    """Some weekly game nights, the last of which has just ended."""
    if not listing.counts(saves).samples:
        backup = {"format": game_file.FORMAT, "games": game_files(datetime.now(UTC))}
        importing.import_file(saves, msgspec.json.encode(backup), sample=True)


def remove(saves: Saves) -> None:
    with saves.writing() as db:
        history.remove_samples(db)
        settings.touch(db)


def game_files(until: datetime, seed: int = 7) -> list[dict[str, Any]]:
    dice = Random(seed)
    sampled = [(game, game.tally.sample) for game in GAMES.values() if game.tally.sample]
    files = []
    for number, (game, play) in enumerate(islice(cycle(sampled), _EVENINGS * _GAMES_AN_EVENING)):
        weeks, earlier = divmod(number, _GAMES_AN_EVENING)
        ended = until - timedelta(weeks=weeks, minutes=45 * earlier)
        began = ended - timedelta(minutes=dice.randint(20, 40))
        names = tuple(dice.sample(_NAMES, dice.randint(3, 4)))
        replay = play(game.begin, dice, names)
        about = game_file.About(f"sample-{number + 1}", stamp(began), stamp(ended), "Kitchen table")
        setup, events = msgspec.to_builtins((replay.setup, replay.events))
        files.append(game_file.to_json(about, game.key, names, setup, events))
    return files
