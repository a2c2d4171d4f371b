"""What the statistics keep of a finished game."""

from collections.abc import Iterator

from companion.core.replay import Replay
from companion.core.standing import (
    SCORE,
    Average,
    Breakdown,
    Cell,
    Column,
    Record,
    Standing,
    Tally,
)
from companion.core.words import ordinal
from companion.games.jungle_race import samples
from companion.games.jungle_race.report import ranks
from companion.games.jungle_race.scoring import MEDALS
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


_STAGE_HEADINGS = (
    *("Stage", "Player", "Medals", "Went first"),
    *(f"Cards of the {ordinal(place)}" for place in range(1, len(MEDALS) + 1)),
    *(f"{ordinal(place)} pilot" for place in range(1, len(PILOTS) + 1)),
)

TALLY: Tally[Replay[Race]] = Tally(
    standings,
    unit="medal",
    records=(
        Record("best", "Best stage", "medal", "⚡"),
        Record(SCORE, "Best game", "medal", "🏅"),
        Record("comeback", "Biggest comeback", "medal", "🚀"),
    ),
    averages=(
        Average(
            "stage_medals", "stages", "Medals per stage", "The average over every stage played."
        ),
    ),
    columns=(Column(SCORE, "Medals"), Column("stages", "Stages"), Column("best", "Best stage")),
    breakdown=Breakdown("Stages", _STAGE_HEADINGS, _stage_rows),
    sample=samples.play,
)
