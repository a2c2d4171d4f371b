"""The cars that the tools offer when no race is set up."""

from itertools import islice

from companion.core.text import Text
from companion.core.words import fold
from companion.screens.kit import line_up
from companion.screens.kit.avatars import Avatars, avatars_of
from companion.screens.kit.screen import Screen

_CARS = 4


def stand_ins() -> Avatars:
    """Named for the colours that their seats are drawn in."""
    colours = (Text("Red"), Text("Blue"), Text("Green"), Text("Gold"))
    return Avatars(tuple(map(str, colours)), cars=True)


def cars(screen: Screen) -> Avatars:
    """Those who last played Joyride, made up to four with spare cars."""
    if not (players := line_up.last_players(screen)):
        return stand_ins()
    taken = set(map(fold, players))
    spare = (str(Text("Car {n}", n=n)) for n in range(len(players) + 1, 2 * _CARS + 1))
    free = (name for name in spare if fold(name) not in taken)
    return avatars_of(screen, (*players, *islice(free, max(0, _CARS - len(players)))))
