"""A move being tapped in: its draft, and the changes that the rules allow to it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.core.replay import allowed
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride import movement, turns
from companion.screens.joyride.pad import Pad


class MoveDraft(Struct, frozen=True, omit_defaults=True):
    step: e.MoveStep = "roll"
    dice: tuple[e.Die, ...] = ()
    spaces: Annotated[int, Meta(ge=0, le=e.MOST_SPACES)] | None = None
    reverse: bool = False
    sloth: bool = False
    steers: e.Count = 0
    effects: tuple[fx.Effect, ...] = ()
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

    def move(self, player: str) -> e.Move:
        spaces = None if self.dice else self.spaces or 0
        using: Literal["sloth_and_steady"] | None = "sloth_and_steady" if self.sloth else None
        return e.Move(
            player,
            self.step,
            self.dice or None,
            spaces,
            self.reverse,
            self.steers,
            using,
            self.effects,
        )


@dataclass(frozen=True)
class MovePad(Pad):
    player: str
    blank: MoveDraft

    @cached_property
    def draft(self) -> MoveDraft:
        return self.drafted(self.blank)

    def route(self, draft: MoveDraft) -> movement.Route:
        return turns.route(self.race, draft.move(self.player))

    def change(self, **changes: object) -> None:
        draft = replace(self.draft, **changes)
        self.route(draft)  # Refuses a shorter roll that could not reach what was entered.
        self.drafts.put(self.part, draft)

    def adding(self, effect: fx.Effect) -> MoveDraft:
        return replace(self.draft, effects=(*self.draft.effects, effect))

    def add(self, effect: fx.Effect) -> None:
        self.stop_asking(effects=self.adding(effect).effects)

    def stop_asking(self, **changes: object) -> None:
        self.change(meeting=None, after=None, car=None, also=(), gator=False, **changes)

    def can_meet(self, effect: fx.Effect) -> Callable[[int], bool]:
        """Whether the rules let the car meet this after so many spaces."""
        return lambda after: allowed(self.route, self.adding(replace(effect, after=after)))

    def reach(self) -> range:
        draft = self.draft
        return range(
            draft.effects[-1].after if draft.effects else 0, self.route(draft).travelled + 1
        )
