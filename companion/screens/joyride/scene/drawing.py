"""A scene in SVG. A space is 100 units wide, and the board is never turned."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.core.text import Text, Words
from companion.games.joyride.scene import hexes
from companion.games.joyride.scene.board import GATOR, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Drive, Scene
from companion.games.joyride.scene.outcome import Ask, Outcome
from companion.screens.joyride import art
from companion.screens.kit.appearance import car_drawing
from companion.screens.kit.avatars import Avatars
from companion.screens.kit.markup import Child, Html, join, tag

Point = tuple[float, float]
ROW = 87
_TILE = "".join(f"M{x} {y}{art.HEX}" for x, y in ((0, 0), (100, 0), (50, 87), (0, 174), (100, 174)))
GROUND = join(
    tag(
        "pattern",
        "",
        tag("path", "a-road", d=_TILE),
        id="tarmac",
        width=100,
        height=2 * ROW,
        patternUnits="userSpaceOnUse",
    ),
    tag("rect", "", x=-9000, y=-9000, width=18000, height=18000, fill="url(#tarmac)"),
)
_SMALLEST = 640, 300  # Of the view, so that two pieces are not drawn absurdly large.
_TAG_HEIGHT, _LETTER, _SIGN = 44, 16, 42
_NEARBY = sorted(
    ((25 * across, 15 * down) for across in range(-12, 13) for down in range(-20, 21)),
    key=lambda way: math.hypot(1.2 * way[0], way[1] - 5),
)


def point(space: Space) -> tuple[int, int]:
    return 100 * space[0] + 50 * space[1], ROW * space[1]


def angle(start: Space, neighbour: Space) -> int:
    """In degrees clockwise, as SVG counts them."""
    return -60 * hexes.DIRECTIONS.index(hexes.towards(start, neighbour))


def outline(spaces: Iterable[Space], classes: str) -> Html:
    return tag("path", classes, d="".join("M{} {}".format(*point(x)) + art.HEX for x in spaces))


def on(space: Space, drawing: Child, degrees: int = 0) -> Html:
    return art.at(*point(space), drawing, angle=degrees)


def _arrow(spaces: Sequence[Space], classes: str) -> Html:
    line = "M" + "L".join("{} {}".format(*point(space)) for space in spaces)
    head = on(spaces[-1], tag("path", "", d="M-22-20L0 0-22 20"), angle(*spaces[-2:]))
    return tag("g", classes, tag("path", "", d=line), head)


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, middle: Point, width: float, height: float) -> "_Box":
        x, y = middle
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def meets(self, other: "_Box") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class _Tags:
    """Names and numbers, each in the nearest place where it covers nothing."""

    def __init__(self, taken: Iterable[_Box]) -> None:
        self.taken = [*taken]
        self.pieces = len(self.taken)
        self.drawn: list[Html] = []
        self.lines = ""

    def add(self, about: Point, width: float, drawing: Child, below: bool) -> None:
        (x, y), way = about, 1 if below else -1
        places = ((x + across, y + way * down) for across, down in _NEARBY)
        free = (place for place in places if self._free(about, place, width))
        place = next(free, None) or (x, min(box.top for box in self.taken) - _TAG_HEIGHT)
        self.taken.append(self._box(place, width))
        self.drawn.append(art.at(*place, drawing))
        edge = place[1] - math.copysign(min(18, abs(place[1] - y)), place[1] - y)
        self.lines += f"M{x:.0f} {y:.0f}L{place[0]:.0f} {edge:.0f}"

    def _box(self, middle: Point, width: float) -> _Box:
        return _Box.around(middle, width + 8, _TAG_HEIGHT + 8)

    def _free(self, about: Point, place: Point, width: float) -> bool:
        """Its line must not run behind another tag either, or it would seem to be that one's."""
        if any(map(self._box(place, width).meets, self.taken)):
            return False
        line = _Box(*map(min, about, place), *map(max, about, place))
        return not any(map(line.meets, self.taken[self.pieces :]))


