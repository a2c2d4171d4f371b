"""Spaces on a hex board, in axial coordinates."""

from typing import Literal

Space = tuple[int, int]
Direction = Literal["e", "ne", "nw", "w", "sw", "se"]

# In the order of turning left.
_STEPS: dict[Direction, Space] = {
    "e": (1, 0),
    "ne": (1, -1),
    "nw": (0, -1),
    "w": (-1, 0),
    "sw": (-1, 1),
    "se": (0, 1),
}
DIRECTIONS = tuple(_STEPS)
_BY_STEP = {step: direction for direction, step in _STEPS.items()}


def beyond(space: Space, direction: Direction, spaces: int = 1) -> Space:
    q, r = _STEPS[direction]
    return space[0] + q * spaces, space[1] + r * spaces


def neighbours(space: Space) -> list[Space]:
    return [beyond(space, direction) for direction in DIRECTIONS]


def towards(start: Space, neighbour: Space) -> Direction:
    return _BY_STEP[neighbour[0] - start[0], neighbour[1] - start[1]]


def turned(direction: Direction, lefts: int) -> Direction:
    return DIRECTIONS[(DIRECTIONS.index(direction) + lefts) % 6]


def distance(one: Space, other: Space) -> int:
    q, r = one[0] - other[0], one[1] - other[1]
    return max(abs(q), abs(r), abs(q + r))


def lies_ahead(start: Space, direction: Direction, space: Space) -> bool:
    return space != start and space == beyond(start, direction, distance(start, space))
