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
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card

CRASHED = Text("It crashed, or we are not sure")


class HalfEntered(Struct, frozen=True):
    """A move that an earlier version left in the store, hit by hit."""

    hits: tuple[fx.Hit, ...] = ()
    round: int | None = None


def choice(sitting: Sitting[Race], *more: Child) -> Html:
    screen, cast, holder = sitting.screen, sitting.cast, sitting.state.token or ""
    question = Text("Does the Beetle-Gator attack or move?")
    screen.speak(Text("{player}, does the Beetle-Gator attack or move?", player=holder))
    attack, move = (partial(sitting.to, panel=panel) for panel in ("attack", "gator-move"))
    return card(
        None,
        dashboard.heading(cast, holder, cast(holder), " ", span("question", question)),
        div(
            "huge-grid",
            screen.button([art.ATTACK, Text("Attack")], "gator-attack", attack, "huge"),
            screen.button([art.CHARGE, Text("Move")], "gator-move", move, "huge"),
        ),
        div("last-row", screen.button(CRASHED, "scene", _to_board(sitting), "big"), more),
        classes="turn",
    )


def attack(sitting: Sitting[Race]) -> Child:
    bite = beetle_gator.BITE
    return (
        saving.warning(sitting.state, None),
        targets(sitting, partial(saving.record, sitting)),
        div("why-row", p("lead grow", bite.text), proof.why(sitting.screen, [bite])),
    )


def move(sitting: Sitting[Race]) -> Child:
    screen, reasons = sitting.screen, [beetle_gator.CHARGE, beetle_gator.LAST_TOUCHED]
    return (
        saving.warning(sitting.state, None),
        _half_entered(sitting),
        touched(sitting, partial(saving.record, sitting)),
        div("why-row", p("lead grow", beetle_gator.CHARGE.text), proof.why(screen, reasons)),
        div("last-row", crashed(sitting, _to_board(sitting))),
    )


def targets(
    sitting: Sitting[Race], on: Callable[[e.GatorAttack], object], chosen: str | None = None
) -> Html:
    return buttons.which_car(
        sitting.screen,
        sitting.cast,
        Text("Whose car does it attack?"),
        "car",
        sitting.state.seats,
        lambda player: on(e.GatorAttack(player)),
        chosen,
    )


def touched(
    sitting: Sitting[Race], on: Callable[[e.GatorMove], object], chosen: str | None = None
) -> Html:
    screen = sitting.screen
    none = partial(on, entries.touched_last(None))
    return buttons.which_car(
        screen,
        sitting.cast,
        Text("Which car did it touch last, itself?"),
        "touched",
        sitting.state.seats,
        lambda player: on(entries.touched_last(player)),
        chosen,
        extra=screen.button([art.CHARGE, Text("No car")], "touched-none", none, "no-car"),
    )


def crashed(sitting: Sitting[Race], on: Callable[[], object]) -> Html:
    return sitting.screen.button([art.GATOR_CRASH, CRASHED], "scene", on, "big crashed")


def _to_board(sitting: Sitting[Race]) -> Callable[[], object]:
    return partial(sitting.to, panel="scene", charge=1)


def _half_entered(sitting: Sitting[Race]) -> Child:
    draft, race = sitting.get(saving.GATOR_DRAFT, HalfEntered), sitting.state
    if not (draft and draft.hits and draft.round in (None, turns.round_for(race, None))):
        return None
    entry = e.GatorMove(draft.hits)
    if not sitting.may(*entries.before(race, entry), entry):
        return None
    step = sitting.saved.replay.then([*entries.before(race, entry), entry]).steps[-1]
    words = Text("Half entered: {move}", move=step.headline.text)
    keep = saving.button(sitting, entry, Text("Save it as it is"), "save", "")
    return div("banner", span("grow", words), keep)
