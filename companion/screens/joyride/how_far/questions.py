"""The tapping side of How far?: the roll, the gum, and one question at a time about the rest."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from companion.core.text import Text
from companion.games.joyride import cars, entries, movement
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.screens.joyride import art, buttons
from companion.screens.joyride.buttons import numbers, tile, tiles
from companion.screens.joyride.how_far.draft import USUAL_TOTAL, Pad
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, Html, div, emoji, p, tag
from companion.screens.kit.widgets import card

_MENU = "menu"
_AMOUNTS = [n for n in range(-6, 7) if n]


class Meeting(NamedTuple):
    picture: Html
    label: Text
    detail: Text
    effect: fx.Effect


MEETINGS = {
    "rear-end": Meeting(art.REAR_END, Text("Rear-End"), Text("Hit a car's back"), fx.RearEnd()),
    "head-on": Meeting(
        art.HEAD_ON, Text("Head-On"), Text("Hit a car's front"), fx.HeadOn("", "pushed")
    ),
    "side-swipe": Meeting(
        art.SIDE_SWIPE, Text("Side-Swipe"), Text("Hit a car's side"), fx.SideSwipe()
    ),
    "gator": Meeting(art.INTO_GATOR, Text("Beetle-Gator"), Text("Drove into it"), fx.BeetleGator()),
    "smash": Meeting(art.BARRIER, Text("Barrier"), Text("Or an obstacle"), fx.Smash()),
    "pile-up": Meeting(art.PILE_UP, Text("Pile-Up"), Text("A blocked push"), fx.PileUp()),
    "stop-pushing": Meeting(
        art.CAME_FREE, Text("Came free"), Text("The push ended"), fx.StopPushing()
    ),
    "gum": Meeting(art.GUM_LEADING[False], Text("Gum Trap"), Text("One more"), fx.GumTrap()),
    "adjust": Meeting(art.BONUS, Text("Bonus or cost"), Text("Any other item"), fx.Adjust(0)),
    "anchor": Meeting(art.ANCHOR, Text("Anchor"), Text("At the start"), fx.Anchor()),
}


def key_of(effect: fx.Effect) -> str:
    return next(key for key, each in MEETINGS.items() if type(each.effect) is type(effect))


def gum_cases(reverse: bool) -> dict[str, Meeting]:
    leading = Text("Back on the gum") if reverse else Text("Front on the gum")
    trailing = Text("Only the front") if reverse else Text("Only the back")
    other_end = fx.GumTrap(movement.leading_end(not reverse))
    pushed = fx.GumTrap(pushed=True)
    return {
        "gum": Meeting(art.GUM_LEADING[reverse], leading, Text("It drives off"), fx.GumTrap()),
        "gum-trailing": Meeting(
            art.GUM_TRAILING[reverse], trailing, Text("Nothing sticks"), other_end
        ),
        "gum-pushed": Meeting(art.GUM_PUSHED, Text("Pushed off"), Text("Nothing sticks"), pushed),
    }


def gum_case(trap: fx.GumTrap, reverse: bool) -> str:
    if trap.pushed:
        return "gum-pushed"
    return "gum" if trap.end in (None, movement.leading_end(reverse)) else "gum-trailing"


def view(pad: Pad) -> Html:
    return card(None, _roll(pad), div("asking", _question(pad)), classes="taps")


def _question(pad: Pad) -> Child:
    """Whatever is open, and otherwise the gum."""
    if pad.draft.meeting == _MENU:
        return _menu(pad)
    if meeting := MEETINGS.get(pad.draft.meeting or ""):
        return _about(pad, meeting)
    if pad.driver and (end := pad.gum_in_doubt):
        return _still_on_gum(pad, pad.driver, end)
    if pad.crashes and not pad.driver:
        return who_drives(pad, Text("This does damage. Who is driving?"))
    if (place := pad.unnamed) is not None:
        return _whose(pad, lambda car: pad.amend(place, replace(pad.effects[place], car=car)))
    if pad.pile_up and pad.pile_up_in_doubt:
        return _also_blocked(pad, pad.pile_up)
    return _gum(pad), div("last-row", _kind_of_move(pad))


def who_drives(pad: Pad, question: Text, classes: str = "pick-one") -> Html:
    hit = {effect.car for effect in pad.effects if isinstance(effect, fx.CarHit)}
    players = [player for player in pad.race.seats if player not in {*hit, *pad.race.over}]
    return buttons.which_car(
        pad.screen,
        pad.avatars,
        question,
        "driver",
        players or pad.race.seats,
        pad.set_driver,
        classes=classes,
    )


def _roll(pad: Pad) -> Html:
    screen, draft = pad.screen, pad.draft

    def total(spaces: int) -> None:
        pad.change(spaces=spaces, dice=(), steers=min(draft.steers, spaces))

    if draft.sloth:
        most = min(draft.rolled or 0, cars.SLOTH_SPACES[-1])
        steers = screen.choices(
            Text("Steers, one a space at most"),
            "steers",
            ((n, n) for n in range(cars.SLOTH_SPACES.stop)),
            draft.steers,
            lambda n: pad.change(steers=n),
            enabled=lambda n: n <= most,
            classes="numbers",
        )
        picks = numbers(
            screen, Text("Pick your spaces"), "total", cars.SLOTH_SPACES, draft.rolled, total
        )
        return div("rolled sloth", picks, steers)
    long = screen.get("long") or (draft.rolled or 0) > USUAL_TOTAL
    totals = range(1, (e.MOST_SPACES if long else USUAL_TOTAL) + 1)
    more = not long and screen.link(f"{USUAL_TOTAL + 1}+", "long", long=1)
    question = Text("What did the dice add up to?")
    return div(
        "rolled long" if long else "rolled",
        numbers(screen, question, "total", totals, draft.rolled, total, more),
    )


def _gum(pad: Pad) -> Child:
    """A tap on a picture or on a number is enough to say that there is gum."""
    screen, reverse = pad.screen, pad.draft.reverse
    place, trap = pad.gum or (None, fx.GumTrap())
    chosen = None if place is None else gum_case(trap, reverse)

    def put(new: fx.Effect) -> None:
        pad.put(new, place)

    def no_gum() -> None:
        effects = tuple(each for each in pad.effects if not isinstance(each, fx.GumTrap))
        pad.change(effects=effects, gum_checked=True, all_blocked=False)

    cases = [
        tile(
            screen,
            f"case:{key}",
            each.picture,
            each.label,
            each.detail,
            partial(put, replace(each.effect, after=trap.after)),
            chosen=key == chosen,
        )
        for key, each in gum_cases(reverse).items()
    ]
    question = Text("Any gum? After how many spaces?")
    points = screen.choices(
        question,
        "gum",
        ((n, n) for n in range(cars.SLOTH_SPACES.stop if pad.draft.sloth else USUAL_TOTAL - 1)),
        None if place is None else trap.after,
        lambda after: put(replace(trap, after=after)),
        classes="numbers",
        heading=[art.GUM, " ", question],
        extra=screen.button(Text("No gum"), "no-gum", no_gum, "no-gum", chosen=place is None),
    )
    return (
        div("when", points, p("hint", _counting(trap))),
        div("option-grid cases", cases, role="group", aria_label=Text("What can you see?")),
    )


def _kind_of_move(pad: Pad) -> Iterator[Child]:
    screen, draft, safaris = pad.screen, pad.draft, pad.race.safaris
    lock = draft.step == "lock"
    other_step = partial(pad.change, step="roll" if lock else "lock", sloth=False, steers=0)
    yield screen.button(Text("Lock move"), "lock", other_step, chosen=lock)
    turn = partial(pad.change, reverse=not draft.reverse)
    yield screen.button(Text("Reversing"), "reverse", turn, chosen=draft.reverse)
    if pad.driver in safaris or (safaris and not pad.driver):
        sloth = partial(pad.set_sloth, not draft.sloth)
        yield screen.button([emoji("🦥"), cars.SLOTH], "sloth", sloth, chosen=draft.sloth)
    more = partial(pad.stop_asking, meeting=_MENU)
    yield screen.button([icon("plus"), Text("It met more")], "more", more, "met-more")


def _heading(pad: Pad, title: Text) -> Html:
    cancel = pad.screen.button(Text("Cancel"), "unmeet", pad.stop_asking, "push")
    return div("row", tag("h2", "grow", title), cancel)


def _menu(pad: Pad) -> Child:
    options = []
    for key, each in MEETINGS.items():
        if key == "gator" and pad.race.token is None:
            continue
        on = partial(pad.change, meeting=key)
        if isinstance(each.effect, fx.Anchor):
            on = partial(pad.put, each.effect)
        can = on if any(pad.points(each.effect).values()) else None
        options.append(tile(pad.screen, f"meet:{key}", each.picture, each.label, each.detail, can))
    pushing = bool(entries.open_pushes(pad.met)) and p("hint", entries.ONLY_THE_PUSHED)
    return _heading(pad, Text("What else did it meet?")), tiles(
        options, pushing, classes="meetings"
    )


def _counting(effect: fx.Effect) -> Text:
    if isinstance(effect, fx.GumTrap):
        return Text("Count up to the space with the gum: 0 if it starts there.")
    return Text("Count the spaces already driven, not the step that hits.")


def _about(pad: Pad, meeting: Meeting) -> Child:
    screen, draft, effect = pad.screen, pad.draft, meeting.effect
    old = pad.effects[draft.replaces :][:1] if draft.replaces is not None else ()
    effect = next((each for each in old if type(each) is type(effect)), effect)
    top = _heading(pad, meeting.label)

    def done(**answers: object) -> None:
        pad.put(replace(effect, **{"after": draft.after, **answers}), draft.replaces)

    if draft.after is not None and isinstance(effect, fx.Adjust):
        amounts = ((n, f"{n:+}") for n in _AMOUNTS)
        question = Text("Spaces gained or lost")
        return top, screen.choices(
            question, "by", amounts, effect.by, lambda by: done(by=by), classes="keypad"
        )
    if draft.after is not None and isinstance(effect, fx.HeadOn):
        if draft.car is None or draft.car not in pad.others:
            return top, _whose(pad, lambda car: pad.change(car=car))
        choices: list[tuple[fx.Choice, Child]] = [
            ("pushed", [art.HEAD_ON, Text("Be pushed back")]),
            ("smash", [art.DAMAGE, Text("Smash")]),
        ]
        return top, screen.choices(
            Text("What does {player} choose?", player=draft.car),
            "choice",
            choices,
            None,
            lambda choice: done(car=draft.car, choice=choice),
            classes="pick-one",
        )

    def when(after: int) -> None:
        if isinstance(effect, fx.Adjust | fx.HeadOn):
            pad.change(after=after)
        elif isinstance(effect, fx.RearEnd | fx.SideSwipe):
            done(after=after, car=None)  # It is asked for again if it matters.
        else:
            done(after=after)

    points = pad.points(effect)
    keypad = screen.choices(
        Text("After how many spaces?"),
        "after",
        ((n, n) for n in points),
        effect.after if old else None,
        when,
        enabled=points.__getitem__,
        classes="keypad",
    )
    return top, meeting.picture, keypad, p("hint", _counting(effect))


def _whose(pad: Pad, on: Callable[[str], object]) -> Html:
    question = Text("Whose car did it hit?")
    return buttons.which_car(pad.screen, pad.avatars, question, "car", pad.others, on)


def _still_on_gum(pad: Pad, driver: str, end: fx.End) -> Html:
    def answer(still: bool) -> None:
        if still:
            pad.put(fx.GumTrap(end), gum_checked=True)
        else:
            pad.change(gum_checked=True)

    stuck = art.GUM_LEADING[False] if end == "front" else art.GUM_TRAILING[False]
    options: list[tuple[bool, Child]] = [
        (True, [stuck, Text("Still on it")]),
        (False, [art.CAME_FREE, Text("It has left it")]),
    ]
    question = Text("{player} stopped on gum earlier. Is the car still on it?", player=driver)
    return pad.screen.choices(question, "still", options, None, answer, classes="pick-one")


def _also_blocked(pad: Pad, crash: fx.PileUp) -> Child:
    """Whatever was being pushed is in it for certain, so that cannot be tapped out."""
    screen, place = pad.screen, len(pad.met) - 1
    (*_, pushed) = entries.with_all_blocked([*pad.met[:-1], fx.PileUp(after=crash.after)])
    assert isinstance(pushed, fx.PileUp)
    extra = replace(
        crash,
        also=tuple(player for player in crash.also if player not in pushed.also),
        gator=crash.gator and not pushed.gator,
    )

    def option(face: Child, key: str, chosen: bool, fixed: bool, **toggled: object) -> Html:
        on = None if fixed else partial(pad.amend, place, replace(extra, **toggled))
        return screen.button(face, key, on, chosen=chosen)

    options = [
        option(
            buttons.car(pad.avatars, player),
            f"also:{player}",
            player in crash.also,
            player in pushed.also,
            also=tuple(each for each in pad.others if (each in extra.also) != (each == player)),
        )
        for player in pad.others
    ]
    if pad.race.token is not None:
        face: Child = [art.GATOR, Text("Beetle-Gator")]
        options.append(option(face, "also-gator", crash.gator, pushed.gator, gator=not extra.gator))
    question = Text("Tap every piece that was blocked")
    done = partial(pad.change, all_blocked=True) if crash.also or crash.gator else None
    return (
        buttons.group(question, options, classes="pick-one"),
        screen.button(Text("That is all of them"), "piled", done, "primary big"),
    )
