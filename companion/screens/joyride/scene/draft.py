"""A scene as it is being set up, and each change that a finger can make to it.

Cars go by seat, and it all fits in the page's address. Whether pieces may lie so is for the rules.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.core.errors import Problem, Refusal
from companion.core.text import Text
from companion.games.joyride.cars import SLOTH_SPACES
from companion.games.joyride.effects import Choice
from companion.games.joyride.events import MOST_SPACES, House, Overruled
from companion.games.joyride.scene import hexes, layout, travel
from companion.games.joyride.scene.hexes import Direction, Space
from companion.games.joyride.scene.layout import Charge, Drive, Placed, Scene, Steer, Turn, Wall
from companion.games.joyride.scene.outcome import UNKNOWN_HOLDER, Ask, Outcome

Kind = Literal["car", "gator", "gum", "obstacle", "wall"]
Seat = Annotated[int, Meta(ge=0)]
Names = Sequence[str]

START = Placed((0, 0), (-1, 0))
_LISTS = {"gum": "gum", "obstacle": "obstacles", "wall": "walls"}
_MOST_PIECES = 40
_LONGEST = 20_000


class Piece(Struct, frozen=True, array_like=True):
    kind: Kind
    number: Seat = 0
    """A car's seat, or the place of anything else in its list."""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.number}"


class Draft(Struct, frozen=True, omit_defaults=True):
    cars: dict[Seat, Placed] = {}
    gator: Space | None = None
    gum: tuple[Space, ...] = ()
    obstacles: tuple[Space, ...] = ()
    walls: tuple[Wall, ...] = ()
    """Each belongs to its first space, and turns round that."""
    driver: Seat | None = None
    """None when the Beetle-Gator moves."""
    spaces: Annotated[int, Meta(ge=0, le=MOST_SPACES)] | None = None
    steer: Steer | None = None
    path: Annotated[tuple[Turn, ...], Meta(max_length=SLOTH_SPACES[-1])] | None = None
    """Sloth & Steady, as far as it has been drawn."""
    reverse: bool = False
    anchor: bool = False
    direction: Direction = "e"
    attack: bool = False
    target: Seat | None = None
    stand_ins: bool = False
    house: dict[str, str] = {}
    """Only ever read, from a saved link. House rules have their own part of the address."""
    picked: Piece | None = None
    """The piece that the next tap places, moves or turns. It may not be on the board yet."""
    # From Go onwards.
    going: bool = False
    choices: dict[Seat, Choice] = {}
    overruled: Overruled | None = None

    @property
    def mover(self) -> Piece:
        return Piece("gator") if self.driver is None else Piece("car", self.driver)

    @property
    def attacking(self) -> bool:
        return self.attack and self.driver is None

    def spaces_of(self, piece: Piece) -> tuple[Space, ...]:
        """Empty for a piece that is not on the board. A wall has the two that it separates."""
        if piece.kind == "car":
            return self.cars[piece.number].ends if piece.number in self.cars else ()
        if piece.kind == "gator":
            return (self.gator,) if self.gator else ()
        if piece.kind == "wall":
            return self.walls[piece.number] if piece.number < len(self.walls) else ()
        return (self.gum if piece.kind == "gum" else self.obstacles)[piece.number :][:1]

    def pieces(self) -> list[Piece]:
        """From the top down, as they lie on the board."""
        return [
            *(Piece("car", seat) for seat in self.cars),
            *([Piece("gator")] if self.gator else []),
            *(Piece("obstacle", number) for number in range(len(self.obstacles))),
            *(Piece("gum", number) for number in range(len(self.gum))),
            *(Piece("wall", number) for number in range(len(self.walls))),
        ]

    def spare(self, kind: Kind) -> Piece:
        """One more gum, obstacle or wall."""
        return Piece(kind, len(getattr(self, _LISTS[kind])))

    def scene(self, names: Names, token: str | None = None, house: House | None = None) -> Scene:
        choices = {names[seat]: choice for seat, choice in self.choices.items()}
        action: Drive | Charge = Charge(self.direction, choices=choices)
        if self.driver is not None:
            action = Drive(
                names[self.driver],
                None if self.path else self.spaces or 0,
                steer=self.steer,
                reverse=self.reverse,
                anchor=self.anchor,
                path=self.path or None,
                choices=choices,
            )
        cars = {names[seat]: car for seat, car in self.cars.items()}
        holder = (token or UNKNOWN_HOLDER) if self.gator else None
        fixed = self.gum, self.obstacles, self.walls
        return Scene(cars, action, self.gator, holder, *fixed, house or House())

    def answer(self, scene: Scene, names: Names) -> Outcome | Ask:
        """Refuses, saying what is missing, until there is a move to play out."""
        if self.attacking:
            if self.target is None:
                raise Problem(Text("Choose the car that it attacks."))
            return travel.attack(scene, names[self.target])
        if self.path == ():
            raise Problem(Text("Tap up to three spaces for Sloth & Steady."))
        if self.driver is not None and self.spaces is None and not self.path:
            raise Problem(Text("Choose how many spaces it has to go, before any halving."))
        return travel.resolve(scene)

    def fits(self, names: Names) -> bool:
        """Whether these players could have set it up: an address may have been edited."""
        seats = [self.target or 0, *self.cars, *self.choices]
        if self.picked and self.picked.kind == "car":
            seats.append(self.picked.number)
        if max(seats) >= len(names) or not self.spaces_of(self.mover):
            return False
        if not set((self.overruled and self.overruled.damaged) or ()) <= {
            names[n] for n in self.cars
        }:
            return False
        with suppress(Refusal):
            layout.check(self.scene(names))
            return len(self.pieces()) <= _MOST_PIECES
        return False


