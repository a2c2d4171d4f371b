"""The Beetle-Gator's turn: whom it attacks, or which car it touched last."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from companion.core.text import Text
from companion.games.joyride import beetle_gator, entries, turns
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride.state import Race
from companion.screens.joyride import art, buttons, dashboard, saving
from companion.screens.kit import proof
from companion.screens.kit.markup import Child, Html, div, p, span
from companion.screens.kit.opened_game import OpenedGame
from companion.screens.kit.widgets import card

CRASHED = Text("It crashed, or we are not sure")
WAYS = {"attack": (art.ATTACK, Text("Attack")), "gator-move": (art.CHARGE, Text("Move"))}
"""By panel. The next tap logs a car, so a second touch on one of these must not reach it."""


class HalfEntered(Struct, frozen=True):
    """A move that an earlier version left in the store, hit by hit."""

    hits: tuple[fx.Hit, ...] = ()
    round: int | None = None


def choice(opened: OpenedGame[Race], *more: Child) -> Html:
    screen, avatars, holder = opened.screen, opened.avatars, opened.state.token or ""
    question = Text("Does the Beetle-Gator attack or move?")
    screen.speak(Text("{player}, does the Beetle-Gator attack or move?", player=holder))
    ways = [
        screen.button(face, panel, partial(opened.to, panel=panel), "huge", careful=True)
        for panel, face in WAYS.items()
    ]
    return card(
        None,
        dashboard.heading(avatars, holder, avatars(holder), " ", span("question", question)),
        div("huge-grid", ways),
        div("last-row", screen.button(CRASHED, "scene", _to_board(opened), "big"), more),
        classes="turn",
    )


def attack(opened: OpenedGame[Race]) -> Child:
    bite = beetle_gator.BITE
    return (
        saving.warning(opened.state, None),
        targets(opened, partial(saving.record, opened)),
        div("why-row", p("lead grow", bite.text), proof.why(opened.screen, [bite])),
    )


def move(opened: OpenedGame[Race]) -> Child:
    screen, reasons = opened.screen, [beetle_gator.CHARGE, beetle_gator.LAST_TOUCHED]
    return (
        saving.warning(opened.state, None),
        _half_entered(opened),
        touched(opened, partial(saving.record, opened)),
        div("why-row", p("lead grow", beetle_gator.CHARGE.text), proof.why(screen, reasons)),
        div("last-row", crashed(opened, _to_board(opened))),
    )


def targets(
    opened: OpenedGame[Race], on: Callable[[e.GatorAttack], object], chosen: str | None = None
) -> Html:
    return buttons.which_car(
        opened.screen,
        opened.avatars,
        Text("Whose car does it attack?"),
        "car",
        opened.state.seats,
        lambda player: on(e.GatorAttack(player)),
        chosen,
    )


def touched(
    opened: OpenedGame[Race], on: Callable[[e.GatorMove], object], chosen: str | None = None
) -> Html:
    screen = opened.screen
    none = partial(on, entries.touched_last(None))
    return buttons.which_car(
        screen,
        opened.avatars,
        Text("Which car did it touch last, itself?"),
        "touched",
        opened.state.seats,
        lambda player: on(entries.touched_last(player)),
        chosen,
        extra=screen.button([art.CHARGE, Text("No car")], "touched-none", none, "no-car"),
    )


def crashed(opened: OpenedGame[Race], on: Callable[[], object]) -> Html:
    return opened.screen.button([art.GATOR_CRASH, CRASHED], "scene", on, "big crashed")


def _to_board(opened: OpenedGame[Race]) -> Callable[[], object]:
    return partial(opened.to, panel="scene", charge=1)


def _half_entered(opened: OpenedGame[Race]) -> Child:
    draft, race = opened.get(saving.GATOR_DRAFT, HalfEntered), opened.state
    if not (draft and draft.hits and draft.round in (None, turns.round_for(race, None))):
        return None
    entry = e.GatorMove(draft.hits)
    if not opened.may(*entries.before(race, entry), entry):
        return None
    step = opened.saved.replay.then([*entries.before(race, entry), entry]).steps[-1]
    words = Text("Half entered: {move}", move=step.headline.text)
    keep = saving.button(opened, entry, Text("Save it as it is"), "save", "")
    return div("banner", span("grow", words), keep)
