"""A Joyride table at one moment."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.core.replay import Why
from companion.games.joyride.cars import Car
from companion.games.joyride.events import MOST_DAMAGE, TOP_GEAR, MoveStep, Setup


class Turn(Struct, frozen=True):
    """What one player has done in this round."""

    shifted: bool = False
    moves: tuple[MoveStep, ...] = ()
    sloth: bool = False
    crash: Why | None = None


class Race(Struct, frozen=True):
    setup: Setup
    seats: tuple[str, ...]
    initiative: tuple[str, ...]
    cars: Mapping[str, Car]
    token: str | None
    round: int = 1
    turns: Mapping[str, Turn] = {}
    over: frozenset[str] = frozenset()
    """Players whose turn in this round is over."""
    gator_acted: bool = False
    gator_turns: int = 0
    winners: tuple[str, ...] = ()

    @property
    def finished(self) -> bool:
        return bool(self.winners)

    @property
    def follows_turns(self) -> bool:
        return self.setup.follow == "turns"

    @property
    def to_play(self) -> str | None:
        """The highest in the initiative whose turn is not over (JB-5)."""
        if self.finished or not self.follows_turns:
            return None
        return next(player for player in self.initiative if player not in self.over)

    @property
    def gator_due(self) -> bool:
        """The Beetle-Gator acts once in every round (BG-3)."""
        return self.token is not None and self.to_play is not None and not self.gator_acted

    @property
    def gator_first(self) -> bool:
        """It is due, and no player has begun without it."""
        return self.gator_due and not self.turns

    @property
    def safaris(self) -> tuple[str, ...]:
        return tuple(player for player in self.seats if self.cars[player].safari)

    def turn(self, player: str) -> Turn:
        return self.turns.get(player, Turn())

    def with_car(self, player: str, car: Car) -> "Race":
        return replace(self, cars={**self.cars, player: car})

    def lines_crossed(self, player: str) -> int:
        car = self.cars[player]
        return car.laps * (self.setup.checkpoints + 1) + car.checkpoint

    def settable(self) -> dict[str, range]:
        """What a car that is still racing can be set to, by field."""
        return {
            "gear": range(TOP_GEAR + 1),
            "damage": range(MOST_DAMAGE + 1),
            "laps": range(self.setup.laps),
            "checkpoint": range(self.setup.checkpoints + 1),
        }

    def lines_to_lap(self, player: str) -> int:
        """The checkpoints still to pass in this lap, and the start line (JB-1)."""
        return self.setup.checkpoints + 1 - self.cars[player].checkpoint
