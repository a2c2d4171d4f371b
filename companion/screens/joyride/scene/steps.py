"""Going through the move space by space."""

from msgspec.structs import replace

from companion.core.words import count
from companion.games.joyride.scene import reasons
from companion.screens.joyride.scene import art
from companion.screens.joyride.scene.bench import Bench
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, join, p, span, tag
from companion.screens.kit.screen import Handler

_NAMED = 4  # With more than these in a row, the lesser ones show only their signs.


def strip(bench: Bench) -> Html:
    """Back and forward, and a chip for each thing that happened."""
    screen, moments, now = bench.screen, bench.drawing.moments, bench.moment
    last = len(moments) - 1

    def to(moment: int | None) -> Handler:
        return bench.edit(replace, moment=moment, held=None, front=None, picked=None)

    back = to(last - 1 if now is None else now - 1) if last and now != 0 else None
    onward = to(0 if now is None else now + 1 if now < last else None) if last else None
    label = "Step through" if now is None else "Next space" if now < last else "Done"
    marks = [(at, x) for at, moment in enumerate(moments) for x in moment.marks if x.kind != "pose"]
    unnamed = (reasons.SPIN,) if len(marks) > _NAMED else ()
    chips = (
        screen.button(
            [art.swatch(art.badge(x.kind), "-28 -28 56 56"), x.title not in unnamed and x.title],
            f"mark:{number}",
            to(None if at == now else at),
            "chip",
            chosen=at == now,
            name=x.title,
        )
        for number, (at, x) in enumerate(marks)
    )
    return div(
        "scene-stepping",
        screen.button("‹", "step-back", back, name="One space back", repeats=True),
        screen.button(label, "step-on", onward, "step-on", repeats=True),
        div("scene-happenings", chips),
    )


def caption(bench: Bench) -> Html:
    """Where the step stands, and the reasons for what happened in it."""
    if bench.moment is None:
        return join()
    moment = bench.drawing.moments[bench.moment]
    place = f"{count(moment.travelled, 'space')} gone." if bench.moment else "As it began."
    lines = [line for mark in moment.marks for line in mark.said]
    said = (
        widgets.reasons(bench.screen, lines)
        if lines
        else p("why", span("words", tag("b", "", place)))
    )
    return div("step-caption", said)
