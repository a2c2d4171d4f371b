"""Correcting one entry of the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.core.replay import allowed
from companion.games.joyride import entries
from companion.games.joyride import events as e
from companion.games.joyride import race as rules
from companion.games.joyride.state import Race
from companion.screens.joyride import changes, dashboard, gator_pad, move_view, turn
from companion.screens.joyride.gator_pad import GatorDraft, GatorPad
from companion.screens.joyride.move_pad import MoveDraft, MovePad
from companion.screens.joyride.pad import Pad, drivers
from companion.screens.kit import widgets
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, div, join, p
from companion.screens.kit.sitting import Sitting
from companion.screens.kit.widgets import card, row

_REALLY = "It was really"


@dataclass(frozen=True)
class _Fix:
    sitting: Sitting[Race]
    index: int
    before: Race

    @property
    def drafts(self) -> AddressDrafts:
        return AddressDrafts(self.sitting.screen)

    def correct(self, *events: Event) -> None:
        self.sitting.correct(self.index, *events)

    def save(self, fixed: Event | None) -> Html:
        on = None if fixed is None else partial(self.correct, fixed)
        return self.sitting.screen.button("Save the correction", "save-fix", on, "primary big")

    def who(self, chosen: str, becomes: Callable[[str], Sequence[e.Action]]) -> Html:
        """The same entry for another player, where the rules allow it."""
        return self.sitting.screen.choices(
            _REALLY,
            "really",
            drivers(self.sitting.cast, self.before.seats),
            chosen,
            lambda player: self.correct(*becomes(player)),
            enabled=lambda player: all(
                allowed(rules.apply, self.before, event) for event in becomes(player)[:1]
            ),
            classes="pick-one",
        )


def view(sitting: Sitting[Race], index: int, event: Event) -> Child:
    replay = sitting.saved.replay
    entry = replay.entry(index)
    fix = _Fix(sitting, index, replay.steps[entry.start].state)
    if isinstance(event, e.Move):
        return _move(fix, event)
    if isinstance(event, e.GatorMove | e.GatorAttack):
        return _gator(fix, event)
    editor = card(None, _simple(fix, event, len(entry)), classes="joy task")
    after = replay.steps[entry.stop].state
    garage = dashboard.initiative(after, sitting.cast, after.to_play)
    return div("joy then fills", div("garage", p("label", "The race after it"), garage), editor)


def _simple(fix: _Fix, event: Event, times: int) -> Child:
    screen, before, drafts = fix.sitting.screen, fix.before, fix.drafts
    match event:
        case e.Shift():
            return _shift(fix, event)
        case e.Checkpoint():
            return fix.who(event.player, partial(entries.lines_for, before, [event] * times))
        case e.SetCar():
            now = {f: v for f in before.settable() if (v := getattr(event, f)) is not None}
            values = changes.car_values(
                fix.sitting, event.player, now, lambda f, v: fix.correct(replace(event, **{f: v}))
            )
            return values, fix.who(event.player, lambda player: [replace(event, player=player)])
        case e.SetRound():
            number = drafts.get("round", int) or event.round
            stepper = widgets.stepper(
                screen, "Round", number, e.ROUNDS, partial(drafts.put, "round")
            )
            return div("counter", stepper), div("last-row", fix.save(e.SetRound(number)))
        case e.SetInitiative():
            order = drafts.get("order", tuple[str, ...]) or ()
            order = order if sorted(order) == sorted(event.order) else event.order
            seats = changes.order(fix.sitting, order, partial(drafts.put, "order"))
            return seats, div("last-row", fix.save(e.SetInitiative(order)))
        case e.Finish():
            return fix.who(event.winner, lambda player: [e.Finish(player)])
        case e.Damage() | e.GatorDamaged() | e.SetToken() | e.Recharge():
            return fix.who(event.player, lambda player: [replace(event, player=player)] * times)
        case _:
            return p("lead centre only", "If this did not happen, tap Remove this entry.")


def _shift(fix: _Fix, shift: e.Shift) -> Child:
    stick = entries.GearStick(shift.player, fix.before, shift)

    def to(gear: int, player: str = shift.player) -> Sequence[e.Shift]:
        if shift.using == "other" or not fix.before.follows_turns:
            return [replace(shift, player=player, gear=gear)]
        return (stick if player == shift.player else entries.GearStick(player, fix.before)).to(gear)

    gears = fix.sitting.screen.choices(
        "The gear",
        "gear",
        turn.gear_labels(stick),
        shift.gear,
        lambda gear: fix.correct(*to(gear)),
        classes="gears",
    )
    return gears, fix.who(shift.player, partial(to, shift.gear))


def _move(fix: _Fix, move: e.Move) -> Html:
    """The driver is part of the draft, so one save takes every change."""
    screen, cast, before = fix.sitting.screen, fix.sitting.cast, fix.before
    pad = MovePad(screen, fix.drafts, "move", before, cast, move.player, MoveDraft.of(move))
    driver = screen.choices(
        _REALLY,
        "really",
        cast.options(before.seats),
        pad.driver,
        lambda player: pad.change(player=player),
        enabled=lambda player: player not in before.over,
        classes="joy really",
    )
    return join(driver, move_view.view(pad, fix.save))


def _gator(fix: _Fix, event: e.GatorMove | e.GatorAttack) -> Html:
    screen, cast, drafts = fix.sitting.screen, fix.sitting.cast, fix.drafts
    moved = isinstance(event, e.GatorMove)
    if (drafts.get("way", str) or ("move" if moved else "attack")) == "move":
        blank = GatorDraft(event.hits if isinstance(event, e.GatorMove) else ())
        other = screen.button(
            "It was an attack", "way:attack", partial(drafts.put, "way", "attack")
        )
        return GatorPad(screen, drafts, "gator", fix.before, cast, blank).view(fix.save, row(other))
    target = event.target if isinstance(event, e.GatorAttack) else None
    targets = gator_pad.attack(Pad(screen, drafts, "", fix.before, cast), fix.correct, target)
    other = screen.button("It was a move", "way:move", partial(drafts.put, "way", "move"), "big")
    return card(None, targets, div("last-row", other), classes="joy task fills")
