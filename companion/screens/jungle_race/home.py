"""Jungle Race on Home: five pilots racing through the jungle, and the score of an open game."""

from companion.core.text import Text
from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.games.jungle_race.report import ranks
from companion.games.jungle_race.state import Race
from companion.games.jungle_race.track import PILOTS
from companion.screens.jungle_race.pieces import FACES
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.cover import Cover, Shortcut
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, join, span, tag
from companion.screens.kit.screen import Screen

_FRONDS = "".join(
    f'<path d="M0 0Q45-44 104 8Q50-8 0 0" transform="scale({side} 1) rotate({turn})"/>'
    for side in (1, -1)
    for turn in (-52, -14, 26)
)
_PALMS = "".join(
    f'<g transform="translate({x} {y}) scale({size})" fill="{green}">'
    f'<path d="M-6 0Q-26 120-12 250H12Q-6 120 6 0" fill="#7a5230"/>{_FRONDS}</g>'
    for x, y, size, green in (
        (250, 150, 0.6, "#3f9d5a"),
        (470, 170, 0.55, "#3f9d5a"),
        (80, 90, 1, "#1f7f48"),
        (640, 80, 1.05, "#1f7f48"),
    )
)
_JUNGLE = Html(
    '<svg class="jr-jungle" viewBox="0 0 700 480" preserveAspectRatio="xMidYMax slice">'
    '<rect width="700" height="480" fill="#bfe8e0"/>'
    '<circle cx="380" cy="95" r="54" fill="#ffe08a"/>'
    '<path d="M0 230Q110 140 230 215T470 205T700 190V480H0" fill="#86c98a"/>'
    f"{_PALMS}"
    '<path d="M0 290Q40 240 85 282Q140 228 200 280Q255 240 305 284Q365 230 425 280Q480 240 530 284'
    'Q590 228 645 280Q675 255 700 270V480H0" fill="#2b8a50"/>'
    '<path d="M0 330Q350 300 700 330V480H0" fill="#c9a26a"/>'
    '<path d="M0 408Q350 424 700 408V480H0" fill="#14573d"/>'
    "</svg>"
)


def _score(race: Race, avatars: Avatars) -> Child:
    if not any(race.totals.values()):
        return None
    return [
        span("", avatars(name), " ", tag("b", "", race.totals[name]), " ") for name in ranks(race)
    ]


def _quick_start(screen: Screen, players: tuple[str, ...]) -> None:
    screen.go(JUNGLE_RACE.page, game=screen.saves.start(JUNGLE_RACE, players, Setup()))


# The cars carry no names, since this is drawn once for every language.
_CARS = [span(f"jr-car {x}", emoji(FACES[x]), span("jr-name")) for x in PILOTS]
COVER = Cover(
    art=join(_JUNGLE, div("jr-parade", _CARS)),
    shortcuts=[Shortcut(icon("calculator"), Text("Score one stage"), {"tool": "score"})],
    standing=_score,
    teaches=True,
    quick_start=_quick_start,
)
