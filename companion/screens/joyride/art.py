"""Our one drawing of each piece, and small pictures made of them.

A piece lies on a space 100 wide at the origin, facing right. The car is the kit's.
"""

from companion.screens.kit import appearance
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, join, tag

HEX = "m0-58 50 29v58l-50 29-50-29v-58z"
RED, BLUE = appearance.look("red", "circle"), appearance.look("blue", "triangle")


def _paths(*shapes: tuple[str, str]) -> Html:
    return join(tag("path", f"a-{paint}", d=outline) for paint, outline in shapes)


def _dots(radius: float, *centres: tuple[int, int]) -> str:
    ring = f"a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"
    return "".join(f"M{x - radius} {y}{ring}" for x, y in centres)


def at(x: float, y: float, *parts: Child, angle: int = 0, scale: float = 1) -> Html:
    style = f"transform:translate({x:.0f}px,{y:.0f}px) rotate({angle}deg) scale({scale:.2f})"
    return tag("g", "", *parts, style=f"{style};--angle:{angle}deg")


def alone(drawing: Child, box: str = "-52 -52 104 104") -> Html:
    """A piece by itself, beside words that name it."""
    return tag("svg", "a-swatch a-art", drawing, viewBox=box, aria_hidden="true")


# In a charge the head is at the origin, and the tail a space behind.
GATOR_LYING = _paths(
    ("leg", "M-92-16l-14-22M-68-20v-22M-44-16l14-22M-92 16l-14 22M-68 20v22M-44 16l14 22"),
    ("hide", "M-100-14Q-128-12-146 4Q-122 14-100 14Z"),
    ("hide", "M-40-21Q-14-27 2-15L38-12Q48 0 38 12L2 15Q-14 27-40 21Z"),
    ("tooth", "M6-15l5-8 4 9 5-8 4 9 5-8 4 9zM6 15l5 8 4-9 5 8 4-9 5 8 4-9z"),
    ("shell", "M-110 0a42 28 0 1 0 84 0a42 28 0 1 0-84 0h84"),
    ("spot", _dots(5, (-84, -12), (-56, -13), (-84, 12), (-56, 13))),
    ("eye", _dots(7, (-12, -12), (-12, 12))),
    ("pupil", _dots(3, (-10, -12), (-10, 12), (35, -5), (35, 5))),
)
_GATOR = _paths(
    ("hide", "M-16 18Q-20 34-38 30Q-22 48 6 38L10 20Z"),
    ("leg", "M-2 0l22 2M-2 12l22 6M-2 22l16 12"),
    ("shell", "M-8-16a19 25 0 1 0 0 50a19 25 0 1 0 0-50v50"),
    ("spot", _dots(3.5, (-17, 2), (-17, 17), (1, 9))),
    ("tooth", "M8-24l4 8 4-9 4 8 4-9 4 8 4-9z"),
    ("hide", "M-20-14Q-26-38-4-37L36-36Q42-30 36-26L4-22L33-14Q34-7 26-7L-6-9Z"),
    ("eye", _dots(7, (-7, -34))),
    ("pupil", _dots(3, (-5, -34))),
)
GATOR_UPRIGHT = join(_paths(("plinth", _dots(45, (0, 0)))), _GATOR)
COIN = join(_paths(("coin", _dots(48, (0, 0)))), at(0, 0, _GATOR, scale=0.78))
GUM_TRAP = at(
    0,
    0,
    _paths(
        (
            "gum",
            "M-6-34C4-50 22-44 20-28C38-36 50-20 36-8C52 2 44 22 28 18C34 38 14 50 4 34"
            "C-8 50-30 42-24 24C-44 28-52 6-35-2C-50-16-38-36-22-27C-22-40-12-42-6-34Z",
        ),
        ("shine", _dots(4, (-27, -14), (24, -17), (9, 29))),
    ),
    scale=1.08,
)
OBSTACLE = _paths(
    ("kerb", "M0-52 45-26v52L0 52-45 26v-52z"),
    ("rock", "M-32 16l5-30 20-17 24 6 16 22-5 24-26 10z"),
    ("facet", "M-27-14l20-17 24 6-6 19-20 6z"),
)
# On the edge that the space faces.
WALL = _paths(("wall-edge", "M50-31v62"), ("wall", "M50-30v60"), ("wall-stripe", "M50-30v60"))
BURST = _paths(
    ("burst", "M0-27l6 14 14-7-4 15 14 6-14 6 5 15-15-6-6 13-6-13-15 6 5-15-14-6 14-6-4-15 14 7z")
)

