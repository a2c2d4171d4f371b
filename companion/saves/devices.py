"""Several devices at one game: a write is refused if its screen missed something that matters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from companion.core.errors import Stale
from companion.core.events import Event, Note
from companion.saves.log import Action, decode
from companion.saves.saved import Saved
from companion.store import games
from companion.store.database import Connection


@dataclass(frozen=True)
class Viewer:
    """Who is writing, and the revision of the game that their screen was showing."""

    game_id: str
    device: str
    seen: int

    def check_entry(
        self, db: Connection, game: Saved[Any], events: Sequence[Event], parts: Iterable[str]
    ) -> None:
        """An entry may follow others that it has nothing to do with."""
        self._check_parts(db, game, parts)
        theirs = game.typed([event for a in self._missed_entries(db, game) for event in a.events])
        if not all(
            isinstance(ours, Note) or isinstance(other, Note) or game.game.independent(ours, other)
            for ours in events
            for other in theirs
        ):
            raise Stale

    def check_draft(self, db: Connection, game: Saved[Any], part: str) -> None:
        """A draft may follow others' entries, for as long as play has not moved on."""
        self._check_parts(db, game, [part])
        if missed := self._missed_entries(db, game):
            since = game.replay.steps[min(action.start for action in missed) :]
            if len({game.game.moment(step.state) for step in since}) != 1:
                raise Stale

    def missed(self, db: Connection, game: Saved[Any]) -> list[Action]:
        return list(map(decode, games.others_actions(db, game.row.key, self.seen, self.device)))

    def _missed_entries(self, db: Connection, game: Saved[Any]) -> list[Action]:
        missed = self.missed(db, game)
        if any(action.kind != "record" for action in missed):
            raise Stale
        return missed

    def _check_parts(self, db: Connection, game: Saved[Any], parts: Iterable[str]) -> None:
        if not games.others_drafts(db, game.row.key, self.seen, self.device).isdisjoint(parts):
            raise Stale
