"""A sample game, played card by card from a seeded shuffle."""

from collections import Counter
from random import Random

from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.standing import Begin
from companion.games.jungle_race import events as e
from companion.games.jungle_race.scoring import CARDS_PER_PILOT, HAND_SIZE
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS


def play(begin: Begin[Replay[Race]], dice: Random, names: tuple[str, ...]) -> Replay[Race]:
    replay = begin(names, e.Setup(track=tuple(dice.sample(PILOTS, len(PILOTS)))))
    while not replay.state.finished:
        deck = dice.sample(PILOTS * CARDS_PER_PILOT, HAND_SIZE * len(names))
        hands = {name: deck[seat :: len(names)] for seat, name in enumerate(names)}
        stage = replay.state.stage
        while (race := replay.state).stage == stage:
            event: Event
            if (player := race.to_play) is None:
                player = race.to_reveal[0]
                event = e.Reveal(player, dict(Counter(hands[player])))
            elif len(hands[player]) <= 4 and dice.random() < 0.4:
                event = e.Pass(player)
            else:
                event = e.Play(player, hands[player].pop())
            replay = replay.then([event])
    return replay