class Replay:
    """A move that has been played out, drawn at any of its moments in one and the same view."""

    def __init__(
        self, scene: Scene, answer: Outcome | Ask, avatars: Avatars, numbered: bool = True
    ) -> None:
        self.scene, self.answer, self.avatars = scene, answer, avatars
        self._steps = answer.steps if numbered else []
        self.moments, self.last = answer.moments, len(answer.moments) - 1
        self.mover = scene.action.player if isinstance(scene.action, Drive) else GATOR
        self._ends = self._tags(0), self._tags(self.last)

    def svg(self, moment: int, words: Words, step: int | None = None, plays: bool = False) -> Html:
        """`step` is the one to point out. If it `plays`, the page's script moves the pieces."""
        scene, pieces = self.scene, self.moments[moment].pieces
        began = self._left_behind(moment)
        whole = step is None and moment in (0, self.last)
        tags = self._ends[moment > 0] if whole else self._tags(moment, step)
        crashes = (edge for mark in self.moments[moment].marks for edge in mark.crashes)
        lit = [] if step is None else [self._steps[step][1].at]
        return tag(
            "svg",
            "a-art replay",
            GROUND,
            outline(self._route(self.last)[1:], "a-lane"),
            outline(scene.gum, "a-sticky"),
            outline(lit, "a-picked"),
            tag("g", "a-ghosts a-late", (self._ghost(piece, x) for x, piece in began.items())),
            self._trail(moment),
            tag("g", "a-late", (art.at(*_middle(edge), art.BURST, scale=2) for edge in crashes)),
            tag("path", "a-leader a-late", d=tags.lines),
            tag(
                "g",
                "a-fixed",
                (on(space, art.GUM_TRAP) for space in scene.gum),
                (on(space, art.OBSTACLE) for space in scene.obstacles),
                (on(wall[0], art.WALL, angle(*wall)) for wall in scene.walls),
            ),
            tag("g", "a-pieces", (self._piece(piece, moment, plays) for piece in pieces)),
            tag("g", "a-tags a-late", tags.drawn),
            viewBox=self._view(tags),
            role="img",
            aria_label=words,
            data_moment=moment if plays else None,
            data_step=step if plays else None,
        )

    def _view(self, tags: _Tags) -> str:
        passed = {end for now in self.moments for ends in now.pieces.values() for end in ends}
        boxes = [_Box.around(point(x), 100, 110) for x in (*passed, *self._route(self.last))]
        crashes = (edge for _, mark in self.answer.steps for edge in mark.crashes)
        boxes += [_Box.around(_middle(edge), 110, 110) for edge in crashes]
        boxes += [box for each in (*self._ends, tags) for box in each.taken]
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        width = max(max(rights) - min(lefts) + 40, _SMALLEST[0])
        height = max(max(bottoms) - min(tops) + 16, _SMALLEST[1])
        middle = (min(lefts) + max(rights)) / 2, (min(tops) + max(bottoms)) / 2
        left, top, _, _ = _Box.around(middle, width, height)
        return f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"

    def _route(self, moment: int) -> list[Space]:
        """The spaces that the mover's leading end has been on."""
        end = -(isinstance(self.scene.action, Drive) and self.scene.action.reverse)
        leads = {now.travelled: now.pieces[self.mover][end] for now in self.moments[moment::-1]}
        route = [*leads.values()][::-1]
        if moment == self.last and isinstance(self.answer, Outcome) and self.answer.stop == "open":
            route += [hexes.beyond(route[-1], hexes.towards(*route[-2:]), n) for n in (1, 2)]
        return route

    def _trail(self, moment: int) -> Child:
        """Before the move, the way ahead. It ends where the Beetle-Gator stands up."""
        route = self._route(moment or self.last)
        if moment and self.moments[moment].pieces[self.mover] == tuple(route[-2:-1]):
            route.pop()
        return len(route) > 1 and _arrow(route, "a-trail" if moment else "a-trail a-ahead")

    def _left_behind(self, moment: int) -> dict[Space, str]:
        """The spaces where pieces began, unless a piece is there now."""
        start, now = self.moments[0].pieces, self.moments[moment].pieces
        taken = {*self.scene.gum, *(end for ends in now.values() for end in ends)}
        return {end: piece for piece, ends in start.items() for end in ends if end not in taken}

    def _ghost(self, piece: str, space: Space) -> Html:
        """The part of a piece that began on this space."""
        if piece == GATOR:
            return on(space, art.GATOR_UPRIGHT)
        car = self.scene.cars[piece]
        left = -50 if space == car.front else -150
        drawing = car_drawing(self.avatars.look(piece))
        size = {"x": left, "y": -50, "width": 100, "height": 100}
        half = tag("svg", "a-half-car", drawing, viewBox=f"{left} -50 100 100", **size)
        return on(car.front, half, angle(car.rear, car.front))

    def _piece(self, piece: str, moment: int, plays: bool) -> Html:
        history = [now.pieces[piece] for now in self.moments]
        if piece != GATOR:
            return _moving(car_drawing(self.avatars.look(piece)), history, moment, plays)
        if not (lying := [ends for ends in history if len(ends) == 2]):
            return _moving(art.GATOR_UPRIGHT, history, moment, plays)
        # It is only seen to lie down while the charge is playing, or at a step of it.
        charge = [lying[min(max(n - 1, 0), len(lying) - 1)] for n in range(len(history))]
        if len(history[moment]) == 2:
            return _moving(art.GATOR_LYING, charge, moment, plays)
        return join(
            plays and tag("g", "a-early", _moving(art.GATOR_LYING, charge, moment, plays)),
            tag("g", "a-late", on(history[moment][0], art.GATOR_UPRIGHT)),
        )

    def _tags(self, moment: int, step: int | None = None) -> _Tags:
        scene, pieces = self.scene, self.moments[moment].pieces
        began = self._left_behind(moment)
        lying = [*pieces.values(), *((space,) for space in (*scene.gum, *scene.obstacles, *began))]
        middles = [x for ends in lying for x in (*map(point, ends), _middle(ends))]
        tags = _Tags(
            [
                *(_Box.around(middle, 104, 100) for middle in middles),
                *(_Box.around(_middle(wall), 70, 84) for wall in scene.walls),
                *(_Box.around(point(space), 100, 40) for space in self._route(moment or self.last)),
            ]
        )
        for player in scene.cars:
            tags.add(_middle(pieces[player]), *self._name(player, moment), below=True)
        if start := [space for space in began if began[space] == self.mover]:
            words = Text("Started here")
            tags.add(_middle(start), 12 * len(str(words)), tag("text", "a-note", words), below=True)
        for number, (_, mark) in enumerate(self._steps):
            if number == step or (step is None and moment == self.last):
                disc = tag("circle", "a-number", r=21), tag("text", "a-digits", number + 1)
                where = _middle(mark.crashes[-1]) if mark.crashes else point(mark.at)
                tags.add(where, _TAG_HEIGHT, disc, below=False)
        return tags

    def _name(self, player: str, moment: int) -> tuple[float, Html]:
        """Its width and its drawing, with the damage and the token once the move is over."""
        over = self.answer if moment == self.last and isinstance(self.answer, Outcome) else None
        signs = []
        if over and player in over.damaged:
            signs.append(join(art.BURST, tag("text", "a-hurt", 1)))
        if player == (over.token if over else self.scene.token):
            signs.append(art.at(0, 0, art.COIN, scale=0.5))
        letters = _LETTER * sum(2 if ord(letter) > 0x2E80 else 1 for letter in player)
        width = letters + 32 + _SIGN * len(signs)
        left = round(-width / 2)
        plate = tag("rect", "a-plate", x=left, y=-22, width=width, height=_TAG_HEIGHT, rx=22)
        name = tag(
            "text",
            "a-name",
            player,
            x=left + 16 + letters // 2,
            textLength=letters,
            lengthAdjust="spacingAndGlyphs",
        )
        after = (
            art.at(left + letters + 43 + _SIGN * n, 0, sign, scale=0.76)
            for n, sign in enumerate(signs)
        )
        return width, tag("g", "", plate, name, after, style=self.avatars.style(player))


def _middle(spaces: Sequence[Space]) -> Point:
    xs, ys = zip(*map(point, spaces), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def _moving(drawing: Html, history: Sequence[Ends], moment: int, plays: bool) -> Html:
    degrees, places = 0, []
    for ends in history:
        if len(ends) == 2:  # Always the short way round from where it last pointed.
            degrees += (angle(ends[1], ends[0]) - degrees + 180) % 360 - 180
        places.append((*point(ends[0]), degrees))
    x, y, degrees = places[moment]
    way = " ".join("{},{},{}".format(*place) for place in places) if plays else None
    return tag("g", "a-piece", art.at(x, y, drawing, angle=degrees), data_way=way)
