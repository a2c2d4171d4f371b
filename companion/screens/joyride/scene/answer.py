"""The answer, which is always on screen, and what the table can do with it."""

from collections.abc import Callable, Iterator

from companion.core.errors import Refusal
from companion.core.replay import Why, why, why_not
from companion.games.joyride import cars, movement
from companion.games.joyride.effects import Choice
from companion.games.joyride.events import GatorAttack, GatorMove, Move
from companion.games.joyride.scene import report
from companion.games.joyride.scene.outcome import Ask, Entry, Outcome
from companion.screens.joyride.scene import art, edits, steps, tray, words
from companion.screens.joyride.scene.bench import Bench
from companion.screens.joyride.scene.draft import UNKNOWN_HOLDER
from companion.screens.kit import widgets
from companion.screens.kit.markup import Child, Html, div, emoji, p, span, tag

_CHOICES: tuple[tuple[Choice, str], ...] = (("pushed", "Be pushed back"), ("smash", "Smash"))
_DAMAGE = art.swatch(art.BURST, "-28 -28 56 56")
_GEAR = emoji("⚙️")
_TOKEN = art.swatch(art.COIN, "-24 -24 48 48")


def view(
    bench: Bench,
    log: Callable[[Entry], Child],
    overrule: Callable[[Move | GatorMove], object],
    settings: Child = None,
    warning: Child = None,
) -> Html:
    screen, answer = bench.screen, bench.answer
    settled = answer if isinstance(answer, Outcome) and answer.stop != "open" else None
    if isinstance(answer, Outcome | Ask):
        screen.speak(report.headline(answer))
    on_reading = isinstance(answer, Outcome) and answer.readings and words.readings(answer)
    event = answer.event if isinstance(answer, Outcome) else None
    to_pad = (lambda: overrule(event)) if isinstance(event, Move | GatorMove) else None
    return div(
        "card scene-answer",
        warning,
        div(
            "verdict-row",
            div("scene-verdict", _verdict(bench), aria_live="polite"),
            div("scene-logging", log(settled.event) if settled else None),
        ),
        isinstance(answer, Outcome | Ask) and steps.strip(bench),
        div(
            "scene-foot",
            steps.caption(bench) or div("scene-notes", on_reading and p("hint", on_reading)),
            _second_thoughts(bench),
            to_pad and screen.button("Overrule", "overrule", to_pad),
            widgets.why(screen, _reasons(bench), settings),
        ),
    )


def _verdict(bench: Bench) -> Child:
    answer, held = bench.answer, bench.draft.held
    if held and bench.draft.front:
        return tag("h2", "", "Where is ", bench.called(held), "'s rear?")
    if answer is None:
        attacks = bench.draft.attacking
        question = (
            "Which car does it attack?" if attacks else "How many spaces, before any halving?"
        )
        return tag("h2", "", question)
    if isinstance(answer, Refusal):
        return div("", tag("h2", "", "It cannot go that way"), p("", str(answer)))
    if isinstance(answer, Ask):
        owner = bench.cast(answer.player)
        options = (_choose(bench, answer.player, way, text, "primary") for way, text in _CHOICES)
        return [tag("h2", "", "Head-On! ", owner, ", your choice:"), div("row", options)]
    if answer.stop == "open":
        wall = bench.edit(edits.hold, tray.new_wall(bench.draft))
        ask = bench.screen.button("Add the wall", "the-wall", wall, "primary")
        return [div("grow", tag("h2", "", report.OPEN), p("", "Where is the wall?")), ask]
    facts = "scene-facts several" if answer.damaged[1:] else "scene-facts"
    return [_distance(bench, answer), div(facts, _facts(bench, answer))]


def _distance(bench: Bench, outcome: Outcome) -> Html:
    event = outcome.event
    if isinstance(event, GatorAttack):
        return tag("h2", "", "It attacks ", bench.cast(event.target))
    if isinstance(event, Move):
        spaces, detail = outcome.travelled, f"of {event.spaces}"
        detail = "all the way" if spaces == event.spaces else detail
    else:
        spaces, detail = outcome.travelled - 1, "then it stands"
    unit = span("two-lines", tag("b", "", "space" if spaces == 1 else "spaces"), " ", detail)
    return p("scene-distance", tag("strong", "", spaces), " ", unit)


def _facts(bench: Bench, outcome: Outcome) -> Iterator[Html]:
    cast = bench.cast
    if outcome.damaged:
        hurt = [
            [" and " if index else "", cast(name)] for index, name in enumerate(outcome.damaged)
        ]
        crash = {"pile_up": "Pile-Up damage: ", "smash": "Smash damage: "}.get(outcome.stop)
        yield p("", _DAMAGE, span("", crash or "Damage: ", hurt))
        if gears := _gears(bench, outcome):
            yield p("", _GEAR, span("", gears))
    else:
        yield p("", "No damage")
    if outcome.token == UNKNOWN_HOLDER:
        yield p("", _TOKEN, span("", "The token stays put"))
    elif outcome.token:
        verb = " keeps" if outcome.token == bench.token else " takes"
        yield p("", _TOKEN, span("", cast(outcome.token), f"{verb} the token"))


def _gears(bench: Bench, outcome: Outcome) -> str | None:
    if not outcome.slowed:
        return None
    smash = outcome.stop == "smash"
    if (garage := bench.garage) is None:
        return "Down to gear 0" if smash else "A gear down (not below 1)"
    harm = cars.smashed if smash else cars.piled_up
    after = {name: harm(garage[name]).gear for name in outcome.slowed}
    drops = (f"{name} to gear {gear}" for name, gear in after.items() if gear != garage[name].gear)
    return ", ".join(drops) or "No gear to lose"


def _choose(bench: Bench, player: str, choice: Choice, label: str, classes: str = "") -> Html:
    choices = {**bench.draft.choices, bench.names.index(player): choice}
    on = bench.edit(edits.changed, choices=choices)
    return bench.screen.button(label, f"choice:{choice}", on, classes)


def _second_thoughts(bench: Bench) -> Iterator[Html]:
    """A move has one Head-On at most: that car either stops it, or is pushed to the end."""
    contacts = bench.answer.contacts if isinstance(bench.answer, Outcome) else ()
    for car in (met.car for met in contacts if met.kind == "head_on" and met.car):
        if bench.scene.action.choices[car] == "pushed":
            yield _choose(bench, car, "smash", "Smash instead")
        else:
            yield _choose(bench, car, "pushed", "Push instead")


def _reasons(bench: Bench) -> Iterator[Why]:
    answer = bench.answer
    if isinstance(answer, Refusal):
        yield why_not(answer)
    elif answer is None:
        yield why("A car covers two spaces, and counts its move from the end that leads.", "JB-12")
    else:
        yield from report.story(answer) or [
            why("It meets nothing, so it goes all the way.", "JB-12")
        ]
    if isinstance(answer, Outcome) and isinstance(move := answer.event, Move):
        yield from movement.other_readings(
            move.spaces or 0, move.effects, bench.draft.house, move.reverse
        )
