"""The move resolver: the taps on one side, and the distance on the other."""

from collections.abc import Callable
from functools import partial

from companion.core.errors import Refusal
from companion.core.replay import Why, why, why_not
from companion.core.words import count
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride import movement, turns
from companion.screens.joyride import dashboard, move_quick
from companion.screens.joyride.move_length import length
from companion.screens.joyride.move_meetings import meetings_of, name_of, questions, what_it_met
from companion.screens.joyride.move_pad import MovePad
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, join, p, span, tag
from companion.screens.kit.widgets import card

_LONGEST_STRIP = 45


def view(
    pad: MovePad,
    finish: Callable[[e.Move | None], Child],
    *more: Child,
    title: Child = None,
    note: Child = None,
) -> Html:
    """`finish` draws the last button, given the move once it can be saved. `more` is for Why?."""
    meetings, place = meetings_of(pad), move_quick.place_of(pad)
    asking = pad.route is not None and place is None and pad.draft.meeting in meetings
    if place is not None:
        taps = card(None, move_quick.view(pad, place), classes="taps quick")
    elif asking:
        taps = card(None, questions(pad, meetings[pad.draft.meeting or ""]), classes="taps")
    else:
        taps = card(None, length(pad), what_it_met(pad, meetings), classes="taps")
    move, said, warnings, holder = _tried(pad)
    answer = card(
        None,
        title and tag("h2", "", title),
        _distance(pad),
        div(
            "story",
            _so_far(pad),
            _met(pad, place),
            widgets.reasons(pad.screen, _aftermath(pad, said), "lead"),
            holder and dashboard.token(holder, pad.cast, "takes the control token"),
            widgets.reasons(pad.screen, warnings, "warning"),
            note,
        ),
        div(
            "verdict",
            widgets.why(pad.screen, [*said, *warnings, *_other_readings(pad)], *more),
            finish(None if asking else move),
        ),
        classes="answer",
    )
    return div("joy resolver fills", taps, answer, style=pad.cast.style(pad.driver))


def strip(route: movement.Route) -> Html:
    """One hex for each space rolled, with a mark wherever something changed the move."""
    marks: dict[int, list[str]] = {}
    for leg in route.legs:
        if leg.halved or leg.remaining != leg.before:
            half = "½ gum" if isinstance(leg.effect, fx.GumTrap) else "½"
            mark = half if leg.halved else f"{leg.remaining - leg.before:+}"
            marks.setdefault(leg.effect.after, []).append(mark)
    spaces: list[Child] = [span("cut", mark) for mark in marks.get(0, ())]
    for space in range(1, min(max(route.rolled, route.travelled), _LONGEST_STRIP) + 1):
        state = (
            "gone" if space < route.travelled else "last" if space == route.travelled else "lost"
        )
        spaces += [span(f"space {state}", space), [span("cut", m) for m in marks.get(space, ())]]
    label = f"{count(route.travelled, 'space')} travelled, of {route.rolled} rolled"
    return div("strip", spaces, role="img", aria_label=label)


def _tried(pad: MovePad) -> tuple[e.Move | None, list[Why], list[Why], str | None]:
    """The move if the rules take it, its reasons and warnings, and the token's new holder."""
    if (move := pad.move) is None:
        return None, [why("A move is as long as its dice add up to.", "JB-2")], [], None
    try:
        step = turns.apply(pad.race, move)
    except Refusal as refusal:
        return None, [], [why_not(refusal)], None
    nothing = why(f"Nothing slows it: {count(pad.draft.rolled or 0, 'space')}.", "JB-2")
    holder = step.state.token if step.state.token != pad.race.token else None
    return move, list(step.said[1:]) or [nothing], list(step.warnings), holder


def _aftermath(pad: MovePad, said: list[Why]) -> list[Why]:
    """What the table must do besides moving: the damage and gears of a crash."""
    legs = [leg.said for leg in pad.route.legs] if pad.route else []
    return [line for line in said if line not in legs and {"JB-8", "JB-9"} & set(line.rules)]


def _other_readings(pad: MovePad) -> list[Why]:
    draft, house = pad.draft, pad.race.setup.house
    if draft.rolled is None:
        return []
    return movement.other_readings(draft.rolled, pad.met, house, draft.reverse)


def _so_far(pad: MovePad) -> Child:
    if pad.draft.unsure:
        return pad.screen.button("It met nothing more", "sure", partial(pad.change, unsure=False))
    return pad.route is not None and strip(pad.route)


def _distance(pad: MovePad) -> Html:
    if pad.draft.unsure:
        return div("distance", tag("b", "", "?"), " ", span("unit", "Tap what it met"))
    if (route := pad.route) is None:
        return div("distance", tag("b", "", "?"), " ", span("unit", "Tap the roll"))
    unit = "space" if route.travelled == 1 else "spaces"
    pad.screen.speak(f"{route.travelled} {unit}")
    words = span("two-lines", span("unit", unit), " ", span("hint", f"{route.rolled} rolled"))
    return div("distance", tag("b", "", route.travelled), " ", words, aria_live="polite")


def _met(pad: MovePad, fixed: int | None) -> Html:
    """Each thing met, with the way to take it back."""
    effects, legs, lines = pad.draft.effects, pad.route.legs if pad.route else (), []
    for place, effect in enumerate(effects):
        name = name_of(effect)
        if place < len(legs):
            words = legs[place].said.text
        elif pad.route:
            words = f"{name} after {effect.after}: the move does not get that far."
        else:
            words = f"{f'After {effect.after}' if effect.after else 'At the start'} · {name}"
        last = place == len(effects) - 1
        take_back = place != fixed and pad.screen.button(
            "✕",
            f"unadd:{place}",
            partial(pad.stop_asking, effects=pad.without(place)),
            "quiet",
            name="Take back the last thing met" if last else f"Take back: {words}",
        )
        lines.append(div("met", p("grow", words), take_back))
    return join(lines)
