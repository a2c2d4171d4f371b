"""What a scene holds, and the arrangements that no real board could."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.core.errors import Refusal
from companion.core.text import Joined, Text
from companion.games.joyride.cars import SLOTH_SPACES
from companion.games.joyride.effects import Choice
from companion.games.joyride.events import MOST_SPACES, House, MoveStep
from companion.games.joyride.scene import hexes
from companion.games.joyride.scene.hexes import Direction, Space

FURTHEST = 30
Wall = tuple[Space, Space]
Steer = Literal["left", "right"]
Turn = Literal["left", "straight", "right"]
LEFTS: dict[Turn, int] = {"left": 1, "straight": 0, "right": -1}
Path = Annotated[tuple[Turn, ...], Meta(min_length=SLOTH_SPACES[0], max_length=SLOTH_SPACES[-1])]


class Clash(Refusal):
    """Pieces that cannot both be there. `plainly` says so with no coordinates."""

    def __init__(self, plainly: Text, place: str) -> None:
        super().__init__(Joined([plainly, place]))
        self.plainly = plainly


class Placed(Struct, frozen=True, forbid_unknown_fields=True):
    """A car covers two spaces (JB-12)."""

    front: Space
    rear: Space

    @property
    def ends(self) -> tuple[Space, Space]:
        return self.front, self.rear


class _Action(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="type"):
    choices: dict[str, Choice] = {}


class Drive(_Action, frozen=True, tag="drive"):
    player: str
    spaces: Annotated[int, Meta(ge=0, le=MOST_SPACES)] | None = None
    step: MoveStep = "roll"
    steer: Steer | None = None
    reverse: bool = False
    anchor: bool = False
    path: Path | None = None
    """Sloth & Steady: a turn for each space chosen (SF-1)."""

    @property
    def length(self) -> int:
        """The spaces to go, before any halving."""
        return len(self.path) if self.path else self.spaces or 0

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The turn before each of the first spaces. After those it goes straight on."""
        return self.path or (self.steer or "straight",)


class Charge(_Action, frozen=True, tag="charge"):
    direction: Direction


class Scene(Struct, frozen=True):
    cars: dict[str, Placed]
    action: Drive | Charge
    gator: Space | None = None
    token: str | None = None
    gum: tuple[Space, ...] = ()
    obstacles: tuple[Space, ...] = ()
    walls: tuple[Wall, ...] = ()
    house: House = House()


def line_of_travel(scene: Scene) -> tuple[Space, Direction]:
    """Where the mover counts from, and which way it faces before any steer (JB-12, BG-5)."""
    action = scene.action
    if isinstance(action, Charge):
        if scene.gator is None:
            raise Refusal("A charge needs the Beetle-Gator, and this scene does not have it.")
        return scene.gator, action.direction
    lead, trail = scene.cars[action.player].ends[:: -1 if action.reverse else 1]
    return lead, hexes.towards(trail, lead)


def in_reach(scene: Scene) -> tuple[str, ...]:
    """The cars that the Beetle-Gator could attack: those with an end next to it (BG-4)."""
    around = set(hexes.neighbours(scene.gator)) if scene.gator else set()
    return tuple(player for player, car in scene.cars.items() if around.intersection(car.ends))


def check(scene: Scene) -> None:
    """Refuse an impossible scene, naming the pieces."""
    if isinstance(scene.action, Drive):
        _check_drive(scene.action)
    if scene.gator is not None and scene.token is None:
        raise Refusal('The Beetle-Gator is in the scene, so "token" must say who controls it.')
    if scene.gator is None and scene.token is not None:
        raise Refusal(f'{scene.token} holds the token, so "gator" must place the Beetle-Gator.')
    standing = [*_standing(scene)]
    obstacles = [(Text("an obstacle"), space) for space in scene.obstacles]
    gum = [(Text("a Gum Trap"), space) for space in scene.gum]
    walls = [(Text("a wall"), space) for wall in scene.walls for space in wall]
    for piece, space in (*standing, *obstacles, *gum, *walls):
        if max(map(abs, space)) > FURTHEST:
            raise Clash(
                Text("Too far out: {piece} is off the board.", piece=piece),
                f"It is beyond ±{FURTHEST}, at {_far(space)}.",
            )
    for one, other in scene.walls:
        if hexes.distance(one, other) != 1:
            raise Refusal(
                f"A wall runs between neighbouring spaces, and {[*one]} and {[*other]} are not."
            )
    edges = set(map(frozenset, scene.walls))
    for player, car in scene.cars.items():
        ends = f"{[*car.front]} and {[*car.rear]}"
        if hexes.distance(*car.ends) != 1:
            raise Refusal(f"The ends of {player}'s car, {ends}, are not neighbouring spaces.")
        if frozenset(car.ends) in edges:
            across = Text("{player}'s car cannot lie across a wall.", player=player)
            raise Clash(across, f"It is between {ends}.")
    _one_to_a_space([*standing, *obstacles])
    _one_to_a_space([*gum, *obstacles])


def _check_drive(drive: Drive) -> None:
    if drive.path is None:
        if drive.spaces is None:
            raise Refusal('A drive needs "spaces", or a "path" for Sloth & Steady.')
    elif drive.spaces is not None or drive.steer is not None:
        raise Refusal('A "path" takes the place of "spaces" and "steer": leave those out.')
    elif drive.step != "roll":
        raise Refusal('A "path" is Sloth & Steady, which is a Roll move and no Lock move.', "SF-1")


def _standing(scene: Scene) -> Iterator[tuple[Text, Space]]:
    for player, car in scene.cars.items():
        yield from ((Text("{player}'s car", player=player), end) for end in car.ends)
    if scene.gator is not None:
        yield Text("the Beetle-Gator"), scene.gator


def _one_to_a_space(pieces: list[tuple[Text, Space]]) -> None:
    taken: dict[Space, Text] = {}
    for piece, space in pieces:
        if space in taken:
            both = Text(
                "One space cannot hold both {one} and {other}.", one=taken[space], other=piece
            )
            raise Clash(both, f"They are at {[*space]}.")
        taken[space] = piece


def _far(space: Space) -> str:
    """A file can hold a number too long to print."""
    return "[{}, {}]".format(*(n if abs(n) < 10**9 else "…" for n in space))
