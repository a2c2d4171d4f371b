"""The set-up and events of a Joyride game file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.core.events import Event, Note
from companion.games.joyride.effects import Effect, Hit

TOP_GEAR = 5  # JB-3
MOST_DAMAGE = 8  # JB-9
MOST_SPACES = 30
GEARS = range(1, TOP_GEAR + 1)
FACES = range(1, 4)  # JB-2
LAPS = CHECKPOINTS = range(1, 100)
OBSTACLES = range(5)  # OB-1
ROUNDS = range(1, 1_000_001)
Ability = Literal["go_bananas", "easy_tiger"]
MoveStep = Literal["lock", "roll"]
Die = Annotated[int, Meta(ge=FACES[0], le=FACES[-1])]
Count = Annotated[int, Meta(ge=0)]


class House(Struct, frozen=True, forbid_unknown_fields=True):
    rounding: Literal["up", "down"] = "up"
    gum_step: Literal["before", "after"] = "before"


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    cars: dict[str, str] = {}
    laps: Annotated[int, Meta(ge=LAPS[0], le=LAPS[-1])] = 2
    checkpoints: Annotated[int, Meta(ge=CHECKPOINTS[0], le=CHECKPOINTS[-1])] = 3
    beetle_gator: bool = False
    small_obstacles: Annotated[int, Meta(ge=OBSTACLES[0], le=OBSTACLES[-1])] = 0
    track_name: str | None = None
    house: House = House()
    follow: Literal["turns", "disputes"] = "turns"


class Overruled(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What the table decided in place of our verdict. A part that is None stands as ruled."""

    spaces: Annotated[int, Meta(ge=0, le=2 * MOST_SPACES)] | None = None
    damaged: tuple[str, ...] | None = None
    token: str | None = None


class Move(Event, frozen=True):
    player: str
    step: MoveStep
    dice: Annotated[tuple[Die, ...], Meta(max_length=MOST_SPACES)] | None = None
    spaces: Annotated[int, Meta(ge=0, le=MOST_SPACES)] | None = None
    reverse: bool = False
    steers: Count = 0
    using: Literal["sloth_and_steady"] | None = None
    effects: tuple[Effect, ...] = ()
    overruled: Overruled | None = None


class Shift(Event, frozen=True):
    player: str
    gear: Annotated[int, Meta(ge=1, le=TOP_GEAR)]
    using: Literal["engine_brake", "go_bananas", "easy_tiger", "other"] | None = None


class EndTurn(Event, frozen=True):
    player: str


class GatorAttack(Event, frozen=True):
    target: str


class GatorMove(Event, frozen=True):
    hits: tuple[Hit, ...]
    overruled: Overruled | None = None


class GatorDamaged(Event, frozen=True):
    player: str


class EndRound(Event, frozen=True):
    pass


class Checkpoint(Event, frozen=True):
    player: str


class Damage(Event, frozen=True):
    player: str


class Recharge(Event, frozen=True):
    player: str
    abilities: tuple[Ability, ...]


class SetCar(Event, frozen=True):
    player: str
    gear: Annotated[int, Meta(ge=0, le=TOP_GEAR)] | None = None
    damage: Annotated[int, Meta(ge=0, le=MOST_DAMAGE)] | None = None
    laps: Count | None = None
    checkpoint: Count | None = None
    spent: tuple[Ability, ...] | None = None


class SetRound(Event, frozen=True):
    round: Annotated[int, Meta(ge=ROUNDS[0], le=ROUNDS[-1])]


class SetToken(Event, frozen=True):
    player: str


class SetInitiative(Event, frozen=True):
    order: tuple[str, ...]


class Finish(Event, frozen=True):
    winner: str


Verdict = Move | GatorMove | GatorAttack
TurnEvent = Move | Shift | EndTurn
GatorEvent = GatorAttack | GatorMove | GatorDamaged | SetToken
Action = (
    TurnEvent
    | GatorEvent
    | EndRound
    | Checkpoint
    | Damage
    | Recharge
    | SetCar
    | SetRound
    | SetInitiative
    | Finish
)
AnyEvent = Action | Note
