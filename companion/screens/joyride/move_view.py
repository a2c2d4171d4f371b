"""The move resolver: the taps on one side, the distance and its reasons on the other."""

from collections.abc import Callable
from functools import partial

from companion.core.errors import Refusal
from companion.core.replay import Why, why, why_not
from companion.core.words import count
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride import movement, turns
from companion.screens.joyride import pieces
from companion.screens.joyride.move_length import length
from companion.screens.joyride.move_meetings import meetings_of, questions, what_it_met
from companion.screens.joyride.move_pad import MovePad
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, join, span, tag
from companion.screens.kit.widgets import card, row


def view(pad: MovePad, finish: Callable[[e.Move | None], Child]) -> Html:
    """`finish` draws the last button, given the move once it has a length."""
    draft, meetings = pad.draft, meetings_of(pad)
    try:
        route = pad.route(draft)
    except Refusal as refusal:  # A house rule changed under a half-entered move.
        return pad.broken(refusal, pad.blank)
    if draft.meeting in meetings:
        left = card(None, questions(pad, meetings[draft.meeting or ""]))
    else:
        left = card(None, length(pad), what_it_met(pad, meetings))
    move = None if draft.rolled is None or draft.meeting else draft.move(pad.player)
    return div("split resolver", left, _answer(pad, route, move, finish(move)))


def _answer(pad: MovePad, route: movement.Route, move: e.Move | None, finish: Child) -> Html:
    screen, draft = pad.screen, pad.draft
    known = draft.rolled is not None
    distance = div(
        "distance",
        tag("b", "", route.travelled if known else "–"),
        " ",
        span(
            "two-lines",
            span("unit", "space" if route.travelled == 1 else "spaces"),
            " ",
            span("hint", known and f"{route.rolled} rolled"),
        ),
        aria_live="polite",
    )
    steps, warnings = _explanation(pad, route, move)
    readings = movement.other_readings(
        route.rolled, draft.effects, pad.race.setup.house, draft.reverse
    )
    undo = bool(draft.effects) and screen.button(
        "Take back the last thing met",
        "unadd",
        partial(pad.stop_asking, effects=draft.effects[:-1]),
        "quiet",
    )
    return card(
        None,
        row(distance, row(finish, classes="push")),
        known and pieces.strip(route),
        _reminder(pad),
        widgets.reasons(screen, steps),
        widgets.reasons(screen, readings, "hint"),
        widgets.reasons(screen, warnings, "warning"),
        undo,
        classes="answer",
    )


def _explanation(
    pad: MovePad, route: movement.Route, move: e.Move | None
) -> tuple[list[Why], list[Why]]:
    if move is None:
        return [leg.said for leg in route.legs], []
    try:
        step = turns.apply(pad.race, move)
    except Refusal as refusal:
        return [leg.said for leg in route.legs], [why_not(refusal)]
    nothing = why(f"Nothing slows it: {count(route.travelled, 'space')}.", "JB-2")
    return list(step.said[1:]) or [nothing], list(step.warnings)


def _reminder(pad: MovePad) -> Html:
    end = pad.race.cars[pad.player].on_gum
    if end is None or any(isinstance(effect, fx.GumTrap) for effect in pad.draft.effects):
        return join()
    trap = fx.GumTrap(end)
    start = partial(pad.add, trap) if pad.draft.rolled and pad.can_meet(trap)(0) else None
    reminder = widgets.reason(pad.screen, gum_reminder(pad.player, end), "warning")
    return join(reminder, pad.screen.button("It starts on the gum", "on-gum", start))


def gum_reminder(player: str, end: fx.End) -> Why:
    part, rule = ("front", "GT-4") if end == "front" else ("back", "GT-6")
    return why(f"{player} stopped with the {part} of the car on a Gum Trap.", rule)
