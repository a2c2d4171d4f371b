"""What came of a scene: the end of it, and each step on the way."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from companion.core.replay import Why
from companion.games.joyride.events import GatorMove, Move
from companion.games.joyride.scene.board import GATOR, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Placed

ContactKind = Literal["side_swipe", "rear_end", "head_on", "beetle_gator"]
Stop = Literal["spent", "smash", "pile_up", "barrier", "open"]
MarkKind = Literal["halving", "push", "spin", "crash", "note"]


class Contact(Struct, frozen=True, omit_defaults=True):
    kind: ContactKind
    car: str | None = None


class Mark(Struct, frozen=True):
    """Something that happened, at the space where it did."""

    kind: MarkKind
    at: Space
    title: str
    said: tuple[Why, ...]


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
    token: str | None
    event: Move | GatorMove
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
