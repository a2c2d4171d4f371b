"""The start of a move: which move it is, and its dice."""

from collections import Counter
from functools import partial

from companion.games.joyride import cars
from companion.games.joyride import events as e
from companion.screens.joyride.move_pad import MovePad
from companion.screens.joyride.pad import numbers
from companion.screens.kit.markup import Html, div, join, span, tag
from companion.screens.kit.widgets import row

USUAL_TOTAL = e.TOP_GEAR * e.FACES[-1]


def length(pad: MovePad) -> Html:
    if pad.draft.sloth:
        return join(_sloth(pad), row(_reversing(pad)))
    return join(which_move(pad), _dice(pad), totals(pad, "Or their total"))


def which_move(pad: MovePad) -> Html:
    steps = [
        pad.screen.button(
            f"{step.title()} move",
            f"step:{step}",
            partial(pad.change, step=step),
            chosen=step == pad.draft.step,
        )
        for step in ("lock", "roll")
    ]
    return row(steps, span("push", _reversing(pad)), classes="which-move")


def totals(pad: MovePad, label: str) -> Html:
    screen, draft = pad.screen, pad.draft
    long = bool(screen.get("long")) or (draft.spaces or 0) > USUAL_TOTAL
    return numbers(
        screen,
        label,
        "total",
        range(1, (e.MOST_SPACES if long else USUAL_TOTAL) + 1),
        draft.spaces,
        lambda n: pad.change(spaces=n, dice=()),
        extra=not long and screen.link(f"{USUAL_TOTAL + 1}+", "long", long=1),
    )


def _reversing(pad: MovePad) -> Html:
    turn = partial(pad.change, reverse=not pad.draft.reverse)
    return pad.screen.button("Reversing", "reverse", turn, chosen=pad.draft.reverse)


def _dice(pad: MovePad) -> Html:
    screen, draft = pad.screen, pad.draft
    room = len(draft.dice) < cars.most_dice(draft.step)

    def die(face: int, key: str, label: str, free: bool = True) -> Html:
        add = partial(pad.change, dice=(*draft.dice, face), spaces=None)
        pips = span(f"pips of-{face}", [span("")] * face, aria_hidden="true")
        on = add if room and free else None
        return screen.button(pips, key, on, "die", name=f"{label} {face}", repeats=True)

    last = sorted(pad.race.cars[pad.driver].last_dice) if draft.step == "lock" else []
    used = Counter(draft.dice)
    kept = [
        die(face, f"keep:{n}", "Lock the", last[: n + 1].count(face) > used[face])
        for n, face in enumerate(last)
    ]
    take_back = partial(pad.change, dice=draft.dice[:-1]) if draft.dice else None
    return div(
        "dice",
        bool(kept) and row(span("label", "Lock from last turn"), kept),
        row(
            span("label", "Tap each die"),
            (die(face, f"die:{face}", "Die") for face in e.FACES),
            tag("b", "grow thrown", " + ".join(map(str, draft.dice))),
            screen.button("⌫", "undie", take_back, name="Take back a die", repeats=True),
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
        numbers(
            screen,
            "Steers, one a space at most",
            "steers",
            range(cars.SLOTH_SPACES.stop),
            draft.steers,
            lambda n: pad.change(steers=n),
            lambda n: n <= spaces,
        ),
    )
