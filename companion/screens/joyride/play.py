"""The Play view: which of the race's screens this moment calls for."""

from functools import partial

from companion.core.events import Event
from companion.core.replay import why
from companion.games.joyride import cars, entries, turns
from companion.games.joyride.events import MoveStep
from companion.games.joyride.state import Race
from companion.screens.joyride import (
    finish,
    gator_pad,
    move_view,
    once,
    other_actions,
    out_of_turn,
    turn,
)
from companion.screens.joyride.gator_pad import GatorDraft, GatorPad
from companion.screens.joyride.move_pad import MoveDraft, MovePad
from companion.screens.joyride.move_quick import ABOUT
from companion.screens.joyride.notes import GATOR_MOVE
from companion.screens.joyride.other_actions import one_task
from companion.screens.joyride.pad import Pad, drivers
from companion.screens.joyride.scene import page as scene
from companion.screens.kit import game_page, widgets
from companion.screens.kit.drafts import AddressDrafts, Drafts
from companion.screens.kit.markup import Html, div, p
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import row

_MOVES = ("lock", "roll", "sloth", "gum")


def view(sitting: Sitting[Race]) -> Html:
    race, panel, player = sitting.state, sitting.screen.get("panel"), turn.picked(sitting)
    if race.finished:
        return finish.view(sitting)
    if panel == "scene":
        return scene.panel(sitting)
    if panel in _MOVES:
        if not player:
            return _whose_move(sitting)
        return once.saved_elsewhere(sitting, player) or _move(sitting, player, panel)
    if player and panel == "other":
        return other_actions.view(sitting, player)
    for ability in cars.ABILITIES:
        if player and panel == ability:
            return other_actions.ability(sitting, player, ability)
    if race.token and panel in ("gator", "attack", GATOR_MOVE):
        return _gator(sitting, panel)
    if race.token and panel == "token":
        return other_actions.token(sitting)
    if panel == "finish":
        return one_task(sitting, None, other_actions.winner(sitting, large=True))
    return turn.view(sitting) if race.follows_turns else turn.disputes(sitting)


def _whose_move(sitting: Sitting[Race]) -> Html:
    screen, seats = sitting.screen, sitting.state.seats
    who = screen.choices(
        "Who is driving?",
        "who",
        drivers(sitting.cast, seats),
        None,
        lambda name: screen.set(who=seats.index(name)),
        classes="pick-one",
    )
    return one_task(sitting, None, who)


def _saver(
    sitting: Sitting[Race],
    player: str | None,
    label: str,
    first: tuple[Event, ...],
    part: str,
    entry: Event | None,
) -> Html:
    def save(entry: Event) -> None:
        used = {part, *once.drafts_of(sitting, entry)}
        out_of_turn.record(sitting, player, *first, entry, consume=used)

    on = None if entry is None else partial(save, entry)
    return out_of_turn.button(sitting, player, label, "save", on, "primary big")


def _drafts(sitting: Sitting[Race]) -> Drafts:
    """An overruled scene stays on its own device, as the scene does, and Back returns to it."""
    screen = sitting.screen
    if not screen.get("scene"):
        return sitting
    screen.back = ("Back", partial(screen.set, panel="scene", draft=None, long=None))
    return AddressDrafts(screen)


def _move(sitting: Sitting[Race], player: str, panel: str) -> Html:
    screen, race, sloth = sitting.screen, sitting.state, panel == "sloth"
    first: tuple[Event, ...] = turns.lead_in(race, player)
    label, notes = "Save the move", [out_of_turn.warning(race, player)]
    if sloth and (stale := entries.in_gear(race, player, cars.SLOTH_GEAR)):
        first, label = (*first, *stale), "Set gear 1 and save"
        text = f"This needs gear 1, and the log still has gear {race.cars[player].gear}."
        notes.append(widgets.reason(screen, why(text), "warning"))
    part = f"{'roll' if panel == 'gum' else panel}:{race.seats.index(player)}"
    before = sitting.saved.replay.then(first).state
    step: MoveStep = "lock" if panel == "lock" else "roll"
    blank = MoveDraft(step, sloth=sloth, effects=entries.starts_on(before, player))
    about = None if sloth else ABOUT.get("gum" if panel == "gum" else screen.get("met"))
    pad = MovePad(screen, _drafts(sitting), part, before, sitting.cast, player, blank, about)
    title = [sitting.cast(player), ": Sloth & Steady" if sloth else "'s move"]
    save = partial(_saver, sitting, player, label, first, part)
    return game_page.panel(sitting, None, move_view.view(pad, save, title=title, note=notes))


def _gator(sitting: Sitting[Race], panel: str) -> Html:
    screen, cast, first = sitting.screen, sitting.cast, turns.lead_in(sitting.state, None)
    before = sitting.saved.replay.then(first).state
    note = out_of_turn.warning(sitting.state, None, "Another turn for the Beetle-Gator")
    if panel == GATOR_MOVE:
        pad = GatorPad(screen, _drafts(sitting), GATOR_MOVE, before, cast, GatorDraft())
        save = partial(_saver, sitting, None, "It has stopped", first, GATOR_MOVE)
        return game_page.panel(sitting, None, pad.view(save, note))
    if panel == "attack":
        attack = partial(out_of_turn.record, sitting, None, *first, consume=[GATOR_MOVE])
        targets = gator_pad.attack(Pad(screen, sitting, "", before, cast), attack)
        bite = row(p("lead grow", gator_pad.BITE.text), widgets.why(screen, [gator_pad.BITE]))
        return one_task(sitting, None, note, targets, bite)
    return game_page.panel(sitting, None, div("joy alone fills", note, turn.gator_choice(sitting)))
