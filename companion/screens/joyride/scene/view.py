"""Where each space is drawn: the mover at the origin, heading to the right."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.joyride.scene import hexes, layout
from companion.games.joyride.scene.hexes import Direction, Space
from companion.games.joyride.scene.layout import Scene

WIDE = 100  # A space, from flat side to flat side, in the drawing's units.
ROW = 86.6
TIP = 57.7
_RIM = 8  # Room for a wall on the outermost edge.


def along(cell: Space) -> float:
    """How many spaces on from the start. Every other row lies half-way between two."""
    return cell[0] + cell[1] / 2


def centre(cell: Space) -> tuple[int, int]:
    return round(along(cell) * WIDE), round(cell[1] * ROW)


@dataclass(frozen=True)
class View:
    """Turns the scene's spaces into cells, in which the line of travel is row 0."""

    origin: Space
    heading: Direction

    @classmethod
    def of(cls, scene: Scene) -> "View":
        return cls(*layout.line_of_travel(scene))

    def cell(self, space: Space) -> Space:
        moved = space[0] - self.origin[0], space[1] - self.origin[1]
        return hexes.rotated(moved, -hexes.DIRECTIONS.index(self.heading))

    def space(self, cell: Space) -> Space:
        q, r = hexes.rotated(cell, hexes.DIRECTIONS.index(self.heading))
        return q + self.origin[0], r + self.origin[1]

    def point(self, space: Space) -> tuple[int, int]:
        return centre(self.cell(space))

    def angle(self, start: Space, neighbour: Space) -> int:
        """In degrees clockwise from the line of travel, as SVG counts them."""
        lefts = hexes.DIRECTIONS.index(hexes.towards(self.cell(start), self.cell(neighbour)))
        return (180 - 60 * lefts) % 360 - 180


@dataclass(frozen=True)
class Patch:
    """The cells that are drawn: from `first` to `last` along the line, in these rows."""

    first: int
    last: int
    rows: range

    def row(self, r: int) -> list[Space]:
        return [(x - r // 2, r) for x in range(self.first, self.last + 1 - r % 2)]

    def __iter__(self) -> Iterator[Space]:
        return (cell for r in self.rows for cell in self.row(r))

    def __contains__(self, cell: Space) -> bool:
        return cell[1] in self.rows and self.first <= along(cell) <= self.last

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height."""
        left, top = self.first * WIDE - WIDE // 2, self.rows[0] * ROW - TIP
        width, height = (self.last - self.first + 1) * WIDE, (len(self.rows) - 1) * ROW + 2 * TIP
        return left - _RIM, round(top) - _RIM, width + 2 * _RIM, round(height) + 2 * _RIM
