"""The answering side of How far?: the distance, the facts that it rests on, and any damage."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.replay import Step, Why, why, why_not
from companion.core.text import Plural, Text, Words, all_of
from companion.games.joyride import beetle_gator, entries, movement, turns
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import art, saving
from companion.screens.joyride.how_far import questions
from companion.screens.joyride.how_far.draft import Pad
from companion.screens.kit import proof, widgets
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, p, span, tag
from companion.screens.kit.screen import Handler
from companion.screens.kit.widgets import card

Finish = Callable[[e.Move | None], Child]
"""Draws the button that saves, given the move once it can be saved."""

_LONGEST_STRIP = 45


def view(pad: Pad, finish: Finish | None, note: Child = None) -> Html:
    step, warnings = _tried(pad)
    last: Child = finish and finish(pad.move if step else None)
    if finish and step and not pad.driver:
        last = questions.who_drives(pad, Text("To save it, tap the driver"), "drivers")
    lines = [*(step.details if step else ()), *warnings] or _so_far(pad)
    story = div(
        "story",
        note,
        pad.route is not None and not _waiting(pad) and strip(pad.route),
        _facts(pad),
        widgets.reasons(warnings, "warning"),
    )
    return card(
        None,
        _driver(pad),
        div("outcome", _distance(pad), step is not None and _consequences(pad)),
        story,
        div("why-row", proof.why(pad.screen, lines, otherwise=_otherwise(pad))),
        last and div("saving", last),
        classes="answer deep",
    )


def strip(route: movement.Route) -> Html:
    """One hex for each space rolled, with a mark wherever something changed the move."""
    marks: dict[int, list[Html]] = {}
    for leg in route.legs:
        if leg.halved or leg.remaining != leg.before:
            change = "½" if leg.halved else f"{leg.remaining - leg.before:+}"
            mark = span("cut gum" if isinstance(leg.effect, fx.GumTrap) else "cut", change)
            crash = movement.crashes(leg.effect)
            marks.setdefault(leg.effect.after, []).append(art.DAMAGE if crash else mark)
    spaces: list[Child] = [marks.get(0)]
    for space in range(1, min(max(route.rolled, route.travelled), _LONGEST_STRIP) + 1):
        state = "gone" if space <= route.travelled else "lost"
        spaces += [span(f"space {state}", space), marks.get(space)]
    label = Plural(
        "{n} space travelled, of {rolled} rolled",
        "{n} spaces travelled, of {rolled} rolled",
        route.travelled,
        rolled=route.rolled,
    )
    return div("strip", spaces, role="img", aria_label=label)


def told(effect: fx.Effect, reverse: bool) -> Text:
    """One thing that the car met, and where."""
    match effect:
        case fx.GumTrap():
            what = questions.gum_cases(reverse)[questions.gum_case(effect, reverse)].label
        case fx.Adjust():
            what = Text("Bonus or cost: {by}", by=f"{effect.by:+}")
        case fx.HeadOn(choice="smash"):
            what = Text("Head-On, and both Smash")
        case _:
            what = questions.MEETINGS[questions.key_of(effect)].label
    return movement.placed(effect, what)


def _tried(pad: Pad) -> tuple[Step[Race] | None, list[Why]]:
    """What the rules make of the move, once it is all told, and their warnings."""
    if not pad.settled:
        return None, []
    try:
        step = entries.tried(pad.race, pad.move)
    except Refusal as refusal:
        return None, [why_not(refusal)]
    return step, list(step.warnings) if pad.driver else []


def _so_far(pad: Pad) -> list[Why]:
    legs = [leg.said for leg in pad.route.legs] if pad.route and not _waiting(pad) else []
    return legs or [why(Text("A move is as long as its dice add up to."), "JB-2.moves")]


def _otherwise(pad: Pad) -> list[Why]:
    draft = pad.draft
    if draft.rolled is None or draft.overruled or _waiting(pad):
        return []
    return movement.other_readings(draft.rolled, pad.effects, pad.race.setup.house, draft.reverse)


def _waiting(pad: Pad) -> Text | None:
    """Why there is no distance yet."""
    if pad.draft.rolled is None:
        return Text("Pick your spaces") if pad.draft.sloth else Text("Tap the roll")
    if pad.draft.unsure:
        return Text("Check the move")
    return Text("On gum?") if pad.gum_in_doubt else None


def _driver(pad: Pad) -> Html:
    screen, name = pad.screen, pad.driver and pad.avatars(pad.driver)
    if name and not pad.player:
        label = Text("Change the driver")
        change = partial(pad.set_driver, None)
        name = screen.button([name, icon("pencil")], "other-driver", change, "quiet", name=label)
    # One-off use has its own in the bar.
    clear = partial(pad.drafts.put, pad.part, replace(pad.blank, round=pad.race.round))
    again = screen.get("game") and screen.button(Text("Start again"), "again", clear, "quiet push")
    return div("row driver", name, again)


def _distance(pad: Pad) -> Html:
    if (waiting := _waiting(pad)) or pad.route is None:
        return div("distance", tag("b", "", "?"), " ", span("unit", waiting))
    spaces = turns.route(pad.race, pad.move).travelled
    pad.screen.speak(Plural("{n} space", "{n} spaces", spaces))
    rolled = Text("{n} rolled", n=pad.route.rolled)
    if pad.draft.sloth:
        rolled = Text("{n} picked", n=pad.route.rolled)
    words = span("two-lines", span("unit", Plural("space", "spaces", spaces)), " ", rolled)
    return div("distance", tag("b", "", spaces), " ", words, aria_live="polite")


def _facts(pad: Pad) -> Iterator[Html]:
    """Each thing met opens on a tap, and has a way to take it back."""
    screen, draft = pad.screen, pad.draft
    legs = pad.route.legs if pad.route and not _waiting(pad) else None

    def line(words: Words, key: str, change: Handler | None, remove: Handler) -> Html:
        name = Text("Take back: {what}", what=words)
        return div(
            "met",
            screen.button(words, f"change:{key}", change, "grow") if change else p("grow", words),
            screen.button(icon("x"), f"remove:{key}", remove, "quiet", name=name),
        )

    for place, effect in enumerate(pad.effects):
        words: Words = told(effect, draft.reverse)
        if legs is not None and place < len(legs):
            words = legs[place].said.text
        elif legs is not None:
            words = Text("{what}: the move does not get that far.", what=words)
        change = partial(pad.stop_asking, meeting=questions.key_of(effect), replaces=place)
        if pad.gum and pad.gum[0] == place:
            change = partial(pad.stop_asking)
        yield line(words, str(place), change, partial(pad.remove, place))
    if draft.overruled:
        yield line(beetle_gator.OVERRULED, "overruled", None, partial(pad.change, overruled=None))
    if draft.unsure and draft.rolled is not None:
        sure = partial(pad.change, unsure=False)
        yield screen.button(Text("That is the whole move"), "sure", sure, "primary big")


def _consequences(pad: Pad) -> Iterator[Child]:
    """What the table must do besides moving the car."""
    move, race = pad.move, pad.race
    crash = turns.crash_in(move)
    for cost in [line.text for line in crash.cost()] or crash.in_brief():
        yield p("result", art.DAMAGE, span("", cost))
    if holder := turns.token_after(move):
        yield p("result", art.TOKEN, span("", beetle_gator.handoff(race, holder)))
    elif any(isinstance(effect, fx.BeetleGator) for effect in pad.met):
        yield p("result", art.TOKEN, span("", Text("The token stays where it is.")))
    if pad.crashes and not move.overruled:
        asked = Text("We asked about every car involved: {players}.", players=all_of(crash.hurt))
        yield p("hint", asked)
    yield saving.gear_warning(race, move)
