"""Correcting one entry of the log."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from companion.core.events import Event
from companion.core.replay import allowed
from companion.core.text import Text
from companion.games.joyride import entries
from companion.games.joyride import events as e
from companion.games.joyride import race as rules
from companion.games.joyride.state import Race
from companion.screens.joyride import buttons, dashboard, gator_turn, how_far, other_actions, turn
from companion.screens.joyride.scene import page as board
from companion.screens.kit.drafts import AddressDrafts
from companion.screens.kit.markup import Child, Html, div, p
from companion.screens.kit.opened_game import OpenedGame


@dataclass(frozen=True)
class _Correction:
    opened: OpenedGame[Race]
    index: int
    before: Race
    after: Race

    @property
    def drafts(self) -> AddressDrafts:
        return AddressDrafts(self.opened.screen)

    def make(self, *events: Event) -> None:
        self.opened.correct(self.index, *events)

    def save(self, fixed: Event | None) -> Html:
        first = entries.gear_for(self.before, fixed) if isinstance(fixed, e.Move) else ()
        on = None if fixed is None else partial(self.make, *first, fixed)
        label = Text("Save the correction")
        return self.opened.screen.button(label, "save-fix", on, "primary big")

    def who(self, chosen: str, becomes: Callable[[str], Sequence[e.Action]]) -> Html:
        """The same entry for another player, where the rules allow it."""

        def may(player: str) -> bool:
            return any(
                entries.for_another(self.before, event, player)
                and allowed(rules.apply, self.before, event)
                for event in becomes(player)[:1]
            )

        return self.opened.screen.choices(
            Text("It was really"),
            "really",
            [(player, buttons.car(self.opened.avatars, player)) for player in self.before.seats],
            chosen,
            lambda player: self.make(*becomes(player)),
            enabled=may,
            classes="pick-one",
        )


def view(opened: OpenedGame[Race], index: int, event: Event) -> Child:
    replay = opened.saved.replay
    entry = replay.entry(index)
    before, after = replay.steps[entry.start].state, replay.steps[entry.stop].state
    fix = _Correction(opened, index, before, after)
    if isinstance(event, e.Move):
        return how_far.correction(opened, fix.before, event, fix.save)
    if isinstance(event, e.GatorMove | e.GatorAttack) and opened.screen.get("way") == "board":
        return board.correction(opened, fix.before, fix.save)
    editor = _editor(fix, event, len(entry))
    return dashboard.beside(after, opened.avatars, after.to_play, editor, Text("The race after it"))


def _editor(fix: _Correction, event: Event, times: int) -> Child:
    screen, before, drafts = fix.opened.screen, fix.before, fix.drafts
    match event:
        case e.GatorMove() | e.GatorAttack():
            return _gator(fix, event)
        case e.Shift():
            return _shift(fix, event)
        case e.Checkpoint():
            return fix.who(event.player, partial(entries.lines_for, before, [event] * times))
        case e.SetCar():
            now = {f: v for f in before.settable() if (v := getattr(event, f)) is not None}
            values = other_actions.car_values(
                fix.opened, event.player, now, lambda f, v: fix.make(replace(event, **{f: v}))
            )
            return values, fix.who(event.player, lambda player: [replace(event, player=player)])
        case e.SetRound():
            number = drafts.get("round", int) or event.round
            stepper = other_actions.round_stepper(screen, number, partial(drafts.put, "round"))
            return div("counter", stepper), div("last-row", fix.save(e.SetRound(number)))
        case e.SetInitiative():
            order = drafts.get("order", tuple[str, ...]) or ()
            order = order if sorted(order) == sorted(event.order) else event.order
            seats = other_actions.order(fix.opened, order, partial(drafts.put, "order"))
            return seats, div("last-row", fix.save(e.SetInitiative(order)))
        case e.Finish():
            return fix.who(event.winner, lambda player: [e.Finish(player)])
        case e.Damage() | e.GatorDamaged() | e.SetToken() | e.Recharge():
            return fix.who(event.player, lambda player: [replace(event, player=player)] * times)
        case _:
            return p("lead centre only", Text("If this did not happen, remove the entry."))


def _shift(fix: _Correction, shift: e.Shift) -> Child:
    def to(gear: int, player: str = shift.player) -> Sequence[e.Shift]:
        return entries.shift_corrected(fix.before, shift, player, gear)

    def label(gear: int) -> tuple[int, Child]:
        return turn.gear_label(gear, to(gear))

    def tap(gear: int) -> None:
        fix.make(*to(gear))
        if not to(gear):
            stayed = Text("{player} stayed in gear {n}.", player=shift.player, n=gear)
            fix.opened.screen.also_tell(stayed)

    gears = fix.opened.screen.choices(
        Text("Gear"), "gear", map(label, e.GEARS), shift.gear, tap, classes="gears"
    )
    return gears, fix.who(shift.player, partial(to, shift.gear))


def _gator(fix: _Correction, event: e.GatorMove | e.GatorAttack) -> Child:
    opened, screen = fix.opened, fix.opened.screen
    target = event.target if isinstance(event, e.GatorAttack) else None
    if screen.get("way", "attack" if target else "move") == "attack":
        other = screen.link(Text("It was a move"), "way:move", "big", way="move")
        return gator_turn.targets(opened, fix.make, target), div("last-row", other)
    logged = replace(event, at=None)
    plain = next((p for p in fix.before.seats if entries.touched_last(p) == logged), None)
    other = screen.link(Text("It was an attack"), "way:attack", "big", way="attack")
    crashed = gator_turn.crashed(opened, partial(screen.set, way="board"))
    hurt = any(fix.after.cars[who].damage > car.damage for who, car in fix.before.cars.items())

    def ask(move: e.GatorMove) -> None:
        question = Text("That takes back the damage of this turn. Did nothing crash?")
        screen.confirm(question, Text("Nothing crashed"), partial(fix.make, move))

    on = ask if hurt and not target else fix.make
    return gator_turn.touched(opened, on, plain), div("last-row", other, crashed)
