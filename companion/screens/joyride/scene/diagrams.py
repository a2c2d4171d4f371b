"""A before-and-after picture for a clause, worked out by the rules so that it cannot drift."""

import math
from collections.abc import Mapping
from functools import partial

import msgspec
from msgspec.structs import replace

from companion.games.joyride.events import House
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.scene import report
from companion.games.joyride.scene.outcome import Outcome
from companion.screens.joyride.scene import words
from companion.screens.joyride.scene.draft import STAND_INS, encode
from companion.screens.joyride.scene.drawing import Drawing
from companion.screens.joyride.scene.examples import EXAMPLES
from companion.screens.joyride.scene.view import Patch, along
from companion.screens.kit.cast import Cast
from companion.screens.kit.game_page import here
from companion.screens.kit.markup import Html, div, tag
from companion.screens.kit.screen import Screen

_SHORTEST = 7


def picture(screen: Screen, clause_id: str, house: Mapping[str, str]) -> Html | None:
    if clause_id not in EXAMPLES:
        return None
    before, draft = EXAMPLES[clause_id]
    draft = replace(draft, house=msgspec.convert(house, House), stand_ins=True)
    outcome = draft.answer(STAND_INS)
    assert isinstance(outcome, Outcome)
    drawing = Drawing(draft.scene(STAND_INS), outcome, Cast(STAND_INS), not draft.attacking)
    patch = _around(drawing)
    after = " ".join([str(report.headline(outcome)), *words.consequences(outcome)])
    met = ", then ".join(str(mark.title) for mark in outcome.marks if mark.matters)

    def half(title: str, moment: int | None, caption: str) -> Html:
        svg = drawing.svg(patch, moment, words=f"{title}. {caption}")
        return tag(
            "figure", "", svg, tag("figcaption", "", tag("b", "", f"{title}:"), " ", caption)
        )

    open_it = partial(screen.go, JOYRIDE.page, tool="scene", scene=encode(draft), back=here(screen))
    return div(
        "scene-diagram",
        half("Before", 0, before),
        half("After", None, f"{met}. {after}" if met else after),
        screen.button("Try it", f"try:{clause_id}", open_it),
    )


def _around(drawing: Drawing) -> Patch:
    cells = drawing.cells()
    rows = [r for _, r in cells]
    first = math.floor(min(map(along, cells)))
    last = max(math.ceil(max(map(along, cells))), first + _SHORTEST - 1)
    return Patch(first, last, range(min(-1, *rows), max(1, *rows) + 1))
