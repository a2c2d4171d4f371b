"""A move being tapped in: its draft, and the changes that the rules allow to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.core.replay import allowed
from companion.games.joyride import effects as fx
from companion.games.joyride import entries, movement
from companion.games.joyride import events as e
from companion.screens.joyride.pad import Pad


class MoveDraft(Struct, frozen=True, omit_defaults=True):
    step: e.MoveStep = "roll"
    dice: Annotated[tuple[e.Die, ...], Meta(max_length=e.MOST_SPACES)] = ()
    spaces: Annotated[int, Meta(ge=0, le=e.MOST_SPACES)] | None = None
    reverse: bool = False
    sloth: bool = False
    steers: e.Count = 0
    effects: tuple[fx.Effect, ...] = ()
    round: int | None = None
    player: str | None = None
    """Who really drove, in a correction."""
    unsure: bool = False
    """It came from a question that was only partly understood, so it has no distance yet."""
    # The effect being entered, and the answers that it has so far.
    meeting: str | None = None
    after: e.Count | None = None
    car: str | None = None
    also: tuple[str, ...] = ()
    gator: bool = False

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
        )

    @property
    def rolled(self) -> int | None:
        return sum(self.dice) if self.dice else self.spaces


@dataclass(frozen=True)
class MovePad(Pad):
    player: str
    blank: MoveDraft
    about: fx.Effect | None = None
    """What the pad was opened to ask about, which the move meets with no further tap."""

    @cached_property
    def draft(self) -> MoveDraft:
        draft = self.drafted(self.blank)
        if self.about and not any(type(each) is type(self.about) for each in draft.effects):
            return replace(draft, effects=entries.meeting(draft.effects, self.about))
        return draft

    @property
    def driver(self) -> str:
        return self.draft.player or self.player

    @cached_property
    def route(self) -> movement.Route | None:
        """None until the roll is known. It leaves out whatever the car stops short of."""
        draft, house = self.draft, self.race.setup.house
        if draft.rolled is None:
            return None
        return movement.as_far_as_it_gets(draft.rolled, draft.effects, house, draft.reverse)

    @cached_property
    def met(self) -> tuple[fx.Effect, ...]:
        return tuple(leg.effect for leg in self.route.legs) if self.route else self.draft.effects

    @property
    def move(self) -> e.Move | None:
        draft = self.draft
        if draft.rolled is None:
            return None
        using: Literal["sloth_and_steady"] | None = "sloth_and_steady" if draft.sloth else None
        dice, spaces = (draft.dice, None) if draft.dice else (None, draft.spaces)
        return e.Move(
            self.driver, draft.step, dice, spaces, draft.reverse, draft.steers, using, self.met
        )

    def change(self, **changes: object) -> None:
        self.drafts.put(self.part, replace(self.draft, round=self.race.round, **changes))

    def add(self, effect: fx.Effect) -> None:
        self.stop_asking(effects=entries.meeting(self.met, effect), unsure=False)

    def without(self, place: int) -> tuple[fx.Effect, ...]:
        return self.draft.effects[:place] + self.draft.effects[place + 1 :]

    def stop_asking(self, **changes: object) -> None:
        self.change(meeting=None, after=None, car=None, also=(), gator=False, **changes)

    def can_meet(self, effect: fx.Effect) -> Callable[[int], bool]:
        """Whether the rules let the car meet this after so many spaces."""
        rolled, house, reverse = self.draft.rolled, self.race.setup.house, self.draft.reverse

        def can(after: int) -> bool:
            effects = entries.meeting(self.met, replace(effect, after=after))
            return rolled is not None and allowed(movement.resolve, rolled, effects, house, reverse)

        return can

    def reach(self) -> range:
        return range(min(self.route.travelled if self.route else 0, 2 * e.MOST_SPACES) + 1)