def opening(driver: int | None) -> Draft:
    """The mover, placed and aimed."""
    return Draft(gator=(0, 0)) if driver is None else Draft({driver: START}, driver=driver)


def encode(draft: Draft) -> str:
    return msgspec.json.encode(draft).decode()


def decode(text: str) -> Draft | None:
    with suppress(msgspec.MsgspecError, RecursionError, UnicodeError):
        return msgspec.json.decode(text[:_LONGEST], type=Draft)
    return None


def before_go(draft: Draft) -> Draft:
    """What was decided about one move does not carry over to a changed one."""
    return replace(draft, going=False, choices={}, overruled=None, picked=None)


def tapped(draft: Draft, space: Space, side: Direction | None, names: Names) -> Draft:
    """`side` is the edge of the space that the finger was close to."""
    picked = draft.picked
    if picked and not draft.spaces_of(picked):
        return placed(draft, picked, space, side, names)
    if picked and space in rears(draft, names):
        return swung(draft, picked, space, names)
    if path := next_paths(draft, names).get(space):
        return replace(draft, path=path, picked=None)
    here = _pieces_at(draft, space, side)
    # Its head may drop onto gum or beside a wall. The first tap there aims, and the next picks.
    in_the_way = any(x.kind != "gum" and (x.kind != "wall" or side) for x in here)
    if draft.gator and space in aims(draft) and not in_the_way:
        aim = hexes.towards(draft.gator, space)
        if aim != draft.direction or not here:
            return replace(draft, direction=aim, picked=None)
    if here:
        # A space can hold a car and gum: each tap picks the next.
        following = here[here.index(picked) + 1 :] if picked in here else here
        return replace(draft, picked=(following or here)[0])
    if space in (drawn := path_spaces(draft, names)) and draft.path:
        return replace(draft, path=draft.path[: drawn.index(space) + 1], picked=None)
    if picked:
        return placed(draft, picked, space, side, names)
    raise Problem(Text("Pick a piece first, then tap its space."))


def placed(draft: Draft, piece: Piece, space: Space, side: Direction | None, names: Names) -> Draft:
    """Set a piece down, new or moved. For a car, the space is that of its front."""
    if len(draft.pieces()) >= _MOST_PIECES and not draft.spaces_of(piece):
        raise Problem(Text("The board is full. Keep only the pieces that this move could touch."))
    lead, heading = layout.line_of_travel(draft.scene(names))
    if piece.kind == "car":
        was = draft.cars.get(piece.number)
        facing = hexes.towards(was.rear, was.front) if was else heading
        # A new car takes any free space for its rear. One that is moved never turns by itself.
        lefts = (3,) if was else (3, 2, 4, 1, 5, 0)
        rear = (hexes.beyond(space, hexes.turned(facing, n)) for n in lefts)
        return _first_that_fits([_with(draft, piece, Placed(space, x)) for x in rear], names)
    if piece.kind != "wall":
        return _first_that_fits([_with(draft, piece, space)], names)
    # From the middle of a space, a wall shuts it off, unless that is behind the mover.
    turns = (0, 1, 5, 2, 4, 3) if space == lead else (3, 0, 2, 4, 1, 5)
    sides = [side] if side else [hexes.turned(heading, n) for n in turns]
    walls = [(space, hexes.beyond(space, each)) for each in sides]
    if not (free := [wall for wall in walls if not _has_wall(removed(draft, piece), wall)]):
        raise Problem(Text("There is a wall there already."))
    return _first_that_fits([_with(draft, piece, wall) for wall in free], names)


def swung(draft: Draft, piece: Piece, rear: Space, names: Names) -> Draft:
    """A car with its rear on another space, and its front where it was."""
    front = draft.cars[piece.number].front
    return _first_that_fits([_with(draft, piece, Placed(front, rear))], names)


