"""Learning the expansion, one idea a step. The rules work out every number and every picture."""

from collections.abc import Callable
from functools import partial

from companion.core.replay import Replay
from companion.core.text import Joined, Plural, Text
from companion.games.joyride import beetle_gator, cars, entries, movement
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from companion.games.joyride.state import Race
from companion.screens.joyride import art, dashboard, turn
from companion.screens.joyride.buttons import tile, tiles
from companion.screens.joyride.how_far.answer import strip
from companion.screens.joyride.how_far.questions import gum_cases
from companion.screens.joyride.one_off import stand_ins
from companion.screens.joyride.scene import diagrams
from companion.screens.kit.markup import Child, Html, div, emoji, p, tag
from companion.screens.kit.screen import Screen
from companion.screens.kit.tutorial import Lesson

_ROLLED = 5


def _race() -> Replay[Race]:
    """Three cars, of which the first is the Safari 4x4."""
    names = tuple(stand_ins().names[:3])
    return JOYRIDE.begin(names, e.Setup({names[0]: cars.SAFARI}, beetle_gator=True))


def _frame(*parts: Child) -> Html:
    return div("joy teach", *parts)


def _in_the_box(screen: Screen) -> Lesson:
    avatars = stand_ins()
    things = [
        (art.CHARGE, Text("Beetle-Gator"), Text("A beast that you take turns to control")),
        (art.GUM_LEADING[False], Text("Gum Trap"), Text("An item that slows cars down")),
        (avatars.piece(avatars.names[0]), cars.SAFARI_NAME, Text("A car with three tricks")),
        (art.BARRIER, Text("Small obstacles"), Text("Four more barriers for any track")),
    ]
    shown = [div("thing", face, tag("b", "", name), p("", what)) for face, name, what in things]
    words = Text("Set up Joyride as usual. Unleashed adds four things. Use any of them.")
    return Lesson(Text("What is new"), words, _frame(div("things", shown)))


def _setting_up(screen: Screen) -> Lesson:
    race = _race().state
    words = Joined(line.text for line in beetle_gator.set_up(race.seats))
    garage = dashboard.initiative(race, stand_ins(), race.token)
    standing = div("stack", art.GATOR, p("caption", Text("The last car controls it first.")))
    return Lesson(Text("Let the Beetle-Gator out"), words, _frame(div("pair-up", garage, standing)))


def _attack(screen: Screen) -> Lesson:
    start = _race()
    bitten = [start.players[int(seat)] for seat in screen.get("bitten")[:8] if seat in "012"]
    race = start.then([x for car in bitten for x in (e.EndRound(), e.GatorAttack(car))])

    def frame(player: str, face: Child) -> Html:
        seat = str(start.players.index(player))
        so_far = screen.get("bitten")[-7:] + seat
        return screen.link(face, f"car:{seat}", "dash deep", bitten=so_far)

    said = race.steps[-1].headline.text if bitten else Text("Tap a car to attack it.")
    garage = dashboard.initiative(race.state, stand_ins(), None, frame)
    return Lesson(
        Text("It goes first, every round"),
        Text("Whoever has the token may attack one car beside it. Its owner gets the token."),
        _frame(div("pair-up", garage, div("stack", art.ATTACK, p("caption", said)))),
    )


def _diagram(title: Text, words: Text, clause: str) -> Callable[[Screen], Lesson]:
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
    answer = Plural(
        "{rolled} rolled: it goes {n} space.",
        "{rolled} rolled: it goes {n} spaces.",
        route.travelled,
        rolled=_ROLLED,
    )
    return Lesson(
        Text("Only the front sticks"),
        Text("Gum slows a car as its front drives off (in reverse, its back). Tap each picture."),
        _frame(tiles(buttons, classes="cases"), p("caption", answer), strip(route)),
    )


def _safari(screen: Screen) -> Lesson:
    start, avatars, gear = _race(), stand_ins(), screen.number("gear")
    driver = start.players[0]
    stick = entries.gear_stick(start, driver)
    race = start.then(stick.to(gear) if gear in e.GEARS else ())
    gears = screen.choices(
        Text("Gear"),
        "gear",
        (turn.gear_label(each, stick.to(each)) for each in e.GEARS),
        race.state.cars[driver].gear,
        lambda each: screen.set(gear=each),
        classes="gears",
    )
    face = div("dash deep", dashboard.dashboard(race.state, driver, avatars))
    said = race.steps[-1].headline.text if race.events else Text("Tap a gear.")
    return Lesson(
        Text("The Safari 4x4 jumps gears"),
        Text("Go Bananas shifts up to any gear, and Easy Tiger down to any. Each is then spent."),
        _frame(div("slot", face, style=avatars.style(driver)), gears, p("caption", said)),
    )


def _sloth(screen: Screen) -> Lesson:
    spaces = min(screen.number("spaces") or cars.SLOTH_SPACES[-1], cars.SLOTH_SPACES[-1])
    picks = screen.choices(
        Text("Pick your spaces"),
        "spaces",
        ((n, n) for n in cars.SLOTH_SPACES),
        spaces,
        lambda n: screen.set(spaces=n),
        classes="gears",
    )
    said = Plural("{n} space, with {n} steer.", "{n} spaces, with up to {n} steers.", spaces)
    spaces_gone = strip(movement.resolve(spaces, []))
    return Lesson(
        cars.SLOTH,
        Text("In gear 1 it picks its Roll move, and may steer on every space. It is never spent."),
        _frame(emoji("🦥", "mascot"), picks, p("caption", said), spaces_gone),
    )


LESSONS = (
    _in_the_box,
    _setting_up,
    _attack,
    _diagram(
        Text("Or it charges"),
        Joined([beetle_gator.CHARGE.text, beetle_gator.LAST_TOUCHED.text]),
        "BG-6",
    ),
    _diagram(
        Text("Driving into it"),
        Text("That halves the rest of your move. You take the token only if you damage it."),
        "BG-10",
    ),
    _diagram(
        Text("Gum Trap"), Text("Driving off the gum halves what is left of the move."), "GT-1"
    ),
    _gum_cases,
    _safari,
    _sloth,
)
