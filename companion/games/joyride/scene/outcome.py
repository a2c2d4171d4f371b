"""What came of a scene: the end of it, and each step on the way."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core.replay import Why
from companion.core.text import Text
from companion.games.joyride import race
from companion.games.joyride.cars import SAFARI, Car
from companion.games.joyride.events import GatorAttack, GatorMove, Overruled, Setup, Verdict
from companion.games.joyride.scene.board import GATOR, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Placed, Scene, Wall
from companion.games.joyride.state import Race

UNKNOWN_HOLDER = " "
"""Outside a race, nobody has said who holds the token. No player can have this name."""
ContactKind = Literal["side_swipe", "rear_end", "head_on", "beetle_gator"]
Stop = Literal["spent", "smash", "pile_up", "barrier", "open"]


class Contact(Struct, frozen=True, omit_defaults=True):
    kind: ContactKind
    car: str | None = None


class Mark(Struct, frozen=True):
    """Something that happened, at the space where it did."""

    at: Space
    title: Text
    said: tuple[Why, ...]
    crashes: tuple[Wall, ...] = ()
    """The edges at which a move that does damage comes to a stop."""


class Moment(Struct, frozen=True):
    """The pieces after one step, and what happened in it. The first is the scene as set down."""

    travelled: int
    pieces: Mapping[str, Ends]
    marks: tuple[Mark, ...] = ()


class _Played(Struct, frozen=True):
    moments: tuple[Moment, ...]

    @property
    def steps(self) -> list[tuple[int, Mark]]:
        """All that happened, in order, each with the number of its moment."""
        return [(n, mark) for n, moment in enumerate(self.moments) for mark in moment.marks]


class Ask(_Played, frozen=True):
    """A Head-On waits for its owner's choice (JB-7). The moments lead up to it."""

    player: str


class Outcome(_Played, frozen=True):
    contacts: tuple[Contact, ...]
    stop: Stop
    damaged: tuple[str, ...]
    slowed: tuple[str, ...]
    """Those whose gear the crash takes down."""
    token: str | None
    event: Verdict
    said: tuple[Why, ...]
    """What the race says of the event."""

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
    def overruled(self) -> Overruled | None:
        return None if isinstance(self.event, GatorAttack) else self.event.overruled

    @property
    def distance(self) -> int:
        """How far on the mover ends. The Beetle-Gator stands a space behind its head (BG-8)."""
        if self.overruled and self.overruled.spaces is not None:
            return self.overruled.spaces
        return self.travelled - isinstance(self.event, GatorMove)


def settle(
    scene: Scene,
    event: Verdict,
    moments: Iterable[Moment],
    contacts: Iterable[Contact] = (),
    stop: Stop = "spent",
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
    )


def overrule(scene: Scene, ours: Outcome, theirs: Overruled | None) -> Outcome:
    """The same move, with what the table decided in place of our verdict on its collisions."""
    if theirs is None or isinstance(ours.event, GatorAttack):
        return ours
    event = replace(ours.event, overruled=theirs)
    return settle(scene, event, ours.moments, ours.contacts, ours.stop)
