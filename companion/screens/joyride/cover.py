"""The picture on Home: a chase over hexes, drawn with the scene's own pieces."""

from companion.screens.joyride.scene import art
from companion.screens.kit.markup import Child, Html, tag


def _piece(x: int, y: int, turn: int, drawing: Child, colour: str | None = None) -> Html:
    paint = colour and f"--player:{colour};--paint:{colour};--on-paint:#fff"
    return tag("g", "", drawing, transform=f"translate({x} {y}) rotate({turn})", style=paint)


_ROAD = "".join(
    f"M{100 * column + 50 * (line % 2)} {87 * line}{art.HEX}"
    for line in range(-4, 5)
    for column in range(-6, 7)
)
_FLAG = "".join(f"M{370 + 24 * (n % 2)} {24 * n}h24v24h-24z" for n in range(-16, 16))

COVER = tag(
    "svg",
    "chase a-art",
    tag("path", "tarmac", d=_ROAD),
    tag("path", "chequers", d=_FLAG),
    tag("path", "skid", d="M-470 -18h380M-470 18h380M-470 -105h250M-470 -69h250"),
    _piece(-100, 0, 0, art.GUM),
    _piece(-150, -174, 0, art.OBSTACLE),
    _piece(250, 174, 0, art.OBSTACLE),
    _piece(-50, -87, 0, art.car("▲"), "#2f80e4"),
    _piece(40, 0, 0, art.car("●"), "#e0483e"),
    _piece(250, 87, 0, art.car("■"), "#1f9d5b"),
    _piece(190, -40, 150, art.GATOR_LYING),
    viewBox="-450 -260 900 560",
    preserveAspectRatio="xMidYMid slice",
)
