"""What the statistics keep of a finished game, and sample games to show them on."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from companion.core.events import Event
from companion.core.replay import Replay
from companion.core.standing import (
    SCORE,
    Average,
    Begin,
    Breakdown,
    Cell,
    Column,
    Record,
    Standing,
    Tally,
)
from companion.core.text import Plural, Text
from companion.games.jungle_race import events as e
from companion.games.jungle_race.report import ranks
from companion.games.jungle_race.scoring import CARDS_PER_PILOT, HAND_SIZE, MEDALS
from companion.games.jungle_race.state import Race, scored
from companion.games.jungle_race.track import PILOTS


def standings(replay: Replay[Race]) -> list[Standing]:
    state = replay.state
    stage_ends = [each.after.totals for each in scored(replay)]
    rows = []
    for player, rank in ranks(state).items():
        medals = [stage.medals[player] for stage in state.stages if player in stage.medals]
        behind = [max(totals.values()) - totals.get(player, 0) for totals in stage_ends[:-1]]
        won, whole = player in state.winners, len(medals) == len(state.stages)
        figures = {
            "best": max(medals, default=None),
            "comeback": max(behind, default=0) if won else 0,
            "stages": len(medals),
            "stage_medals": sum(medals),
        }
        rows.append(Standing(player, won, rank, whole, state.totals[player], figures))
    return rows


def _stage_rows(replay: Replay[Race]) -> Iterator[tuple[Cell, ...]]:
    """Only podium cards are listed, as the others need not have been entered (JR-9)."""
    for number, stage in enumerate(replay.state.stages, 1):
        track = stage.track
        pilots = [track[place].title() if track else None for place in range(len(PILOTS))]
        for player, medals in stage.medals.items():
            hand = stage.hands.get(player)
            cards = [
                hand.get(track[place], 0) if track and hand is not None else None
                for place in range(len(MEDALS))
            ]
            yield number, player, medals, player == stage.starter, *cards, *pilots


_PLACES = ("1st", "2nd", "3rd", "4th", "5th")
_STAGE_HEADINGS = (
    *("Stage", "Player", "Medals", "Went first"),
    *(f"Cards of the {place}" for place in _PLACES[: len(MEDALS)]),
    *(f"{place} pilot" for place in _PLACES),
)


def in_medals(number: int) -> Text:
    return Plural("{n} medal", "{n} medals", number)


def _sample(begin: Begin[Replay[Race]], dice: Random, names: tuple[str, ...]) -> Replay[Race]:
    """Played card by card from a seeded shuffle."""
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


TALLY: Tally[Replay[Race]] = Tally(
    standings,
    score=in_medals,
    records=(
        Record("best", Text("Best stage"), in_medals),
        Record(SCORE, Text("Best game"), in_medals),
        Record("comeback", Text("Biggest comeback"), in_medals),
    ),
    averages=(Average("stage_medals", "stages", Text("Medals per stage")),),
    columns=(
        Column(SCORE, "medals", "Medals"),
        Column("stages", "stages", "Stages"),
        Column("best", "best_stage", "Best stage"),
    ),
    breakdown=Breakdown("Stages", _STAGE_HEADINGS, _stage_rows),
    sample=_sample,
)
