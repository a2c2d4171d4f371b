"""The pieces part-way through a move, and how they give way to a push."""

from collections.abc import Mapping

from msgspec import Struct

from companion.games.joyride.scene import hexes
from companion.games.joyride.scene.hexes import Direction, Space
from companion.games.joyride.scene.layout import Scene, Wall

GATOR = ""  # Pieces go by their owner's name, and no player's is empty.
Ends = tuple[Space, ...]
"""Front then rear. The Beetle-Gator has one space upright, and head then tail in a charge."""


class Link(Struct, frozen=True):
    """One piece in a chain: the space in which it is hit, and where that would leave it."""

    piece: str
    hit: Space
    ends: Ends
    spins: bool


class Chain(Struct, frozen=True):
    links: tuple[Link, ...]
    stuck: Wall | None = None
    """The edge that the last link cannot cross. None if every link can move."""
    loops: bool = False


class Board:
    def __init__(self, scene: Scene) -> None:
        self.pieces: dict[str, Ends] = {player: car.ends for player, car in scene.cars.items()}
        if scene.gator is not None:
            self.pieces[GATOR] = (scene.gator,)
        self._obstacles = frozenset(scene.obstacles)
        self._walls = frozenset(map(frozenset, scene.walls))
        self._taken = self._index()

    def piece_at(self, space: Space) -> str | None:
        return self._taken.get(space)

    def barred(self, start: Space, into: Space) -> bool:
        """Every edge of an obstacle is a barrier too (OB-1)."""
        return into in self._obstacles or frozenset((start, into)) in self._walls

    def clear_ahead(self, start: Space, heading: Direction) -> bool:
        """Nothing at all lies on this line, however far it runs."""
        for space in (*self._taken, *self._obstacles):
            if hexes.lies_ahead(start, heading, space):
                return False
        return not any(
            hexes.lies_ahead(start, heading, space) and hexes.beyond(space, heading, -1) in wall
            for wall in self._walls
            for space in wall
        )

    def move(self, moved: Mapping[str, Ends]) -> None:
        self.pieces = {**self.pieces, **moved}
        self._taken = self._index()

    def chain(self, mover: str, source: Space, hit: Space) -> Chain:
        """Who gives way if the mover enters `hit`, as the board stands before the step (JB-15)."""
        links: dict[str, Link] = {}
        while (piece := self.piece_at(hit)) is not None:
            if piece == mover or piece in links:
                return Chain(tuple(links.values()), (source, hit), loops=True)
            link, source, hit = self._give_way(piece, source, hit)
            links[piece] = link
            # The end that moves may not cross a wall, nor the car come to lie across one.
            if any(self.barred(start, hit) for start in (source, *link.ends)):
                return Chain(tuple(links.values()), (source, hit))
        return Chain(tuple(links.values()))

    def _give_way(self, piece: str, source: Space, hit: Space) -> tuple[Link, Space, Space]:
        """The piece's answer to a push, and the step by which it enters a new space."""
        ends, push = self.pieces[piece], hexes.towards(source, hit)
        other = next((end for end in ends if end != hit), hit)
        if other in (hit, hexes.beyond(hit, push)):
            slid = tuple(hexes.beyond(end, push) for end in ends)
            return Link(piece, hit, slid, spins=False), other, hexes.beyond(other, push)
        # The end that was hit swings round the other, away from the push (JB-14).
        arm = hexes.towards(other, hit)
        sides = (hexes.beyond(other, hexes.turned(arm, way)) for way in (1, -1))
        swung = max(sides, key=lambda side: hexes.distance(side, source))
        spun = tuple(swung if end == hit else end for end in ends)
        return Link(piece, hit, spun, spins=True), hit, swung

    def _index(self) -> dict[Space, str]:
        return {end: piece for piece, ends in self.pieces.items() for end in ends}
