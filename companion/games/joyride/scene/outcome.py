"""What came of a scene: the end of it, and each step on the way."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from companion.core.replay import Why
from companion.core.text import Text
from companion.games.joyride import race
from companion.games.joyride.cars import SAFARI, Car
from companion.games.joyride.events import GatorAttack, GatorMove, Move, Setup
from companion.games.joyride.scene.board import GATOR, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Placed, Scene
from companion.games.joyride.state import Race

ContactKind = Literal["side_swipe", "rear_end", "head_on", "beetle_gator"]
Entry = Move | GatorMove | GatorAttack
Stop = Literal["spent", "smash", "pile_up", "barrier", "open"]
MarkKind = Literal["halving", "push", "spin", "steer", "crash", "note", "pose"]
"""A note is gum that slows nothing. A pose is the Beetle-Gator lying down or standing up."""


class Contact(Struct, frozen=True, omit_defaults=True):
    kind: ContactKind
    car: str | None = None


class Mark(Struct, frozen=True):
    """Something that happened, at the space where it did."""

    kind: MarkKind
    at: Space
    title: Text
    said: tuple[Why, ...]
    car: str | None = None
    """The car that it happened to, unless that is the mover."""

    @property
    def matters(self) -> bool:
        return self.kind not in ("note", "pose")


class Moment(Struct, frozen=True):
    """The pieces after one step, and what happened in it. The first is the scene as set down."""

    travelled: int
    pieces: Mapping[str, Ends]
    marks: tuple[Mark, ...] = ()


class Ask(Struct, frozen=True):
    """A Head-On waits for its owner's choice (JB-7). The moments lead up to it."""

    player: str
    moments: tuple[Moment, ...]


class Outcome(Struct, frozen=True):
    moments: tuple[Moment, ...]
    contacts: tuple[Contact, ...]
    stop: Stop
    damaged: tuple[str, ...]
    slowed: tuple[str, ...]
    """Those whose gear the crash takes down."""
    token: str | None
    event: Entry
    said: tuple[Why, ...]
    """What the race says of the event."""
    readings: tuple[str, ...]
    """The clauses whose reading, which is ours, decided something."""

    @property
    def travelled(self) -> int:
        """The spaces that the leading end went. For a charge, that counts the head's drop."""
        return self.moments[-1].travelled

    @property
    def cars(self) -> dict[str, Placed]:
        pieces = self.moments[-1].pieces
        return {piece: Placed(*ends) for piece, ends in pieces.items() if piece != GATOR}

    @property
    def gator(self) -> Space | None:
        ends = self.moments[-1].pieces.get(GATOR)
        return ends[-1] if ends and self.stop != "open" else None

    @property
    def marks(self) -> tuple[Mark, ...]:
        return tuple(mark for moment in self.moments for mark in moment.marks)


def settle(
    scene: Scene,
    event: Entry,
    moments: Iterable[Moment],
    contacts: Iterable[Contact] = (),
    stop: Stop = "spent",
    readings: Iterable[str] = (),
) -> Outcome:
    """Play the event in a race of these cars, to learn the damage and the token."""
    players = tuple(scene.cars)
    setup = Setup(beetle_gator=scene.gator is not None, house=scene.house, follow="disputes")
    # A scene does not say who drives what, and only the Safari 4x4 may take a path.
    before = Race(setup, players, players, dict.fromkeys(players, Car(SAFARI)), scene.token)
    step = race.apply(before, event)
    return Outcome(
        moments=tuple(moments),
        contacts=tuple(contacts),
        stop=stop,
        damaged=tuple(sorted(name for name, car in step.state.cars.items() if car.damage)),
        slowed=tuple(name for name, car in step.state.cars.items() if car.gear < Car().gear),
        token=step.state.token,
        event=event,
        said=step.said,
        readings=tuple(sorted(readings)),
    )
