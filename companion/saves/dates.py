"""When a game began and ended. Undoing or correcting it later moves neither."""

from datetime import datetime, timedelta
from typing import Any

from companion.core.replay import Replay
from companion.core.words import stamp
from companion.saves.log import Action, Dates, Done
from companion.saves.saved import Saved

ONE_SITTING = timedelta(hours=12)


def between(start: str, end: str) -> timedelta:
    return datetime.fromisoformat(end) - datetime.fromisoformat(start)


def last_played(replay: Replay[Any], started_at: str) -> str:
    """A note or a miscount added days after the end does not move it."""
    times = [event.at for _, event, before, _ in replay.entries() if not before.finished]
    return max([started_at, *filter(None, times)])


def after(game: Saved[Any], action: Action, replay: Replay[Any]) -> Dates:
    """A game's start and finish, once this action has led to this replay."""
    log, (start, finish) = game.log, (game.row.started_at, game.row.finished_at)
    if action.kind == "undo" and log.done and log.done.action.dates:
        start, finish = log.done.action.dates
    elif action.kind == "redo" and log.undone and log.undone.dates:
        start, finish = log.undone.dates
    elif action.kind == "update":
        start, finish = action.started_at or start, action.finished_at
    elif action.started_at:
        lasted = between(start, finish or start)
        start, finish = action.started_at, finish and _later(action.started_at, lasted, action.at)
    if not replay.state.finished:
        return start, None
    if finish is None and action.kind == "record":
        finish = _recorded_finish(start, log.done, action.at)
    return start, finish or last_played(replay, start)


def _recorded_finish(start: str, done: Done | None, now: str) -> str:
    """Now, unless the game has just been given a date and is being copied from paper."""
    while done and (since := between(done.action.at, now)) < ONE_SITTING:
        if done.action.started_at and done.action.kind == "correct":
            return _later(start, since, now)
        done = done.below
    return now


def _later(start: str, by: timedelta, latest: str) -> str:
    return max(start, min(stamp(datetime.fromisoformat(start) + by), latest))
