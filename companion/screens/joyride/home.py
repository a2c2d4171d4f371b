"""Joyride on Home: a chase over hexes, its two tools, and how a race stands."""

from companion.core.text import Text
from companion.games.joyride.state import Race
from companion.screens.joyride import art
from companion.screens.kit.appearance import car_drawing, look
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.cover import Cover, Shortcut
from companion.screens.kit.markup import Child, span, tag

_ROAD = "".join(
    f"M{100 * column + 50 * (line % 2)} {87 * line}{art.HEX}"
    for line in range(-4, 5)
    for column in range(-5, 6)
)
_FLAG = "".join(f"M{370 + 24 * (n % 2)} {24 * n}h24v24h-24z" for n in range(-16, 16))
_CHASE = tag(
    "svg",
    "chase a-art",
    tag("path", "a-road", d=_ROAD),
    tag("path", "chequers", d=_FLAG),
    tag("path", "skid", d="M-470 -18h380M-470 18h380M-470 -105h250M-470 -69h250"),
    art.at(-100, 0, art.GUM_TRAP),
    art.at(-150, -174, art.OBSTACLE),
    art.at(250, 174, art.OBSTACLE),
    art.at(-50, -87, car_drawing(art.BLUE)),
    art.at(40, 0, car_drawing(art.RED)),
    art.at(250, 87, car_drawing(look("green", "square"))),
    art.at(190, -40, art.GATOR_LYING, angle=150),
    viewBox="-450 -260 900 560",
    preserveAspectRatio="xMidYMid slice",
)


def _standing(race: Race, avatars: Avatars) -> Child:
    """Home's own title gives the round."""
    token = race.token and Text("{player} has the token", player=avatars(race.token))
    return token and span("", art.TOKEN, " ", token)


COVER = Cover(
    _CHASE,
    (
        Shortcut(art.GUM, Text("How far?"), {"tool": "move"}),
        Shortcut(art.GATOR, Text("The board"), {"tool": "scene"}),
    ),
    _standing,
    teaches=True,
)
