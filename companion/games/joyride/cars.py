"""One car: its gear, its damage, its laps and the Safari 4x4's abilities."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.core.words import fold
from companion.games.joyride.effects import End
from companion.games.joyride.events import MOST_DAMAGE, TOP_GEAR, Ability, MoveStep

SAFARI = "safari-4x4"
ABILITIES: dict[Ability, tuple[str, str]] = {
    "go_bananas": ("Go Bananas", "SF-2"),
    "easy_tiger": ("Easy Tiger", "SF-3"),
}
MOST_LOCKED = 4  # JB-2
SLOTH_GEAR = 1  # SF-1
SLOTH_SPACES = range(1, 4)  # SF-1
PILE_UP_COST = "One damage and a gear down (not below 1)"  # JB-8


class Car(Struct, frozen=True):
    model: str | None = None
    gear: int = 2  # JB-1
    damage: int = 0
    laps: int = 0
    checkpoint: int = 0
    distance: int = 0
    spent: frozenset[Ability] = frozenset()
    on_gum: End | None = None
    last_dice: tuple[int, ...] = ()
    recharges: int = 0
    """How many abilities its latest lap still lets it recharge (JB-10)."""

    @property
    def safari(self) -> bool:
        return self.model == SAFARI

    @property
    def title(self) -> str | None:
        return "Safari 4x4" if self.safari else self.model


def model(name: str) -> str | None:
    """A car's name as the rules know it: the Safari 4x4 however it is spaced or cased."""
    return SAFARI if re.fullmatch(r"safari[ _-]?4[x×]4", fold(name)) else name.strip() or None


def with_safari(garage: Mapping[str, str], player: str) -> dict[str, str]:
    """The box holds one Safari 4x4, so giving it to a player takes it from any other (JU-1)."""
    return {**{p: car for p, car in garage.items() if model(car) != SAFARI}, player: SAFARI}


def most_dice(step: MoveStep) -> int:
    """A car has a die for each gear, and cannot lock them all (JB-2)."""
    return MOST_LOCKED if step == "lock" else TOP_GEAR


def damaged(car: Car) -> Car:
    """Damage past the last dashboard slot is ignored (JB-9)."""
    return replace(car, damage=min(car.damage + 1, MOST_DAMAGE))


def pushed(car: Car) -> Car:
    """Pushed or spun, a car is no longer known to be on gum, and loses nothing by it (GT-3)."""
    return replace(car, on_gum=None)


def smashed(car: Car) -> Car:
    """One damage, and gear 0 (JB-9)."""
    return replace(damaged(car), gear=0)


def piled_up(car: Car) -> Car:
    """One damage and one gear down, though never down into gear 0 (JB-8)."""
    return replace(damaged(car), gear=car.gear - 1 if car.gear > 1 else car.gear)
