"""A saved game as it stood before each of its latest actions, undos and redos among them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic

from companion.core.replay import S
from companion.saves.log import Action, decode, in_common, opening
from companion.saves.saved import DAMAGE, Saved, Stored, play
from companion.saves.saves import Saves
from companion.store import games


@dataclass(frozen=True)
class Change(Generic[S]):
    number: int
    action: Action
    before: S


def changes(saves: Saves, saved: Saved[S]) -> Iterator[Change[S]]:
    """Newest first, back to an import. Plain entries need no replay: their states are kept."""
    done, number = saved.log.done, saved.log.length
    while done and done.number == number and done.action.kind == "record":
        yield Change(number, done.action, saved.replay.steps[done.action.start].state)
        done, number = done.below, number - 1
    if not number:
        return
    with saves.reading() as db:
        actions = [decode(body) for body in games.actions(db, saved.row.key, 0)][:number]
    first = opening(saved.row.setup, saved.row.starters)
    while actions and (action := actions.pop()).kind not in ("import", "update"):
        log, _ = first.then(actions)
        kept = in_common(log.events, saved.log.events)
        try:
            before = play(Stored(saved.row, saved.seats, log), saved, kept).state
        except DAMAGE:
            return  # A merge of two players since then can make it impossible to play.
        yield Change(len(actions) + 1, action, before)
