"""Adding one action to a game: checked by the rules, then written with all that follows from it."""

from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.formats import game_file
from companion.store import games, settings
from companion.store.database import Connection
from companion.table import dates, saved, seats, sizes
from companion.table.log import Action, encode
from companion.table.saved import Saved, Stored
from companion.table.summaries import summarise


@dataclass(frozen=True)
class Writing:
    db: Connection
    device: str

    def commit(
        self,
        game: Saved[Any],
        action: Action,
        drafts: dict[str, Any] | None = None,
        later: int | None = None,
    ) -> Saved[Any]:
        """`later` is where the entries begin that a correction should leave standing."""
        db, row = self.db, game.row
        log, kept = game.log.then([action])
        game_file.check_length(len(log.events))
        stored = Stored(row, seats.filled(db, game, log), log)
        try:
            replay = saved.play(stored, game, kept)
        except Refusal as refusal:
            raise _explained(refusal, stored, later) from None
        except saved.DAMAGE as error:
            raise saved.Unreadable(row.id, error) from None
        was, (start, finish) = (row.started_at, row.finished_at), dates.after(game, action, replay)
        if was != (start, finish):
            action = replace(action, dates=was)
            log, _ = game.log.then([action])
        revision = row.revision + 1
        games.add_action(db, row.key, log.length, revision, self.device, encode(action))
        games.put_drafts(db, row.key, revision, self.device, drafts or {})
        moved = {"started_at": start, "finished_at": finish} if action.dates else {}
        games.update(db, row.key, revision=revision, touched_at=action.at, **moved)
        stored = Stored(replace(row, revision=revision, **moved), stored.seats, log)
        sizes.weigh(db, stored)
        if finish or row.finished_at:
            summarise(db, stored, replay)
        if finish or moved or stored.sitting != game.sitting:
            settings.touch(db)
        return Saved(stored.row, stored.seats, log, replay, games.drafts(db, row.key))


def _explained(refusal: Refusal, stored: Stored, later: int | None) -> Refusal:
    """Name the later entry that a correction would break."""
    index = refusal.event
    if later is None or index is None or index < later:
        return refusal
    lead_up = Stored(
        stored.row, stored.seats, replace(stored.log, events=stored.log.events[:index])
    )
    words = saved.play(lead_up).describe(index, stored.typed([stored.log.events[index]])[0])
    return Refusal(f"Not changed: that would break a later entry, {words}. {refusal}", refusal.rule)
