"""One car: its gear, its damage, its laps and the Safari 4x4's abilities."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.replay import Why, why
from companion.core.text import Text, Words, all_of
from companion.core.words import fold
from companion.games.joyride.effects import End
from companion.games.joyride.events import MOST_DAMAGE, Ability, Overruled

SAFARI = "safari-4x4"
SAFARI_NAME = Text("Safari 4x4")
ABILITIES: dict[Ability, tuple[Text, str]] = {
    "go_bananas": (Text("Go Bananas"), "SF-2"),
    "easy_tiger": (Text("Easy Tiger"), "SF-3"),
}
SLOTH = Text("Sloth & Steady")
MOST_LOCKED = 4  # JB-2
SLOTH_GEAR = 1  # SF-1
SLOTH_SPACES = range(1, 4)  # SF-1


class Car(Struct, frozen=True):
    model: str | None = None
    gear: int = 2  # JB-1
    damage: int = 0
    laps: int = 0
    checkpoint: int = 0
    distance: int = 0
    spent: frozenset[Ability] = frozenset()
    on_gum: End | None = None
    """As its last logged move ended. It may have left since, so this is only a reason to ask."""
    recharges: int = 0
    """How many abilities its latest lap still lets it recharge (JB-10)."""

    @property
    def safari(self) -> bool:
        return self.model == SAFARI

    @property
    def title(self) -> str | None:
        """As it is typed and stored."""
        return SAFARI_NAME.message if self.safari else self.model

    @property
    def name(self) -> Words | None:
        return SAFARI_NAME if self.safari else self.model


def model(name: str) -> str | None:
    """A car's name as the rules know it: the Safari 4x4 however it is spaced or cased."""
    return SAFARI if re.fullmatch(r"safari[ _-]?4[x×]4", fold(name)) else name.strip() or None


def named(abilities: Iterable[Ability]) -> Text:
    return all_of(ABILITIES[ability][0] for ability in abilities)


def with_safari(garage: Mapping[str, str], player: str) -> dict[str, str]:
    """The box holds one Safari 4x4, so giving it to a player takes it from any other (JU-1)."""
    return {**{p: car for p, car in garage.items() if model(car) != SAFARI}, player: SAFARI}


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


class Crash(Struct, frozen=True):
    """The cars that a move damages, and how. With no kind, only the table says that it does."""

    kind: Literal["smash", "pile_up"] | None = None
    hurt: tuple[str, ...] = ()

    def as_decided(self, overruled: Overruled | None) -> "Crash":
        hurt = self.hurt if overruled is None or overruled.damaged is None else overruled.damaged
        return Crash(self.kind, tuple(dict.fromkeys(hurt)))

    def done_to(self, garage: Mapping[str, Car]) -> dict[str, Car]:
        harm = {"smash": smashed, "pile_up": piled_up, None: damaged}[self.kind]
        return {player: harm(car) if player in self.hurt else car for player, car in garage.items()}

    def in_brief(self) -> list[Text]:
        names = all_of(self.hurt)
        brief = {
            "smash": Text("Smash: damage for {players}.", players=names),
            "pile_up": Text("Pile-Up: damage for {players}.", players=names),
            None: Text("Damage for {players}.", players=names),
        }
        return [brief[self.kind]] if self.hurt else []

    def cost(self) -> list[Why]:
        names = all_of(self.hurt)
        if not self.hurt or self.kind is None:
            return []
        if self.kind == "smash":
            return [why(Text("One damage and gear 0 for {players}.", players=names), "JB-9")]
        text = Text("One damage and a gear down (not below 1) for {players}.", players=names)
        return [why(text, "JB-8")]
