"""What a car met on its move, and after how many spaces."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride import movement
from companion.screens.joyride.move_pad import MovePad
from companion.screens.kit.markup import Html, div, join, p, span, tag


class Meeting(Struct, frozen=True):
    symbol: str
    label: str
    detail: str
    effect: fx.Effect


def meetings_of(pad: MovePad) -> dict[str, Meeting]:
    lead, trail = ("Back", "Front") if pad.draft.reverse else ("Front", "Back")
    other_end = movement.leading_end(not pad.draft.reverse)
    meetings = {
        "gum": Meeting("🍬", "Gum Trap", f"{lead} of car on gum", fx.GumTrap()),
        "gum-trailing": Meeting(
            "🍬", f"Only the {trail.lower()}", "was on gum", fx.GumTrap(other_end)
        ),
        "gum-pushed": Meeting("🍬", "Was pushed", "off the gum", fx.GumTrap(pushed=True)),
        "rear-end": Meeting("🚗", "Rear-End", "Hit a car's back", fx.RearEnd()),
        "head-on": Meeting("🚘", "Head-On", "Hit a car's front", fx.HeadOn("", "pushed")),
        "side-swipe": Meeting("↪️", "Side-Swipe", "Hit a car's side", fx.SideSwipe()),
        "smash": Meeting("🚧", "Barrier", "A Smash", fx.Smash()),
        "pile-up": Meeting("💥", "Pile-Up", "A blocked push", fx.PileUp()),
        "gator": Meeting("🐊", "Beetle-Gator", "Drove into it", fx.BeetleGator()),
        "adjust": Meeting("🎁", "Bonus or cost", "Any other item", fx.Adjust(0)),
        # These two come and go, so they stand last and the others keep their places.
        "anchor": Meeting("⚓", "Anchor", "Used at the start", fx.Anchor()),
        "stop-pushing": Meeting("💨", "Came free", "No longer pushing", fx.StopPushing()),
    }
    return {key: each for key, each in meetings.items() if key != "gator" or pad.race.token}


def what_it_met(pad: MovePad, meetings: dict[str, Meeting]) -> Html:
    screen, draft = pad.screen, pad.draft
    if draft.rolled is None:
        return p("hint", "Give the dice first. Then say what the car met, if anything.")
    reach, buttons = pad.reach(), []
    for key, each in meetings.items():
        if any(map(pad.can_meet(each.effect), reach)):
            at_once = isinstance(each.effect, fx.Anchor)
            on = partial(pad.add, each.effect) if at_once else partial(pad.change, meeting=key)
            expected = "primary" if key == screen.get("met") and not draft.effects else ""
            buttons.append(
                pad.option(f"meet:{key}", each.symbol, each.label, each.detail, on, expected)
            )
    ask = "Did it meet anything else?" if draft.effects else "Did it meet anything?"
    return join(span("label", ask if buttons else "The move is over."), div("option-grid", buttons))


def questions(pad: MovePad, meeting: Meeting) -> Html:
    screen, draft, effect = pad.screen, pad.draft, meeting.effect
    head = div(
        "panel-head",
        screen.button("‹ Back", "unmeet", pad.stop_asking, "quiet"),
        tag("h2", "", meeting.label),
    )
    others = [player for player in pad.race.seats if player != pad.player]
    if draft.after is None:
        more = isinstance(effect, fx.HeadOn | fx.PileUp | fx.Adjust)
        gum = isinstance(effect, fx.GumTrap)
        hint = (
            "Count up to the space where it stands on the gum: 0 if it starts there."
            if gum
            else "Count the spaces already driven, not the step that hits."
        )
        points = screen.choices(
            "After how many spaces?",
            "after",
            ((n, n) for n in pad.reach()[: 2 * e.MOST_SPACES]),
            None,
            lambda n: pad.change(after=n) if more else pad.add(replace(effect, after=n)),
            enabled=pad.can_meet(effect),
            classes="numbers large",
        )
        return join(head, points, p("hint", hint))
    after = draft.after
    if isinstance(effect, fx.HeadOn):
        if (owner := draft.car) not in others or owner is None:
            return join(head, pad.which_car(others, lambda car: pad.change(car=car)))
        return join(
            head,
            pad.head_on(
                owner, lambda choice: pad.add(fx.HeadOn(owner, choice, after=after)), "JB-7"
            ),
        )
    if isinstance(effect, fx.PileUp):
        gator = pad.race.token and screen.button(
            "🐊 The Beetle-Gator",
            "also-gator",
            partial(pad.change, gator=not draft.gator),
            "big",
            chosen=draft.gator,
        )
        done = partial(pad.add, fx.PileUp(draft.also, draft.gator, after=after))
        blocked = pad.also_blocked(others, draft.also, lambda also: pad.change(also=also), gator)
        return join(head, blocked, screen.button("That's all", "piled", done, "primary big"))
    amounts = ((n, f"{n:+}") for n in range(-6, 7) if n)

    def add(by: int) -> None:
        pad.add(fx.Adjust(by, after=after))

    return join(
        head,
        screen.choices("Spaces gained or lost", "by", amounts, None, add, classes="numbers large"),
    )
