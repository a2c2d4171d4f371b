"""A saved game on one screen: the writes that its buttons make, and what they then say."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, TypeVar

import msgspec

from companion.core.events import Event
from companion.core.replay import S, Why, allowed
from companion.core.text import Joined, Text, Words, all_of, who_won
from companion.saves.devices import Viewer
from companion.saves.saved import Saved
from companion.screens.kit.avatars import Avatars, avatars_of
from companion.screens.kit.drafts import as_shape
from companion.screens.kit.screen import Screen

T = TypeVar("T")
KEPT = ("game", "mode")
"""The parts of the address that stay from view to view."""


@dataclass(frozen=True)
class OpenedGame(Generic[S]):
    """Also the game's `Drafts`: rows in the store, which every device sees."""

    screen: Screen
    saved: Saved[S]
    _written: list[S] = field(default_factory=list, compare=False)

    @property
    def state(self) -> S:
        return self.saved.state

    @cached_property
    def avatars(self) -> Avatars:
        return avatars_of(self.screen, self.saved.names)

    @property
    def _viewer(self) -> Viewer:
        return Viewer(self.saved.row.id, self.screen.device, self.screen.tap.seen)

    def get(self, part: str, shape: type[T]) -> T | None:
        if (body := self.saved.drafts.get(part)) is None:
            return None
        return as_shape(self.saved.named(msgspec.json.decode(body)), shape)

    def put(self, part: str, value: object) -> None:
        self.screen.saves.put_draft(self._viewer, part, value)

    def to(self, **address: str | int | None) -> None:
        """Another view of this game."""
        kept = {name: self.screen.address.get(name) for name in KEPT}
        self.screen.go(self.screen.page, **{**kept, **address})
        self.hold_panel()

    def hold_panel(self) -> bool:
        """A panel belongs to the turn in which it was opened. False once play has moved on."""
        screen, state = self.screen, self._written[-1] if self._written else self.state
        if not screen.get("panel"):
            return True
        turn = f"{zlib.crc32(self.saved.game.moment(state).encode()):x}"
        return screen.address.setdefault("turn", turn) == turn

    def _wrote(self, after: Saved[S]) -> Saved[S]:
        """This device's own entries do not close its panel."""
        self._written.append(after.state)
        self.screen.set(turn=None)
        self.hold_panel()
        return after

    def may(self, *events: Event) -> bool:
        """Asked of the rules themselves, so a button is enabled exactly when it would work."""
        return allowed(self.saved.replay.then, events)

    def record(self, *events: Event, consume: Iterable[str] = ()) -> Saved[S]:
        after = self._wrote(self.screen.saves.record(self._viewer, *events, consume=consume))
        new = after.replay.steps[len(after.replay.steps) - len(events) :]
        self.screen.tell("warn", *(warning for step in new for warning in step.warnings))
        return after

    def record_and_close(self, *events: Event, consume: Iterable[str] = ()) -> Saved[S]:
        """Go back to the play view afterwards."""
        after = self.record(*events, consume=consume)
        self.to()
        return after

    def record_and_tell(self, *events: Event) -> None:
        """For an entry made away from the play view: go back there, and say what it did."""
        last = self.record_and_close(*events).replay.steps[-1]
        self.screen.tell("warn" if last.warnings else "good", *last.said, *last.warnings)

    def amend(self, *events: Event) -> None:
        """Add a correction as an entry of its own."""
        self._report(Text("Put right."), self.record_and_close(*events))

    def correct(self, index: int, *events: Event) -> None:
        """Replace or remove the whole entry at this place, and say what that changed."""
        after, start = self.replace(index, *events), self.saved.replay.entry(index).start
        steps = after.replay.steps[start + 1 : start + 1 + len(events)]
        warnings = [warning for step in steps for warning in step.warnings]
        self._report(Text("Corrected.") if events else Text("Removed."), after, *warnings)
        self.to(view=self.screen.address.get("view"))

    def replace(self, index: int, *events: Event) -> Saved[S]:
        """A correction that says nothing and goes nowhere: a change of mind in mid-turn."""
        drawn = self.saved.row.revision
        return self._wrote(self.screen.saves.correct(self._viewer, index, *events, drawn=drawn))

    def change_date(self, started_at: str) -> None:
        self.screen.saves.change_date(self._viewer, started_at)

    def change_player(self, wrong: str, right: str) -> None:
        self.screen.saves.change_player(self._viewer, wrong, right)
        self.screen.tell(
            "good", Text("It was {right}, not {wrong}.", right=right.strip(), wrong=wrong)
        )
        self.to()

    def change_line_up(self, players: Sequence[str]) -> None:
        after = self.screen.saves.change_line_up(self._viewer, players)
        self._report(
            Text("The game now begins with {players}.", players=all_of(after.starters)), after
        )
        self.to()

    def change_setup(self, setup: Any) -> None:
        after = self._wrote(self.screen.saves.change_setup(self._viewer, setup))
        self._report(Text("House rule changed."), after)

    def undo(self, target: int) -> None:
        self._after_undo(
            Text("Undone: {what}.", what=self.saved.undoes or ""),
            self.screen.saves.undo(self._viewer, target),
        )

    def redo(self, target: int) -> None:
        self._after_undo(
            Text("Redone: {what}.", what=self.saved.redoes or ""),
            self.screen.saves.redo(self._viewer, target),
        )

    def _after_undo(self, words: Words, after: Saved[S]) -> None:
        self._report(words, after)
        self.to(view=self.screen.address.get("view"))

    def _report(self, words: Words, after: Saved[S], *warnings: Why) -> None:
        """Say what a change means at the table, and whether the winner is another."""
        # When only a name has changed, nobody at the table has anything to do.
        renamed = after.starters != self.saved.starters and len(after.starters) == len(
            self.saved.starters
        )
        changes = [] if renamed else self.saved.game.differences(self.state, after.state)
        lines = [words, *changes]
        old, new = self.state.winners, after.state.winners
        if old and old != new:
            lines.append(Text("The winner changes.") if new else Text("The game is open again."))
        if new and old != new:
            lines.append(who_won(new))
        self.screen.tell("warn" if warnings else "good", Joined(lines), *warnings)