GUM, GATOR, TOKEN = alone(GUM_TRAP), alone(GATOR_UPRIGHT), alone(COIN)
DAMAGE = alone(BURST, "-30 -30 60 60")


def _sketch(*parts: Child) -> Html:
    """A row of four spaces, for a button to show what it means."""
    road = _paths(("road", "".join(f"M{100 * space} 0{HEX}" for space in range(4))))
    return tag("svg", "sketch a-art", road, parts, viewBox="-56 -66 412 132", aria_hidden="true")


def _on(space: float, drawing: Child, angle: int = 0, scale: float = 1) -> Html:
    return at(100 * space, 0, drawing, angle=angle, scale=scale)


def _way(start: float, length: int = 60) -> Html:
    return _on(start, _paths(("way", f"M-25 0h{length}m-22-22l22 22-22 22")))


def _sign(space: float, picture: Html) -> Html:
    """An icon fills the box that it is put in."""
    return _on(space, tag("svg", "a-sign", picture, x=-36, y=-36, width=72, height=72))


_OURS, _THEIRS = appearance.car_drawing(RED), appearance.car_drawing(BLUE)
_HALF = _on(3, tag("text", "a-half", "½"))
_CRASH = _on(0, BURST, scale=1.5)
_ASLANT = at(185, -40, _THEIRS, angle=-120, scale=0.85)
# By whether the car is reversing: it always travels to the right.
_SETTING_OFF = {False: _on(1, _OURS), True: _on(0, _OURS, 180)}
GUM_LEADING = {
    reverse: _sketch(_on(1, GUM_TRAP, scale=1.25), car, _way(2, 50), _HALF)
    for reverse, car in _SETTING_OFF.items()
}
GUM_TRAILING = {
    reverse: _sketch(_on(0, GUM_TRAP, scale=1.25), car, _way(2, 150))
    for reverse, car in _SETTING_OFF.items()
}
GUM_PUSHED = _sketch(_on(3, GUM_TRAP, scale=1.25), _on(1, _THEIRS), _on(3, _OURS), _on(1.5, _CRASH))
REAR_END = _sketch(_on(1, _OURS), _on(3, _THEIRS))
HEAD_ON = _sketch(_on(1, _OURS), _on(2, _THEIRS, 180))
SIDE_SWIPE = _sketch(_on(1, _OURS), _ASLANT)
BARRIER = _sketch(_on(2, _OURS), _on(2.1, WALL, scale=1.3))
PILE_UP = _sketch(_on(1, _OURS), _on(3, _THEIRS), _on(2.9, WALL, scale=1.3), _on(1.5, _CRASH))
INTO_GATOR = _sketch(_on(1, _OURS), _on(2, GATOR_UPRIGHT))
BONUS = _sketch(_on(1, _OURS), _sign(2, icon("gift")), _way(3, 50))
ANCHOR = _sketch(_sign(0, icon("anchor")), _on(2, _OURS), _way(3, 50))
CAME_FREE = _sketch(_on(1, _OURS), _way(2, 150))
LINE = _sketch(_on(1, _OURS), _sign(2, icon("flag")), _way(3, 50))
FINISH = _sketch(_on(1, _OURS), _sign(2, icon("trophy")), _way(3, 50))
SCENE = _sketch(_on(1, _OURS), _ASLANT, _on(3, GATOR_UPRIGHT))
ATTACK = _sketch(_on(0.8, GATOR_UPRIGHT), _on(3, _THEIRS), _on(1.5, _CRASH))
CHARGE = _sketch(_on(1, GATOR_LYING), _way(2, 150))
GATOR_CRASH = _sketch(
    _on(1, GATOR_LYING), _on(3, _THEIRS), _on(2.9, WALL, scale=1.3), _on(1.5, _CRASH)
)
