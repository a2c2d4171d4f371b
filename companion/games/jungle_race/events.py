"""The set-up and events of a Jungle Race game file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from companion.core.events import Event, Note
from companion.games.jungle_race.track import Pilot, Track

MOST_STAGES = 99
STAGES = range(1, MOST_STAGES + 1)
Cards = dict[Pilot, Annotated[int, Meta(ge=0, le=1_000_000)]]
Medals = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]


class House(Struct, frozen=True, forbid_unknown_fields=True):
    starter: Literal["rotate", "fixed"] = "rotate"
    ties: Literal["shared", "last_stage"] = "shared"


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    stages: Annotated[int, Meta(ge=1, le=MOST_STAGES)] = 3
    first_player: str | None = None
    track: Track | None = None
    house: House = House()


class ScoreStage(Event, frozen=True):
    track: Track
    hands: dict[str, Cards]
    medals: dict[str, Medals] = field(default_factory=dict)
    """Totals, for those who counted for themselves."""
    uncounted: tuple[str, ...] = ()
    """Players who were added after the stage was scored. Their 0 only holds a place."""


class ScoreMedals(Event, frozen=True):
    medals: dict[str, Medals]
    track: Track | None = None
    uncounted: tuple[str, ...] = ()


class Play(Event, frozen=True):
    player: str
    pilot: Pilot


class Pass(Event, frozen=True):
    player: str


class Reveal(Event, frozen=True):
    player: str
    cards: Cards


class SetTrack(Event, frozen=True):
    track: Track


class Join(Event, frozen=True):
    player: str
    after: str | None = None
    new_seat: bool = False
    """Without it a leaver returns to their own seat, whatever `after` says."""


class Leave(Event, frozen=True):
    player: str


class AdjustMedals(Event, frozen=True):
    player: str
    by: Medals
    reason: str | None = None


class AddStage(Event, frozen=True):
    pass


class EndGame(Event, frozen=True):
    pass


Action = (
    ScoreStage
    | ScoreMedals
    | Play
    | Pass
    | Reveal
    | SetTrack
    | Join
    | Leave
    | AdjustMedals
    | AddStage
    | EndGame
)
Score = ScoreStage | ScoreMedals
AnyEvent = Action | Note