def turned(draft: Draft, piece: Piece, names: Names) -> Draft:
    """Clockwise: a car about its front, or a wall round its space, to the next free place."""
    pivot, end = draft.spaces_of(piece)
    arm = hexes.towards(pivot, end)
    for turns in range(1, 6):
        ends = pivot, hexes.beyond(pivot, hexes.turned(arm, -turns))
        new = _with(draft, piece, Placed(*ends) if piece.kind == "car" else ends)
        if new.fits(names) and not _has_wall(draft, ends):
            return new
    raise Problem(Text("There is no room to turn it."))


def removed(draft: Draft, piece: Piece) -> Draft:
    draft = replace(draft, picked=None)
    if piece.kind == "gator":
        return replace(draft, gator=None)
    if piece.kind == "car":
        cars = {seat: car for seat, car in draft.cars.items() if seat != piece.number}
        return replace(draft, cars=cars, target=draft.target if draft.target in cars else None)
    old = getattr(draft, _LISTS[piece.kind])
    return replace(draft, **{_LISTS[piece.kind]: old[: piece.number] + old[piece.number + 1 :]})


def with_mover(draft: Draft, driver: int | None, names: Names) -> Draft:
    """A piece that is not on the board yet takes the place of the one that was to move."""
    if driver == draft.driver:
        return draft
    new = replace(draft, driver=driver, picked=None, target=None, path=None)
    straight = replace(new, steer=None, reverse=False, anchor=False)
    if new.spaces_of(new.mover):
        return straight
    lead, heading = layout.line_of_travel(draft.scene(names))
    if driver is None:
        new = _with(replace(straight, direction=heading), new.mover, lead)
    elif draft.driver is None:
        new = _with(straight, new.mover, Placed(lead, hexes.beyond(lead, heading, -1)))
    else:
        new = _with(new, new.mover, draft.cars[draft.driver])
    return _first_that_fits([removed(new, draft.mover)], names)


def rears(draft: Draft, names: Names) -> list[Space]:
    """The other spaces where the picked car's rear could be."""
    piece = draft.picked
    if piece is None or piece.kind != "car" or (car := draft.cars.get(piece.number)) is None:
        return []
    around = (space for space in hexes.neighbours(car.front) if space != car.rear)
    return [x for x in around if _with(draft, piece, Placed(car.front, x)).fits(names)]


def aims(draft: Draft) -> list[Space]:
    """The spaces that a tap aims the Beetle-Gator at."""
    charges = draft.driver is None and not draft.attack
    return hexes.neighbours(draft.gator) if draft.gator and charges else []


def path_spaces(draft: Draft, names: Names) -> list[Space]:
    space, heading = layout.line_of_travel(draft.scene(names))
    spaces = []
    for turn in draft.path or ():
        heading = hexes.turned(heading, layout.LEFTS[turn])
        spaces.append(space := hexes.beyond(space, heading))
    return spaces


def next_paths(draft: Draft, names: Names) -> dict[Space, tuple[Turn, ...]]:
    """Each space that Sloth & Steady could go to next, with the path that ends there."""
    if draft.path is None or len(draft.path) == SLOTH_SPACES[-1]:
        return {}
    paths = ((*draft.path, turn) for turn in layout.LEFTS)
    return {path_spaces(replace(draft, path=path), names)[-1]: path for path in paths}


def _pieces_at(draft: Draft, space: Space, side: Direction | None) -> list[Piece]:
    edge = side and {space, hexes.beyond(space, side)}
    lying = {piece: set(draft.spaces_of(piece)) for piece in draft.pieces()}
    walls = [piece for piece in lying if piece.kind == "wall" and lying[piece] == edge]
    others = [piece for piece in lying if piece.kind != "wall" and space in lying[piece]]
    own = [Piece("wall", n) for n, wall in enumerate(draft.walls) if wall[0] == space]
    return walls or others or own


def _has_wall(draft: Draft, wall: Wall) -> bool:
    return wall in draft.walls or wall[::-1] in draft.walls


def _with(draft: Draft, piece: Piece, place: Placed | Space | Wall) -> Draft:
    """It is left picked, ready to be turned or moved again."""
    if piece.kind == "gator":
        where: dict[str, object] = {"gator": place}
    elif piece.kind == "car":
        where = {"cars": {**draft.cars, piece.number: place}}
    else:
        old = getattr(draft, _LISTS[piece.kind])
        piece = Piece(piece.kind, min(piece.number, len(old)))
        where = {_LISTS[piece.kind]: (*old[: piece.number], place, *old[piece.number + 1 :])}
    return replace(draft, picked=piece, **where)


def _first_that_fits(drafts: Sequence[Draft], names: Names) -> Draft:
    """If none does, says what is wrong with the first."""
    for draft in drafts:
        if draft.fits(names):
            return draft
    try:
        layout.check(drafts[0].scene(names))
    except layout.Clash as clash:
        raise Problem(clash.plainly) from None
    except Refusal:
        pass
    raise Problem(Text("It cannot lie there."))
