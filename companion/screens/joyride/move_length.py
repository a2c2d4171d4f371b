"""The start of a move: which move it is, and its dice."""

from collections import Counter
from functools import partial

from companion.games.joyride import cars
from companion.games.joyride import events as e
from companion.screens.joyride.move_pad import MovePad
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, div, join, span, tag
from companion.screens.kit.widgets import row

_USUAL_TOTALS = 15


def length(pad: MovePad) -> Html:
    screen, draft = pad.screen, pad.draft
    reversing = screen.button(
        "Reversing",
        "reverse",
        partial(pad.change, reverse=not draft.reverse),
        chosen=draft.reverse,
    )
    if draft.sloth:
        return join(_sloth(pad), row(reversing))
    steps = [
        screen.button(
            f"{step.title()} move",
            f"step:{step}",
            partial(pad.change, step=step),
            chosen=step == draft.step,
        )
        for step in ("lock", "roll")
    ]
    long = bool(screen.get("long")) or (draft.spaces or 0) > _USUAL_TOTALS
    totals = range(1, (e.MOST_SPACES if long else _USUAL_TOTALS) + 1)
    return join(
        row(
            div("tabs", steps, role="group", aria_label="Which move"),
            widgets.cite(screen, "GT-9"),
            span("push", reversing),
        ),
        _dice(pad),
        screen.choices(
            "Or their total",
            "total",
            ((n, n) for n in totals),
            draft.spaces,
            lambda n: pad.change(spaces=n, dice=()),
            classes="numbers",
            extra=not long and screen.link("16+", "long", long=1),
        ),
    )


def _dice(pad: MovePad) -> Html:
    screen, draft = pad.screen, pad.draft
    locking = draft.step == "lock"
    room = len(draft.dice) < (cars.MOST_LOCKED if locking else e.TOP_GEAR)

    def die(face: int, key: str, label: str, free: bool = True) -> Html:
        add = partial(pad.change, dice=(*draft.dice, face), spaces=None)
        pips = span(f"pips of-{face}", [span("")] * face, aria_hidden="true")
        return screen.button(
            pips, key, add if room and free else None, "die", repeats=True, name=f"{label} {face}"
        )

    last = sorted(pad.race.cars[pad.player].last_dice) if locking else []
    used = Counter(draft.dice)
    kept = [
        die(face, f"keep:{n}", "Lock the", last[: n + 1].count(face) > used[face])
        for n, face in enumerate(last)
    ]
    take_back = partial(pad.change, dice=draft.dice[:-1]) if draft.dice else None
    return join(
        bool(kept) and row(span("label", "Lock from last turn"), kept),
        row(
            span("label", "Tap each die"),
            (die(face, f"die:{face}", "Die") for face in (1, 2, 3)),
            tag("b", "grow thrown", " + ".join(map(str, draft.dice))),
            screen.button("⌫", "undie", take_back, name="Take back a die"),
            classes="dice",
        ),
    )


def _sloth(pad: MovePad) -> Html:
    screen, draft = pad.screen, pad.draft
    spaces = draft.rolled or 0
    return join(
        screen.choices(
            "Pick your spaces",
            "total",
            ((n, n) for n in cars.SLOTH_SPACES),
            spaces,
            lambda n: pad.change(spaces=n, dice=(), steers=min(draft.steers, n)),
            classes="large",
        ),
        screen.choices(
            "Steers, one a space at most",
            "steers",
            ((n, n) for n in range(cars.SLOTH_SPACES.stop)),
            draft.steers,
            lambda n: pad.change(steers=n),
            enabled=lambda n: n <= spaces,
            classes="numbers",
        ),
    )
