"""A scene as it is being set down. Cars go by seat, and it all fits in the page's address."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from companion.core.errors import Refusal
from companion.games.joyride.effects import Choice
from companion.games.joyride.events import MOST_SPACES, House
from companion.games.joyride.scene import layout, travel
from companion.games.joyride.scene.hexes import Direction, Space
from companion.games.joyride.scene.layout import Charge, Drive, Placed, Scene, Steer
from companion.games.joyride.scene.outcome import Ask, Outcome

Kind = Literal["car", "gator", "gum", "obstacle", "wall"]
Seat = Annotated[int, Meta(ge=0)]
Answer = Outcome | Ask | Refusal | None
"""None while the distance, or the car to attack, is still to be chosen."""

START = Placed((0, 0), (-1, 0))
STAND_INS = ("Red", "Blue", "Green", "Yellow")  # The colours that a plain cast wears.
UNKNOWN_HOLDER = "Whoever holds it"
_LONGEST = 20_000


class Piece(Struct, frozen=True, array_like=True):
    kind: Kind
    number: Seat = 0
    """A car's seat, or the place of anything else in its list."""


class Draft(Struct, frozen=True, omit_defaults=True):
    cars: dict[Seat, Placed] = {}
    gator: Space | None = None
    gum: tuple[Space, ...] = ()
    obstacles: tuple[Space, ...] = ()
    walls: tuple[layout.Wall, ...] = ()
    """Each belongs to its first space, and turns round that."""
    driver: Seat | None = None
    """None when it is the Beetle-Gator's turn."""
    spaces: Annotated[int, Meta(ge=0, le=MOST_SPACES)] | None = None
    steer: Steer | None = None
    reverse: bool = False
    anchor: bool = False
    direction: Direction = "e"
    attack: bool = False
    target: Seat | None = None
    choices: dict[Seat, Choice] = {}
    # Outside a race, which would know these for itself.
    house: House = House()
    stand_ins: bool = False
    # What the fingers are in the middle of.
    held: Piece | None = None
    front: Space | None = None
    picked: Piece | None = None
    moment: Seat | None = None
    far: bool = False

    @property
    def mover(self) -> Piece:
        return Piece("gator") if self.driver is None else Piece("car", self.driver)

    @property
    def attacking(self) -> bool:
        return self.attack and self.driver is None

    def spaces_of(self, piece: Piece) -> tuple[Space, ...]:
        """Empty for a piece that is not on the patch."""
        if piece.kind == "car":
            return self.cars[piece.number].ends if piece.number in self.cars else ()
        if piece.kind == "gator":
            return (self.gator,) if self.gator else ()
        walls = tuple(wall[0] for wall in self.walls)
        lists = {"gum": self.gum, "obstacle": self.obstacles, "wall": walls}
        return lists[piece.kind][piece.number : piece.number + 1]

    def pieces(self) -> list[Piece]:
        """From the top down, as they lie on the board."""
        return [
            *(Piece("car", seat) for seat in self.cars),
            *([Piece("gator")] if self.gator else []),
            *(Piece("obstacle", number) for number in range(len(self.obstacles))),
            *(Piece("gum", number) for number in range(len(self.gum))),
            *(Piece("wall", number) for number in range(len(self.walls))),
        ]

    def scene(self, names: Sequence[str], token: str | None = None) -> Scene:
        choices = {names[seat]: choice for seat, choice in self.choices.items()}
        action: Drive | Charge = Charge(self.direction, choices=choices)
        if self.driver is not None:
            action = Drive(
                names[self.driver],
                self.spaces or 0,
                steer=self.steer,
                reverse=self.reverse,
                anchor=self.anchor,
                choices=choices,
            )
        cars = {names[seat]: car for seat, car in self.cars.items()}
        holder = (token or UNKNOWN_HOLDER) if self.gator else None
        return Scene(
            cars, action, self.gator, holder, self.gum, self.obstacles, self.walls, self.house
        )

    def answer(self, names: Sequence[str], token: str | None = None) -> Answer:
        scene = self.scene(names, token)
        try:
            if self.attacking:
                target = None if self.target is None else names[self.target]
                return travel.attack(scene, target) if target in layout.in_reach(scene) else None
            return (
                None if self.driver is not None and self.spaces is None else travel.resolve(scene)
            )
        except Refusal as refusal:
            return refusal

    def fits(self, names: Sequence[str]) -> bool:
        """Whether these players could have set it down: an address may have been edited."""
        hands = [piece for piece in (self.held, self.picked) if piece]
        seats = [*self.cars, *self.choices, *(x.number for x in hands if x.kind == "car")]
        if max([self.target or 0, *seats]) >= len(names) or not self.spaces_of(self.mover):
            return False
        if self.front and (self.held is None or max(map(abs, self.front)) > layout.FURTHEST):
            return False
        with suppress(Refusal):
            layout.check(self.scene(names))
            return self.picked is None or bool(self.spaces_of(self.picked))
        return False


def opening(driver: int | None) -> Draft:
    return Draft(gator=(0, 0)) if driver is None else Draft({driver: START}, driver=driver)


def encode(draft: Draft) -> str:
    return msgspec.json.encode(draft).decode()


def decode(text: str) -> Draft | None:
    with suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
        return msgspec.json.decode(text[:_LONGEST], type=Draft)
    return None
