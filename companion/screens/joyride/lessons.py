"""Learning the expansion, one idea a step. The rules work out every number and every picture."""

from collections.abc import Callable
from functools import partial

from companion.core.words import count
from companion.games.joyride import beetle_gator, cars, entries, movement
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.screens.joyride import art, dashboard, move_view, turn
from companion.screens.joyride.move_meetings import gum_cases
from companion.screens.joyride.pad import tile
from companion.screens.joyride.scene import diagrams
from companion.screens.joyride.tools import STAND_INS
from companion.screens.kit.markup import Child, Html, div, emoji, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.walk_through import Lesson

_CARS = tuple(STAND_INS.names[:3])
_RACE = JOYRIDE.begin(_CARS, e.Setup({_CARS[0]: "safari-4x4"}, beetle_gator=True))
_ROLLED = 5


def _frame(*parts: Child) -> Html:
    return div("joy teach", *parts)


def _in_the_box(screen: Screen) -> Lesson:
    things = [
        (art.CHARGE, "The Beetle-Gator", "A beast that you take turns to control"),
        (art.GUM_LEADING[False], "Gum Traps", "An item that slows cars down"),
        (emoji("🚙"), "The Safari 4x4", "A car with three tricks"),
        (art.BARRIER, "Small obstacles", "Four more barriers for any track"),
    ]
    shown = [div("thing", face, tag("b", "", name), p("", what)) for face, name, what in things]
    words = "Set up Joyride as usual. Unleashed adds four things, and you can use any of them."
    return Lesson("What is new", words, _frame(div("things", shown)))


def _setting_up(screen: Screen) -> Lesson:
    words = " ".join(str(line.text) for line in beetle_gator.set_up(_CARS))
    garage = dashboard.initiative(_RACE.state, STAND_INS, _RACE.state.token)
    standing = div("stack", art.GATOR, p("caption", "The last car controls it first."))
    return Lesson("Let the Beetle-Gator out", words, _frame(div("beside", garage, standing)))


def _attack(screen: Screen) -> Lesson:
    bitten = [_CARS[int(seat)] for seat in screen.get("bitten")[:8] if seat in "012"]
    race = _RACE.then([x for car in bitten for x in (e.EndRound(), e.GatorAttack(car))])

    def frame(player: str, face: Child) -> Html:
        so_far = screen.get("bitten")[-7:] + str(_CARS.index(player))
        return screen.link(face, f"car:{player}", "dash", bitten=so_far)

    said = (
        " ".join(str(line.text) for line in race.steps[-1].said)
        if bitten
        else "Tap a car to attack it."
    )
    garage = dashboard.initiative(race.state, STAND_INS, None, frame)
    return Lesson(
        "It goes first, every round",
        "Whoever has the token may attack one car beside it. That car's owner gets the token.",
        _frame(div("beside", garage, div("stack", art.ATTACK, p("caption", said)))),
    )


def _diagram(title: str, words: str, clause: str) -> Callable[[Screen], Lesson]:
    return lambda screen: Lesson(title, words, _frame(diagrams.picture(screen, clause, {})))


def _gum_cases(screen: Screen) -> Lesson:
    cases = gum_cases(reverse=False)
    chosen = screen.get("case") if screen.get("case") in cases else "gum"
    route = movement.resolve(_ROLLED, [cases[chosen].effect])
    buttons = [
        tile(
            screen, key, x.picture, x.label, x.detail, partial(screen.set, case=key), key == chosen
        )
        for key, x in cases.items()
    ]
    answer = p("caption", f"{_ROLLED} rolled: it goes {count(route.travelled, 'space')}.")
    return Lesson(
        "Only the front sticks",
        "Gum slows a car only as its front drives off (in reverse, its back). Tap each picture.",
        _frame(div("option-grid cases", buttons), answer, move_view.strip(route)),
    )


def _safari(screen: Screen) -> Lesson:
    driver, gear = _CARS[0], screen.number("gear")
    stick = entries.gear_stick(_RACE, driver)
    shifts = stick.to(gear) if gear in e.GEARS else ()
    race = _RACE.then(shifts)
    now = race.state.cars[driver].gear
    gears = screen.choices(
        "Gear", "gear", turn.gear_labels(stick), now, lambda g: screen.set(gear=g), classes="gears"
    )
    face = div("dash", dashboard.dashboard(race.state, driver, STAND_INS))
    said = race.steps[-1].said[0].text if shifts else "Tap a gear."
    return Lesson(
        "The Safari 4x4 jumps gears",
        "Go Bananas shifts up to any gear, and Easy Tiger down to any. Each is then spent.",
        _frame(div("slot", face, style=STAND_INS.style(driver)), gears, p("caption", said)),
    )


def _sloth(screen: Screen) -> Lesson:
    spaces = min(screen.number("spaces") or cars.SLOTH_SPACES[-1], cars.SLOTH_SPACES[-1])
    move = e.Move(_CARS[0], "roll", spaces=spaces, steers=spaces, using="sloth_and_steady")
    step = _RACE.then([e.Shift(_CARS[0], cars.SLOTH_GEAR), move]).steps[-1]
    options, pick = ((n, n) for n in cars.SLOTH_SPACES), lambda n: screen.set(spaces=n)
    return Lesson(
        "Sloth & Steady",
        "In gear 1 it picks its Roll move, and may steer on every space. It is never spent.",
        _frame(
            emoji("🦥", "mascot"),
            screen.choices("Pick your spaces", "spaces", options, spaces, pick, classes="gears"),
            p("caption", step.said[1].text),
            move_view.strip(movement.resolve(spaces, [])),
        ),
    )


LESSONS = (
    _in_the_box,
    _setting_up,
    _attack,
    _diagram(
        "Or it charges",
        f"It runs straight until a barrier stops it, or it has pushed a car "
        f"{beetle_gator.EXTRA_SPACES} spaces. The last car that it hit gets the token.",
        "BG-6",
    ),
    _diagram(
        "Driving into it",
        "That halves the rest of your move. You take the token only if you damage it.",
        "BG-10",
    ),
    _diagram("Gum Traps", "Driving off the gum halves what is left of the move.", "GT-1"),
    _gum_cases,
    _safari,
    _sloth,
)
