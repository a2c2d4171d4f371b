"""A move as far as the table has told it, and what is still to be asked."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.core.replay import allowed
from companion.games.joyride import cars, entries, movement
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.drafts import Drafts
from companion.screens.kit.screen import Screen

USUAL_TOTAL = e.TOP_GEAR * e.FACES[-1]


class MoveDraft(Struct, frozen=True, omit_defaults=True):
    """It is stored, so its fields keep their names."""

    step: e.MoveStep = "roll"
    dice: Annotated[tuple[e.Die, ...], Meta(max_length=e.MOST_SPACES)] = ()
    spaces: Annotated[int, Meta(ge=0, le=e.MOST_SPACES)] | None = None
    reverse: bool = False
    sloth: bool = False
    steers: e.Count = 0
    effects: tuple[fx.Effect, ...] = ()
    overruled: e.Overruled | None = None
    round: int | None = None
    player: str | None = None
    unsure: bool = False
    """It came from a question that was only partly understood, so it has no distance yet."""
    gum_checked: bool = False
    """The table has said whether the car starts on gum."""
    all_blocked: bool = False
    """The table has said that nothing else is in the Pile-Up."""
    # The thing being entered, the place of the one that it replaces, and its answers so far.
    meeting: str | None = None
    replaces: e.Count | None = None
    after: e.Count | None = None
    car: str | None = None

    @classmethod
    def of(cls, move: e.Move) -> "MoveDraft":
        return cls(
            move.step,
            move.dice or (),
            move.spaces,
            move.reverse,
            bool(move.using),
            move.steers,
            move.effects,
            move.overruled,
            player=move.player or None,
        )

    @property
    def rolled(self) -> int | None:
        return sum(self.dice) if self.dice else self.spaces


@dataclass(frozen=True)
class Pad:
    """The same pad serves a race, a correction and one-off use."""

    screen: Screen
    avatars: Avatars
    race: Race
    """The table just before the move."""
    drafts: Drafts
    part: str
    blank: MoveDraft
    player: str | None = None
    """The driver, if the pad was opened for one."""

    @cached_property
    def draft(self) -> MoveDraft:
        draft = self.drafts.get(self.part, MoveDraft)
        return draft if draft and draft.round in (None, self.race.round) else self.blank

    @property
    def driver(self) -> str | None:
        return self.player or (self.draft.player if self.draft.player in self.race.seats else None)

    @property
    def others(self) -> list[str]:
        return [player for player in self.race.seats if player != self.driver]

    @cached_property
    def effects(self) -> tuple[fx.Effect, ...]:
        """As told, less any name that is not another car's in this race."""

        def named(effect: fx.Effect) -> fx.Effect:
            if isinstance(effect, fx.PileUp):
                return replace(effect, also=tuple(x for x in effect.also if x in self.others))
            if isinstance(effect, fx.CarHit) and effect.car not in self.others:
                return replace(effect, car="" if isinstance(effect, fx.HeadOn) else None)
            return effect

        return tuple(map(named, self.draft.effects))

    @cached_property
    def route(self) -> movement.Route | None:
        """None until the roll is known. It leaves out whatever the car stops short of."""
        rolled, house, reverse = self.draft.rolled, self.race.setup.house, self.draft.reverse
        if rolled is None:
            return None
        reached = len(movement.as_far_as_it_gets(rolled, self.effects, house, reverse).legs)
        met = entries.with_all_blocked(self.effects[:reached])
        return movement.resolve(rolled, met, house, reverse)

    @cached_property
    def met(self) -> tuple[fx.Effect, ...]:
        return tuple(leg.effect for leg in self.route.legs) if self.route else ()

    @property
    def crashes(self) -> bool:
        return any(map(movement.crashes, self.met))

    @property
    def gum(self) -> tuple[int, fx.GumTrap] | None:
        """The first trap, with its place."""
        return next(((n, x) for n, x in enumerate(self.effects) if isinstance(x, fx.GumTrap)), None)

    @property
    def gum_in_doubt(self) -> fx.End | None:
        """The end that last stopped on gum, until the table says whether it is still there."""
        told = self.draft.gum_checked or (self.gum and self.gum[1].after == 0)
        return None if told or not self.driver else self.race.cars[self.driver].on_gum

    @cached_property
    def unnamed(self) -> int | None:
        """The place of a collision whose car must be asked for. A saved Head-On names its car."""
        if (place := entries.damaged_unnamed(self.met)) is not None or not self.driver:
            return place
        return next(
            (n for n, x in enumerate(self.met) if isinstance(x, fx.HeadOn) and not x.car), None
        )

    @property
    def pile_up(self) -> fx.PileUp | None:
        return next((effect for effect in self.met if isinstance(effect, fx.PileUp)), None)

    @property
    def pile_up_in_doubt(self) -> bool:
        crash = self.pile_up
        return bool(crash and not (self.draft.all_blocked and (crash.also or crash.gator)))

    @property
    def settled(self) -> bool:
        """No question is open: above all, none about a car that would be damaged."""
        draft = self.draft
        if draft.rolled is None or draft.unsure or draft.meeting or self.gum_in_doubt:
            return False
        if self.unnamed is not None or self.pile_up_in_doubt:
            return False
        return bool(self.driver) or not self.crashes

    @property
    def move(self) -> e.Move:
        """With no driver yet, any car that was not hit stands in: the distance is the same."""
        draft = self.draft
        hit = {effect.car for effect in self.met if isinstance(effect, fx.CarHit)}
        free = (p for p in (*self.race.safaris, *self.race.seats) if p not in hit)
        return e.Move(
            self.driver or next(free, self.race.seats[0]),
            draft.step,
            draft.dice or None,
            None if draft.dice else draft.spaces,
            draft.reverse,
            draft.steers,
            "sloth_and_steady" if draft.sloth else None,
            self.met,
            draft.overruled,
        )

    def change(self, **changes: object) -> None:
        self.drafts.put(self.part, replace(self.draft, round=self.race.round, **changes))

    def stop_asking(self, **changes: object) -> None:
        self.change(**{"meeting": None, "replaces": None, "after": None, "car": None, **changes})

    def set_driver(self, player: str | None) -> None:
        sloth = self.draft.sloth and (player is None or player in self.race.safaris)
        steers = self.draft.steers if sloth else 0
        self.change(player=player, sloth=sloth, steers=steers, gum_checked=False, all_blocked=False)

    def set_sloth(self, on: bool) -> None:
        spaces = self.draft.rolled if not on or self.draft.rolled in cars.SLOTH_SPACES else None
        safaris, player = self.race.safaris, self.driver
        if on and len(safaris) == 1:
            player = safaris[0]
        self.change(sloth=on, step="roll", steers=0, spaces=spaces, dice=(), player=player)

    def rest(self, place: int | None) -> tuple[fx.Effect, ...]:
        """Everything but the one that is being told again."""
        return tuple(effect for n, effect in enumerate(self.effects) if n != place)

    def put(self, effect: fx.Effect, replaces: int | None = None, **changes: object) -> None:
        effects = entries.meeting(self.rest(replaces), effect)
        self.stop_asking(**{"effects": effects, "all_blocked": False, **changes})

    def amend(self, place: int, effect: fx.Effect) -> None:
        effects = (*self.effects[:place], effect, *self.effects[place + 1 :])
        self.change(effects=effects, all_blocked=False)

    def remove(self, place: int, **changes: object) -> None:
        self.stop_asking(effects=entries.without(self.effects, place), all_blocked=False, **changes)

    def points(self, effect: fx.Effect) -> dict[int, bool]:
        """Each point of the move, and whether the rules let the car meet this there."""
        rest, rules = self.rest(self.draft.replaces), (self.race.setup.house, self.draft.reverse)
        rolled = USUAL_TOTAL if self.draft.rolled is None else self.draft.rolled
        reach = movement.as_far_as_it_gets(rolled, rest, *rules).travelled
        return {
            after: allowed(entries.check_met, rolled, rest, replace(effect, after=after), *rules)
            for after in range(min(reach, 2 * e.MOST_SPACES) + 1)
        }
