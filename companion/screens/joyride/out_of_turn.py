"""Playing out of turn: what it would cost is said before the tap, and again after it."""

from collections.abc import Iterable
from functools import partial

from companion.core.events import Event
from companion.core.replay import why
from companion.core.words import count, listed
from companion.games.joyride import events as e
from companion.games.joyride import turns
from companion.games.joyride.state import Race
from companion.screens.kit.markup import Child, Html, div, span, tag
from companion.screens.kit.screen import Handler
from companion.screens.kit.sitting import Sitting

_BRIEF, _ROOMY = 10, 30  # The letters of names that fit on a button. The warning has them all.


def warning(race: Race, player: str | None, taps: str = "Saving") -> Child:
    """`player` is None for the Beetle-Gator."""
    cost = turns.skipping(race, player) or turns.Skipping()
    now, then = cost.now, cost.then
    anew = turns.lead_in(race, player)
    if not (anew or now):
        return None
    lines = [f"{listed(now)} {'have' if now[1:] else 'has'} not played yet."] if now else []
    if anew:
        lines.insert(0, f"{taps} starts round {race.round + 1}.")
    else:
        lines.append(f"{taps} skips them.")
    if then:
        lines.append(f"{listed(then)} would miss round {race.round + 1}.")
    return div("out-of-turn", tag("b", "", lines[0]), " ", " ".join(lines[1:]), role="status")


def button(
    sitting: Sitting[Race],
    player: str | None,
    label: str,
    key: str,
    on: Handler | None,
    classes: str,
    *,
    ends_turn: bool = False,
    brief: bool = False,
) -> Html:
    """It keeps its name, and says underneath what else it does."""
    race = sitting.state
    cost = turns.skipping(race, player) or turns.Skipping()
    now, then = cost.now, cost.then
    if not (now or turns.lead_in(race, player)):
        return sitting.screen.button(label, key, on, classes)
    last = turns.round_for(race, player)
    order = race.initiative if last == race.round else turns.by_gear(race)
    last += ends_turn and player == order[-1]
    rounds = ", then ".join(map(str, range(race.round + 1, last + 1)))
    missed = [*dict.fromkeys((*now, *then))]
    few = len(listed(missed)) <= (_BRIEF if brief else _ROOMY)
    does = [f"starts round {rounds}"] if rounds else []
    if missed and not (brief and rounds):
        does.append(f"skips {listed(missed) if few else count(len(missed), 'player')}")
    face = [label, " ", span("also", ", ".join(does))]
    return sitting.screen.button(face, key, on, f"{classes} skips", name=label)


def record(
    sitting: Sitting[Race], player: str | None, *events: Event, consume: Iterable[str] = ()
) -> None:
    """Log part of a turn. If that cost anyone theirs, say who, and offer the way back."""
    race, screen = sitting.state, sitting.screen
    cost = turns.skipping(race, player) or turns.Skipping()
    now, then = cost.now, cost.then
    after = sitting.record_and_close(*events, consume=consume)
    lines = [
        f"{listed(missed)} {'were' if missed[1:] else 'was'} skipped in round {number}."
        for number, missed in enumerate((now, then), race.round)
        if missed
    ]
    if isinstance(events[0], e.EndRound) or (lines and after.state.round != race.round):
        lines.append(f"It is now round {after.state.round}.")
    if lines and (done := after.log.done):
        warned = screen.notice.lines if screen.notice else ()
        undo = partial(Sitting(screen, after).undo, done.number)
        screen.tell("warn", why(" ".join(lines)), *warned, offer=("Undo that", undo))
