"""A small game for the lessons and the rules desk to draw, played by the real rules."""

from collections.abc import Sequence

from companion.core.replay import Replay
from companion.games.jungle_race import events as e
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import Pilot, Track

PLAYERS = ("Ana", "Ben", "Cy")
TRACK: Track = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")
HAND: tuple[Pilot, ...] = ("turtle", "turtle", "gorilla", "gorilla", "gorilla", "rabbit", "rabbit")
_MEDALS = ((12, 7, 9), (8, 11, 6), (10, 9, 7))
_HOUSE = e.House()


def half_played() -> Replay[Race]:
    """Two rounds in, with the first player to play."""
    theirs: tuple[Pilot, ...] = ("elephant", "rabbit", "elephant", "giraffe")
    cards = (HAND[0], *theirs[:2], HAND[1], *theirs[2:])
    start: Track = ("gorilla", "giraffe", "rabbit", "turtle", "elephant")
    turns = [e.Play(player, pilot) for player, pilot in zip(PLAYERS * 2, cards, strict=True)]
    return JUNGLE_RACE.begin(PLAYERS, e.Setup(track=start)).then(turns)


def whole_game(house: e.House = _HOUSE, medals: Sequence[Sequence[int]] = _MEDALS) -> Replay[Race]:
    scores = [e.ScoreMedals(dict(zip(PLAYERS, stage, strict=True)), TRACK) for stage in medals]
    return JUNGLE_RACE.begin(PLAYERS, e.Setup(house=house)).then(scores)
