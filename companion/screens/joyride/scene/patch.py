"""The patch of hexes: the drawing, with a real button over each space."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache, partial

from companion.core.words import count
from companion.games.joyride.scene import hexes, layout
from companion.games.joyride.scene.board import GATOR, Ends
from companion.games.joyride.scene.hexes import Space
from companion.games.joyride.scene.outcome import Ask, Outcome
from companion.screens.joyride.scene import art, edits
from companion.screens.joyride.scene.bench import Bench
from companion.screens.joyride.scene.draft import Piece
from companion.screens.joyride.scene.view import WIDE, Patch, along
from companion.screens.kit.markup import Html, div, join, tag

BEHIND, AHEAD, ROWS = -2, 16, range(-3, 4)


def extent(bench: Bench) -> Patch:
    """Long enough for the whole move, and for every piece beside the line."""
    draft = bench.draft
    pieces = (math.ceil(along(cell)) for cell in bench.drawing.cells() if cell[1] in ROWS)
    rolled = 0 if draft.driver is None else draft.spaces or 0
    return Patch(BEHIND, max(AHEAD, rolled, layout.FURTHEST * draft.far, *pieces), ROWS)


def out_of_sight(bench: Bench) -> list[Piece]:
    """A turn of the view can leave pieces off the patch. They still count."""
    draft, patch, cell = bench.draft, extent(bench), bench.drawing.view.cell
    return [x for x in draft.pieces() if not any(cell(s) in patch for s in draft.spaces_of(x))]


def view(bench: Bench) -> Html:
    screen, patch = bench.screen, extent(bench)
    svg = bench.drawing.svg(
        patch,
        bench.moment,
        under=_rings(bench),
        over=_front_so_far(bench),
        classes="a-placing" * (bench.draft.held is not None),
    )
    for cell in patch:
        screen.on_tap(_labels(cell)[0], partial(_tap, bench, cell))
    buttons = _buttons(patch, tuple(_contents(bench).items()))
    _, _, width, height = patch.box
    return div(
        "patch-frame",
        div(
            "patch-room",
            div("scene-patch", svg, buttons),
            style=f"--long:{width / WIDE};--across:{height / WIDE}",
        ),
        data_follow=_to_follow(bench),
    )


@lru_cache(maxsize=16)
def _buttons(patch: Patch, contents: tuple[tuple[Space, str], ...]) -> Html:
    """Most of the page, and most taps leave it as it was."""
    holds = dict(contents)

    def button(cell: Space) -> Html:
        key, name = _labels(cell)
        name = f"{name}: {holds[cell]}" if cell in holds else name
        return tag("button", "btn scene-hex", type="button", data_tap=key, aria_label=name)

    rows = (div("hex-row", map(button, patch.row(r))) for r in patch.rows)
    return div("scene-hexes", rows, role="group", aria_label="Spaces")


def _to_follow(bench: Bench) -> str | None:
    """The cell that a patch too long for the screen should pan to."""
    draft, answer = bench.draft, bench.answer
    if bench.moment is not None:
        return _labels((bench.drawing.moments[bench.moment].travelled, 0))[0]
    if isinstance(answer, Ask) or (isinstance(answer, Outcome) and answer.stop != "open"):
        end, cell = answer.moments[-1], bench.drawing.view.cell
        furthest = max([end.travelled + 1, *(along(cell(mark.at)) for mark in end.marks)])
        between = min(math.ceil((end.travelled + furthest) / 2), extent(bench).last)
        return None if draft.held else _labels((between, 0))[0]
    return _labels((AHEAD + 1, 0))[0] if draft.far and draft.driver is None else None


def _tap(bench: Bench, cell: Space) -> None:
    draft, space = bench.draft, bench.drawing.view.space(cell)
    if draft.held:
        bench.put(edits.put_down(draft, space, bench.names))
    elif here := _pieces_at(bench, space):
        # A space can hold a car, gum and walls: each tap picks the next.
        following = here[here.index(draft.picked) + 1 :] if draft.picked in here else here
        bench.put(edits.changed(draft, picked=next(iter(following), None)))
    elif draft.driver is None and draft.gator and hexes.distance(draft.gator, space) == 1:
        direction = hexes.towards(draft.gator, space)
        bench.put(edits.changed(draft, picked=None, attack=False, direction=direction))
    elif draft.picked:
        bench.put(edits.hold(draft, None))
    else:
        bench.screen.tell("warn", "First pick what to set down, then tap its space.")


def _pieces_at(bench: Bench, space: Space) -> list[Piece]:
    """Those that began here and then, since that is what a finger sees, those drawn here now."""
    draft = bench.draft
    began = [piece for piece in draft.pieces() if space in draft.spaces_of(piece)]
    drawn = [piece for piece, ends in _drawn(bench).items() if space in ends]
    return [piece for piece in dict.fromkeys((*began, *drawn)) if piece != draft.mover]


def _drawn(bench: Bench) -> dict[Piece, Ends]:
    now = bench.drawing.moments[-1 if bench.moment is None else bench.moment].pieces
    return {
        Piece("gator") if name == GATOR else Piece("car", bench.names.index(name)): ends
        for name, ends in now.items()
    }


def _rings(bench: Bench) -> Iterator[Html]:
    draft, drawing = bench.draft, bench.drawing
    if draft.driver is None:
        cars = bench.scene.cars
        ends = (end for player in layout.in_reach(bench.scene) for end in cars[player].ends)
        yield drawing.ring(ends, "a-in-reach")
    if draft.picked:
        began = draft.spaces_of(draft.picked)
        yield drawing.ring(began, "a-began")
        yield drawing.ring(_drawn(bench).get(draft.picked, began), "a-picked")
    if draft.held and draft.held.kind == "car" and draft.front:
        yield drawing.ring(edits.rears(draft, draft.front, bench.names), "a-offered")
    if bench.moment is not None:
        yield drawing.ring({mark.at for mark in drawing.moments[bench.moment].marks}, "a-picked")


def _front_so_far(bench: Bench) -> Html:
    held, front = bench.draft.held, bench.draft.front
    if held is None or held.kind != "car" or front is None:
        return join()
    nose = art.painted(art.NOSE, bench.cast.style(bench.names[held.number]))
    return art.at(bench.drawing.view.point(front), nose)


def _contents(bench: Bench) -> dict[Space, str]:
    """What each cell holds as the scene is set down, for those who cannot see it."""
    scene, held = bench.scene, dict[Space, list[str]]()
    for space, thing in (
        *((car.front, f"{player}'s front") for player, car in scene.cars.items()),
        *((car.rear, f"{player}'s rear") for player, car in scene.cars.items()),
        *([(scene.gator, "the Beetle-Gator")] if scene.gator else []),
        *((space, "gum") for space in scene.gum),
        *((space, "an obstacle") for space in scene.obstacles),
        *((wall[0], "a wall") for wall in scene.walls),
    ):
        held.setdefault(bench.drawing.view.cell(space), []).append(thing)
    return {cell: ", ".join(things) for cell, things in held.items()}


@cache
def _labels(cell: Space) -> tuple[str, str]:
    """A cell's key, and its name as someone counting along the line would say it."""
    x, r = along(cell), cell[1]
    if r == 0:
        name = (
            f"Space {cell[0]}" if x > 0 else f"{count(-cell[0], 'space')} behind" if x else "Start"
        )
    else:
        level = f"between {math.floor(x)} and {math.ceil(x)}" if r % 2 else f"level with {x:g}"
        name = f"{abs(r)} {'left' if r < 0 else 'right'}, {level}"
    return f"hex:{cell[0]},{r}", name
