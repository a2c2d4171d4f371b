"""A scene in SVG: the patch, the pieces at one moment, and what has happened up to then."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from companion.games.joyride.scene.board import GATOR, Board, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.layout import Scene
from companion.games.joyride.scene.outcome import Ask, Moment, Outcome
from companion.screens.joyride.scene import art
from companion.screens.joyride.scene.view import Patch, View, centre
from companion.screens.kit.cast import Cast
from companion.screens.kit.markup import Child, Html, join, tag


@dataclass(frozen=True)
class Drawing:
    scene: Scene
    answer: Outcome | Ask | None
    cast: Cast
    has_line: bool = True

    @cached_property
    def view(self) -> View:
        return View.of(self.scene)

    @cached_property
    def moments(self) -> Sequence[Moment]:
        return self.answer.moments if self.answer else [Moment(0, Board(self.scene).pieces)]

    def cells(self) -> set[Space]:
        """Every cell that holds a piece at any moment."""
        moved = (end for now in self.moments for ends in now.pieces.values() for end in ends)
        fixed = (*self.scene.gum, *self.scene.obstacles, *(wall[0] for wall in self.scene.walls))
        return set(map(self.view.cell, {*moved, *fixed}))

    def svg(
        self,
        patch: Patch,
        moment: int | None = None,
        *,
        under: Child = None,
        over: Child = None,
        classes: str = "",
        words: str | None = None,
    ) -> Html:
        """At this moment, or at the end. `words` say the same, unless the page already does."""
        last = len(self.moments) - 1
        upto = self.moments[: (last if moment is None else moment) + 1]
        start, now, point = upto[0].pieces, upto[-1].pieces, self.view.point
        driven = range(1, upto[-1].travelled + 1)
        moved = [piece for piece in start if start[piece] != now[piece]]
        if moment is None and isinstance(self.answer, Outcome) and self.answer.stop == "open":
            # With nowhere to end up yet, the Beetle-Gator waits at the start of its whole line.
            moved.remove(GATOR)
            driven = range(1, patch.last + 1)
        walls = (
            self._lying(art.WALL, wall[0], self.view.angle(*wall)) for wall in self.scene.walls
        )
        return tag(
            "svg",
            f"a-art {classes}".strip(),
            _ground(patch, self.has_line),
            self.has_line
            and tag("path", "a-driven", d=_outline((n, 0) for n in driven if (n, 0) in patch)),
            self.ring(self.scene.gum, "a-sticky"),  # Still shows when a car covers the gum.
            tag("g", "a-under", under),
            tag("g", "a-traps", (art.at(point(space), art.GUM) for space in self.scene.gum)),
            tag("g", "a-rocks", (art.at(point(x), art.OBSTACLE) for x in self.scene.obstacles)),
            tag("g", "a-ghosts", (self._piece(piece, [start[piece]]) for piece in moved)),
            self.has_line and _numbers(patch.last),
            tag("g", "a-pieces", (self._moving(piece, upto, piece in moved) for piece in now)),
            tag("g", "a-walls", walls),
            tag("g", "a-badges", self._marks(upto), len(upto) > last and self._costs()),
            tag("g", "a-over", over),
            viewBox="{} {} {} {}".format(*patch.box),
            role="img" if words else None,
            aria_label=words,
            aria_hidden=None if words else "true",
        )

    def ring(self, spaces: Iterable[Space], classes: str) -> Html:
        return tag("path", classes, d=_outline(map(self.view.cell, spaces)))

    def _lying(self, drawing: Child, space: Space, angle: int) -> Html:
        return tag(
            "g",
            "",
            drawing,
            transform="translate({} {}) rotate({})".format(*self.view.point(space), angle),
        )

    def _moving(self, piece: str, upto: Sequence[Moment], moved: bool) -> Html:
        history = [moment.pieces[piece] for moment in upto]
        return self._piece(piece, history if moved else history[:1], "a-moved" * moved)

    def _piece(self, piece: str, history: Sequence[Ends], classes: str = "") -> Html:
        """Placed by its style, so that the browser slides it from one paint to the next."""
        angle = 0
        for front, rear in (ends for ends in history if len(ends) == 2):
            # Always the short way round from where it last pointed.
            angle += (self.view.angle(rear, front) - angle + 180) % 360 - 180
        ends = history[-1]
        x, y = self.view.point(ends[0])
        style = f"transform:translate({x}px,{y}px) rotate({angle}deg);--angle:{angle}deg"
        if piece == GATOR:
            drawing = art.GATOR_LYING if len(ends) == 2 else art.GATOR_UPRIGHT
        else:
            drawing = art.car(self.cast.look(piece).symbol)
            style = f"{style};{self.cast.style(piece)}"
        return tag(
            "g", f"a-piece {classes}".strip(), drawing, style=style, data_key=f"piece:{piece}"
        )

    def _marks(self, upto: Sequence[Moment]) -> Iterator[Html]:
        """At the top of the space where each happened, and side by side if they share one."""
        earlier: Counter[Space] = Counter()
        for mark in (mark for moment in upto for mark in moment.marks if mark.matters):
            x, y = self.view.point(mark.at)
            yield art.at((x + 36 * earlier[mark.at], y - 52), art.badge(mark.kind))
            earlier[mark.at] += 1

    def _costs(self) -> Iterator[Html]:
        """Damage beside each car's front, and the token beside its rear."""
        if not isinstance(outcome := self.answer, Outcome):
            return
        for player, car in outcome.cars.items():
            (x, y), (rear_x, rear_y) = map(self.view.point, car.ends)
            if player in outcome.damaged:
                yield art.at((x - 12, y + 42), art.BURST, art.upright("1", "a-sign a-crash"))
            if player == outcome.token:
                yield art.at((rear_x + 12, rear_y + 42), art.COIN)


def _outline(cells: Iterable[Space]) -> str:
    return "".join("M{} {}".format(*centre(cell)) + art.HEX for cell in cells)


@lru_cache(maxsize=32)
def _ground(patch: Patch, has_line: bool) -> Html:
    line = _outline((n, 0) for n in range(1, patch.last + 1))
    return join(
        tag("path", "a-sand", d=_outline(patch)), has_line and tag("path", "a-lane", d=line)
    )


@lru_cache(maxsize=32)
def _numbers(last: int) -> Html:
    numbers = (art.at(centre((n, 0)), art.upright(n)) for n in range(1, last + 1))
    return tag("g", "a-counting", numbers)
