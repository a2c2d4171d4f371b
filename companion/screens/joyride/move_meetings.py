"""What a car met on its move, and after how many spaces."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.games.joyride import effects as fx
from companion.games.joyride import entries, movement
from companion.screens.joyride import art
from companion.screens.joyride.move_pad import MovePad
from companion.screens.joyride.pad import tile
from companion.screens.kit.markup import Html, div, join, p, span

AFTER = "After how many spaces?"
_AMOUNTS = [n for n in range(-6, 7) if n]


class Meeting(Struct, frozen=True):
    picture: Html
    label: str
    detail: str
    effect: fx.Effect


def gum_cases(reverse: bool) -> dict[str, Meeting]:
    lead, trail = ("Back", "front") if reverse else ("Front", "back")
    trailing = fx.GumTrap(movement.leading_end(not reverse))
    return {
        "gum": Meeting(art.GUM_LEADING[reverse], "Gum Trap", f"{lead} on the gum", fx.GumTrap()),
        "gum-trailing": Meeting(
            art.GUM_TRAILING[reverse], f"Only the {trail}", "is on the gum", trailing
        ),
        "gum-pushed": Meeting(art.GUM_PUSHED, "Was pushed", "off the gum", fx.GumTrap(pushed=True)),
    }


_OTHERS = {
    "rear-end": Meeting(art.REAR_END, "Rear-End", "Hit a car's back", fx.RearEnd()),
    "head-on": Meeting(art.HEAD_ON, "Head-On", "Hit a car's front", fx.HeadOn("", "pushed")),
    "side-swipe": Meeting(art.SIDE_SWIPE, "Side-Swipe", "Hit a car's side", fx.SideSwipe()),
    "smash": Meeting(art.BARRIER, "Barrier", "A Smash", fx.Smash()),
    "pile-up": Meeting(art.PILE_UP, "Pile-Up", "A blocked push", fx.PileUp()),
    "stop-pushing": Meeting(art.CAME_FREE, "Came free", "The push ended", fx.StopPushing()),
    "adjust": Meeting(art.BONUS, "Bonus or cost", "Any other item", fx.Adjust(0)),
    "anchor": Meeting(art.ANCHOR, "Anchor", "At the start", fx.Anchor()),
    "gator": Meeting(art.INTO_GATOR, "Beetle-Gator", "Drove into it", fx.BeetleGator()),
}


def meetings_of(pad: MovePad) -> dict[str, Meeting]:
    meetings = gum_cases(pad.draft.reverse) | _OTHERS
    return {key: each for key, each in meetings.items() if key != "gator" or pad.race.token}


def name_of(effect: fx.Effect) -> str:
    kinds = (each.label for each in _OTHERS.values() if type(each.effect) is type(effect))
    return next(kinds, "Gum Trap")


def what_it_met(pad: MovePad, meetings: dict[str, Meeting]) -> Html:
    latest = pad.met[-1].after if pad.met else 0
    # The likeliest points first, since one is enough.
    reach, buttons = sorted(pad.reach(), key=lambda after: after < latest), []
    for key, each in meetings.items():
        at_once = isinstance(each.effect, fx.Anchor)
        on = partial(pad.add, each.effect) if at_once else partial(pad.change, meeting=key)
        can = any(map(pad.can_meet(each.effect), [0] if at_once else reach))
        buttons.append(
            tile(
                pad.screen,
                f"meet:{key}",
                each.picture,
                each.label,
                each.detail,
                on if can else None,
            )
        )
    ask = "Did it meet anything else?" if pad.draft.effects else "Did it meet anything?"
    return div("meetings", span("label", ask), div("option-grid", buttons))


def questions(pad: MovePad, meeting: Meeting) -> Html:
    after = pad.draft.after
    if after is None or not pad.can_meet(meeting.effect)(after):
        question = _when(pad, meeting)
    else:
        question = _what_else(pad, replace(meeting.effect, after=after))
    return join(pad.asking(meeting.label, pad.stop_asking), meeting.picture, question)


def counting(effect: fx.Effect) -> str:
    if isinstance(effect, fx.GumTrap):
        return "Count up to the space with the gum: 0 if it starts there."
    return "Count the spaces already driven, not the step that hits."


def _when(pad: MovePad, meeting: Meeting) -> Html:
    effect = meeting.effect

    def answer(after: int) -> None:
        if isinstance(effect, fx.PileUp):
            blocked = entries.pile_up(pad.met, after)
            pad.change(after=after, also=blocked.also, gator=blocked.gator)
        elif isinstance(effect, fx.HeadOn | fx.Adjust) or entries.may_leave_gum(
            pad.race, pad.driver, effect
        ):
            pad.change(after=after)
        else:
            pad.add(replace(effect, after=after))

    points = ((n, n) for n in pad.reach())
    can = pad.can_meet(effect)
    return join(
        pad.screen.choices(AFTER, "after", points, None, answer, enabled=can, classes="keypad"),
        p("hint", counting(effect)),
    )


def _what_else(pad: MovePad, effect: fx.Effect) -> Html:
    screen, draft = pad.screen, pad.draft
    others = [player for player in pad.race.seats if player != pad.driver]
    match effect:
        case fx.HeadOn() if draft.car and draft.car in others:
            head_on = replace(effect, car=draft.car)
            return pad.head_on(draft.car, lambda choice: pad.add(replace(head_on, choice=choice)))
        case fx.HeadOn():
            return pad.which_car(others, lambda car: pad.change(car=car))
        case fx.RearEnd() | fx.SideSwipe():
            return pad.which_car(others, lambda car: pad.add(replace(effect, car=car)))
        case fx.PileUp():
            toggle = partial(pad.change, gator=not draft.gator)
            gator = pad.race.token and screen.button(
                [art.GATOR, "The Beetle-Gator"], "also-gator", toggle, chosen=draft.gator
            )
            done = partial(pad.add, replace(effect, also=draft.also, gator=draft.gator))
            return join(
                pad.also_blocked(others, draft.also, lambda also: pad.change(also=also), gator),
                screen.button("That's all", "piled", done, "primary big"),
            )
        case fx.Adjust():
            return screen.choices(
                "Spaces gained or lost",
                "by",
                ((n, f"{n:+}") for n in _AMOUNTS),
                None,
                lambda by: pad.add(replace(effect, by=by)),
                classes="keypad",
            )
        case _:
            return screen.button("That's all", "piled", partial(pad.add, effect), "primary big")
