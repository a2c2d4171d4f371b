"""A saved game on one screen: the writes that its buttons make, and what they then say."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

import msgspec

from companion.core.events import Event
from companion.core.replay import S, Why, allowed
from companion.core.words import who_wins
from companion.screens.kit.drafts import as_shape
from companion.screens.kit.screen import Handler, Screen
from companion.screens.kit.widgets import Cast
from companion.table.saved import Saved
from companion.table.table import Viewer

T = TypeVar("T")


@dataclass(frozen=True)
class Sitting(Generic[S]):
    """Also the game's `Drafts`: rows in the store, which every device sees."""

    screen: Screen
    saved: Saved[S]

    @property
    def state(self) -> S:
        return self.saved.state

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.saved.names)

    @property
    def _viewer(self) -> Viewer:
        return Viewer(self.saved.row.id, self.screen.device, self.screen.tap.seen)

    def get(self, part: str, shape: type[T]) -> T | None:
        if (body := self.saved.drafts.get(part)) is None:
            return None
        return as_shape(self.saved.named(msgspec.json.decode(body)), shape)

    def put(self, part: str, value: object) -> None:
        self.screen.table.put_draft(self._viewer, part, value)

    def to(self, **address: str | int | None) -> None:
        """Another view of this game."""
        kept = {"game": self.saved.row.id, "mode": self.screen.address.get("mode")}
        self.screen.go(self.screen.page, **{**kept, **address})

    def may(self, *events: Event) -> bool:
        """Asked of the rules themselves, so a button is enabled exactly when it would work."""
        return allowed(self.saved.replay.then, events)

    def recorder(self, *events: Event) -> Handler | None:
        return partial(self.record, *events) if self.may(*events) else None

    def record(self, *events: Event, consume: Iterable[str] = ()) -> Saved[S]:
        after = self.screen.table.record(self._viewer, *events, consume=consume)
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
        self._report("Put right.", self.record_and_close(*events))

    def correct(self, index: int, *events: Event) -> None:
        after = self.screen.table.correct(self._viewer, index, *events)
        steps = after.replay.steps[index + 1 : index + 1 + len(events)]
        warnings = [warning for step in steps for warning in step.warnings]
        self._report("Corrected." if events else "Removed.", after, *warnings)
        self.to(view=self.screen.address.get("view"))

    def change_setup(self, setup: Any) -> None:
        self._report("House rule changed.", self.screen.table.change_setup(self._viewer, setup))

    def undo(self, target: int) -> None:
        self._after_undo(
            f"Undone: {self.saved.undoes}.", self.screen.table.undo(self._viewer, target)
        )

    def redo(self, target: int) -> None:
        self._after_undo(
            f"Redone: {self.saved.redoes}.", self.screen.table.redo(self._viewer, target)
        )

    def _after_undo(self, words: str, after: Saved[S]) -> None:
        self._report(words, after)
        self.to(view=self.screen.address.get("view"))

    def _report(self, words: str, after: Saved[S], *warnings: Why) -> None:
        """Say what a change means at the table, and whether the winner is another."""
        lines = [words, *self.saved.game.differences(self.state, after.state)]
        old, new = self.state.winners, after.state.winners
        if old != new:
            changed = "The winner changes: " if old else ""
            lines.append(f"{changed}{who_wins(new)}." if new else "The game is open again.")
        self.screen.tell("warn" if warnings else "good", " ".join(lines), *warnings)
