"""The table as it stood after each entry, a step at a time."""

from functools import partial
from typing import Any

from companion.screens.kit import widgets
from companion.screens.kit.cast import cast_of
from companion.screens.kit.markup import Child, Html, div, emoji, join, span, tag
from companion.screens.kit.screen import Screen
from companion.screens.registry import PAGES
from companion.table.saved import Saved


def view(screen: Screen, saved: Saved[Any]) -> Html:
    steps, progress = saved.replay.steps, saved.game.progress
    last = len(steps) - 1
    at = min(screen.number("step"), last)
    step = steps[at]
    # Where each stage or round begins.
    marks = [n for n in range(1, last) if progress(steps[n].state) != progress(steps[n - 1].state)]

    def move(label: Child, name: str, to: int, classes: str = "") -> Html:
        on = partial(screen.set, step=to) if 0 <= to <= last and to != at else None
        return screen.button(label, name, on, classes, repeats=True, name=name)

    where = span(
        "position",
        tag("b", "", progress(step.state) if at else "Set-up"),
        " ",
        span("hint", f"Step {at:,} of {last:,}"),
        style=f"--share:{at / max(last, 1):.3f}",
    )
    controls = div(
        "transport",
        where,
        move(_jump("⇤", "Start"), "To the start", 0),
        move(_jump("«", "Skip"), "Skip back", max((n for n in marks if n < at), default=0)),
        move("‹ Back", "Back one step", at - 1, "stride"),
        move("Next ›", "Next step", at + 1, "stride primary"),
        move(_jump("»", "Skip"), "Skip ahead", min((n for n in marks if n > at), default=last)),
        move(_jump("⇥", "End"), "To the end", last),
    )
    headline, *detail = step.said
    board = PAGES[saved.game.key].board(step.state, cast_of(screen, saved.names))
    caption = div("grow", widgets.reason(screen, headline), aria_live="polite")
    return join(
        controls,
        div("caption", caption, widgets.why(screen, [headline, *detail, *step.warnings])),
        div("stack fills", board, widgets.reasons(screen, step.warnings, "warning")),
    )


def _jump(arrow: str, word: str) -> Html:
    return join(emoji(arrow), span("", word))
