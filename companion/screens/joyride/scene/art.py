"""Our drawing of each piece. Each lies on a space 100 wide at the origin, facing right."""

from functools import cache

from companion.games.joyride.scene.outcome import MarkKind
from companion.screens.kit.markup import Child, Html, join, tag

HEX = "m0-58 50 29v58l-50 29-50-29v-58z"


def _paths(*shapes: tuple[str, str]) -> Html:
    return join(tag("path", f"a-{paint}", d=outline) for paint, outline in shapes)


def _dots(radius: float, *centres: tuple[int, int]) -> str:
    ring = f"a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"
    return "".join(f"M{x - radius} {y}{ring}" for x, y in centres)


def upright(words: Child, classes: str = "") -> Html:
    """Text that stays level however its piece, or the whole patch, is turned."""
    return tag("text", f"a-level {classes}".strip(), words)


def at(point: tuple[int, int], *parts: Child, classes: str = "") -> Html:
    return tag("g", classes, *parts, transform="translate({} {})".format(*point))


# The front is at the origin, with lamps and an arrow. The rear is square, with a wing.
_BONNET = "H18Q44-25 44 0Q44 25 18 25"
_BODY = f"M-132-25{_BONNET}H-132Z"
_LAMPS = _paths(("lamp", _dots(6, (34, -17), (34, 17))), ("nose", "M2-13l16 13-16 13"))
_CAR = join(
    _paths(
        ("halo", _BODY),
        ("tyre", "M-118-35h30v70h-30zM-22-35h28v70h-28z"),
        ("body", _BODY),
        ("wing", "M-143-32h13v64h-13z"),
        ("glass", "M-48-17l24-4q9 21 0 42l-24-4z"),
    ),
    _LAMPS,
)
_HALF = f"M-36-25{_BONNET}H-36Z"
NOSE = join(_paths(("halo", _HALF), ("body", _HALF)), _LAMPS)


@cache
def car(symbol: str) -> Html:
    return join(_CAR, at((-84, 0), upright(symbol, "a-symbol")))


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
GATOR_UPRIGHT = tag(
    "g",
    "a-level",
    _paths(
        ("plinth", _dots(45, (0, 0))),
        ("hide", "M-16 18Q-20 34-38 30Q-22 48 6 38L10 20Z"),
        ("leg", "M-2 0l22 2M-2 12l22 6M-2 22l16 12"),
        ("shell", "M-8-16a19 25 0 1 0 0 50a19 25 0 1 0 0-50v50"),
        ("spot", _dots(3.5, (-17, 2), (-17, 17), (1, 9))),
        ("tooth", "M8-24l4 8 4-9 4 8 4-9 4 8 4-9z"),
        ("hide", "M-20-14Q-26-38-4-37L36-36Q42-30 36-26L4-22L33-14Q34-7 26-7L-6-9Z"),
        ("eye", _dots(7, (-7, -34))),
        ("pupil", _dots(3, (-5, -34))),
    ),
)
GUM = _paths(
    (
        "gum",
        "M-6-34C4-50 22-44 20-28C38-36 50-20 36-8C52 2 44 22 28 18C34 38 14 50 4 34"
        "C-8 50-30 42-24 24C-44 28-52 6-35-2C-50-16-38-36-22-27C-22-40-12-42-6-34Z",
    ),
    ("shine", _dots(4, (-27, -14), (24, -17), (9, 29))),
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
COIN = join(_paths(("coin", _dots(19, (0, 0)))), upright("🐊", "a-coin-face"))
_SIGNS: dict[MarkKind, str] = {"halving": "½", "push": "»", "spin": "↻", "crash": "!", "note": "i"}


@cache
def badge(kind: MarkKind) -> Html:
    disc = BURST if kind == "crash" else _paths((f"badge a-{kind}", _dots(19, (0, 0))))
    return join(disc, upright(_SIGNS.get(kind, ""), f"a-sign a-{kind}"))


def swatch(drawing: Child, box: str = "-52 -52 104 104", style: str | None = None) -> Html:
    """A piece by itself, beside words that name it."""
    return tag("svg", "a-swatch a-art", drawing, viewBox=box, style=style, aria_hidden="true")


def painted(drawing: Child, style: str) -> Html:
    return tag("g", "", drawing, style=style)
