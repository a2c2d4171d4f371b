"""A before and after for each clause. Only the set-up is written here: the rules play it out."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.core.text import Joined, Text
from companion.games.joyride.events import House
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.scene import report
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Placed, Wall
from companion.games.joyride.scene.outcome import Outcome
from companion.screens.joyride import one_off
from companion.screens.joyride.scene.draft import START, Draft, encode
from companion.screens.joyride.scene.drawing import Replay
from companion.screens.kit import drafts
from companion.screens.kit.game_page import here
from companion.screens.kit.markup import Html, div, tag
from companion.screens.kit.screen import Screen


def picture(screen: Screen, clause_id: str, house: Mapping[str, str]) -> Html | None:
    if clause_id not in EXAMPLES:
        return None
    (before, draft), cast = EXAMPLES[clause_id], one_off.stand_ins()
    scene = draft.scene(cast.names, house=msgspec.convert(house, House))
    outcome = draft.answer(scene, cast.names)
    assert isinstance(outcome, Outcome)
    replay = Replay(scene, outcome, cast, numbered=False)
    after = Joined(report.sentences(scene, outcome).values())

    def half(moment: int, title: Text, words: Text) -> Html:
        caption = tag("figcaption", "", tag("b", "", title), ": ", words)
        return tag("figure", "", replay.svg(moment, title), caption)

    open_it = partial(
        screen.go,
        JOYRIDE.page,
        tool="scene",
        scene=encode(replace(draft, stand_ins=True)),
        draft=drafts.encode({"house": scene.house}),
        back=here(screen),
    )
    return div(
        "scene-diagram",
        half(0, Text("Before"), before),
        half(replay.last, Text("After"), after),
        screen.button(Text("Try it"), f"try:{clause_id}", open_it),
    )


def _drive(spaces: int, *others: Placed, **more: Any) -> Draft:
    return Draft(dict(enumerate((START, *others))), driver=0, spaces=spaces, **more)


def _gator(*cars: Placed, **more: Any) -> Draft:
    return Draft(dict(enumerate(cars)), gator=(0, 0), **more)


def _away(rear: int) -> Placed:
    return Placed((rear + 1, 0), (rear, 0))


def _facing(front: int) -> Placed:
    return Placed((front, 0), (front + 1, 0))


def _angled(front: int) -> Placed:
    return Placed((front, 0), (front - 1, 1))


def _wall(after: int) -> tuple[Wall, ...]:
    return (((after, 0), (after + 1, 0)),)


def _gum(*spaces: int) -> tuple[Space, ...]:
    return tuple((space, 0) for space in spaces)


_BESIDE = Placed((0, 1), (-1, 2))
_ACROSS = Placed((2, 1), (2, 0))

EXAMPLES: dict[str, tuple[Text, Draft]] = {
    "GT-1": (Text("Red has 6 to go, with gum on space 2."), _drive(6, gum=_gum(2))),
    "GT-2": (
        Text("Red reverses 3, with its rear on the gum."),
        _drive(3, reverse=True, gum=_gum(-1)),
    ),
    "GT-3": (
        Text("Red has 4 to go. Blue is just ahead, with its front on the gum."),
        _drive(4, _away(1), gum=_gum(2)),
    ),
    "GT-4": (
        Text("Red has 6 to go, and starts with its front on the gum."),
        _drive(6, gum=_gum(0)),
    ),
    "GT-5": (
        Text("Red has 9 to go, with gum on space 1 and Blue's rear on space 3."),
        _drive(9, _away(3), gum=_gum(1)),
    ),
    "GT-6": (Text("Red has 4 to go, with only its rear on the gum."), _drive(4, gum=_gum(-1))),
    "GT-7": (
        Text("Red has 5 to go, and starts with its front on the gum."),
        _drive(5, gum=_gum(0)),
    ),
    "GT-8": (
        Text("Red dropped gum behind itself, and now reverses 3 over it."),
        _drive(3, reverse=True, gum=_gum(-2)),
    ),
    "GT-9": (
        Text("Red's Lock move is 4, off the gum. Its Roll move is still to come."),
        _drive(4, gum=_gum(0)),
    ),
    "OB-1": (Text("Red has 5 to go, with an obstacle on space 3."), _drive(5, obstacles=((3, 0),))),
    "BG-1": (
        Text("The Beetle-Gator starts upright in one space. Its first charge is at a wall."),
        _gator(walls=_wall(4)),
    ),
    "BG-2": (
        Text("The first holder sends it past Red, at a wall."),
        _gator(Placed((2, 1), (1, 1)), walls=_wall(4)),
    ),
    "BG-3": (
        Text("A round begins. Red is next to it, so it may attack or move. It attacks."),
        _gator(_BESIDE, _away(2), attack=True, target=0),
    ),
    "BG-4": (
        Text("Red is next to the Beetle-Gator, and Blue is not. It attacks."),
        _gator(_BESIDE, _away(2), attack=True, target=0),
    ),
    "BG-5": (
        Text("It charges at a wall, with Red's front poking into its path."),
        _gator(_angled(2), walls=_wall(5)),
    ),
    "BG-6": (Text("It charges at Red's rear, on space 3."), _gator(_away(3))),
    "BG-7": (
        Text("It charges at Red, which has one free space before a wall."),
        _gator(_away(3), walls=_wall(5)),
    ),
    "BG-8": (Text("It charges at a wall just beyond space 4."), _gator(walls=_wall(4))),
    "BG-9": (
        Text("Red's front pokes into its path. Further on, Blue is right behind Green."),
        _gator(_angled(2), _away(3), _away(5)),
    ),
    "BG-10": (Text("Red has 5 to go, with the Beetle-Gator on space 2."), _drive(5, gator=(2, 0))),
    "BG-11": (
        Text("Red has 7 to go. The Beetle-Gator is on space 2, one space short of a wall."),
        _drive(7, gator=(2, 0), walls=_wall(3)),
    ),
    "BG-12": (
        Text("With three cars about, it has more to run into."),
        _gator(_angled(2), Placed((3, 0), (3, -1)), _away(5)),
    ),
    "BG-13": (
        Text("It charges at a wall, over two Gum Traps."),
        _gator(gum=_gum(1, 3), walls=_wall(5)),
    ),
    "JB-6": (Text("Red has 6 to go, with Blue's rear on space 3."), _drive(6, _away(3))),
    "JB-7": (
        Text("Red has 5 to go. Blue faces it from space 2, and chooses to be pushed back."),
        _drive(5, _facing(2), choices={1: "pushed"}),
    ),
    "JB-8": (
        Text("Red has 7 to go. Blue is ahead, one space short of a wall."),
        _drive(7, _away(2), walls=_wall(4)),
    ),
    "JB-9": (Text("Red has 5 to go, with a wall just beyond space 3."), _drive(5, walls=_wall(3))),
    "JB-11": (Text("Red has 6 to go, and uses an Anchor."), _drive(6, anchor=True)),
    "JB-12": (Text("Red steers left, with 3 to go."), _drive(3, steer="left")),
    "JB-13": (
        Text("Red has 4 to go. Blue's rear is in its path, but Blue lies at an angle."),
        _drive(4, _ACROSS),
    ),
    "JB-14": (
        Text("Red has 4 to go, with Blue's front poking into its path."),
        _drive(4, _angled(2)),
    ),
    "JB-15": (
        Text("Red has 4 to go. Blue is just ahead, and Green lies at an angle beyond it."),
        _drive(4, _away(1), Placed((3, 0), (2, 1))),
    ),
}
