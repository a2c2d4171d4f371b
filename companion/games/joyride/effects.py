"""What a moving car can meet, and what a moving Beetle-Gator can hit."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.core.events import snake_case

End = Literal["front", "rear"]
Choice = Literal["pushed", "smash"]


class _Effect(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    tag_field="kind",
    tag=snake_case,
    omit_defaults=True,
):
    after: Annotated[int, Meta(ge=0)] = 0


class GumTrap(_Effect, frozen=True):
    end: End | None = None
    pushed: bool = False


class RearEnd(_Effect, frozen=True):
    car: str | None = None


class HeadOn(_Effect, frozen=True):
    car: str
    choice: Choice


class BeetleGator(_Effect, frozen=True):
    pass


class Anchor(_Effect, frozen=True):
    pass


class StopPushing(_Effect, frozen=True):
    pass


class SideSwipe(_Effect, frozen=True):
    car: str | None = None


class Adjust(_Effect, frozen=True):
    by: Annotated[int, Meta(ge=-1000, le=1000)]


class Smash(_Effect, frozen=True):
    pass


class PileUp(_Effect, frozen=True):
    also: tuple[str, ...] = ()
    gator: bool = False


Effect = (
    GumTrap
    | RearEnd
    | HeadOn
    | BeetleGator
    | Anchor
    | StopPushing
    | SideSwipe
    | Adjust
    | Smash
    | PileUp
)
Push = RearEnd | HeadOn | BeetleGator
CarHit = RearEnd | HeadOn | SideSwipe


class _Hit(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, tag_field="kind"):
    pass


class HitCar(_Hit, frozen=True, tag="hit"):
    """The table did not say how, so it does no damage."""

    car: str


class HitSide(_Hit, frozen=True, tag="side_swipe"):
    car: str


class HitRear(_Hit, frozen=True, tag="rear_end"):
    car: str


class HitHeadOn(_Hit, frozen=True, tag="head_on"):
    car: str
    choice: Choice


class HitPileUp(_Hit, frozen=True, tag="pile_up"):
    car: str
    also: tuple[str, ...] = ()


class HitBarrier(_Hit, frozen=True, tag="barrier"):
    pass


Hit = HitCar | HitSide | HitRear | HitHeadOn | HitPileUp | HitBarrier
