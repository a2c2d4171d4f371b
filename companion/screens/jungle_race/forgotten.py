"""Stages that were scored before a forgotten player was added, and still have nothing of theirs."""

from collections.abc import Sequence

from companion.games.jungle_race import events as e
from companion.games.jungle_race import stages
from companion.games.jungle_race.stages import Scored
from companion.games.jungle_race.state import Race
from companion.table.log import Done, Json
from companion.table.saved import Saved

_SCORES = ("score_stage", "score_medals")


def blanks(saved: Saved[Race]) -> list[tuple[Scored, list[str]]]:
    """In the events a blank looks like a real 0. Only the log tells which nobody has entered."""
    if not (mends := _since_the_line_up_changed(saved)):
        return []
    waiting: list[set[int]] = []  # The seats, for each score in turn.
    for done, events in mends:
        action = done.action
        if action.starters:
            new = set(action.starters) - set(done.old_starters)
            gone = set(done.old_starters) - set(action.starters)
            waiting += [set() for _ in range(_scores(events) - len(waiting))]
            # One in and one out is a wrong name, whose blanks pass to the right one.
            waiting = [
                seats - gone | new if not gone or seats & gone else seats for seats in waiting
            ]
        elif _scores(done.old_events[:1]):
            place = _scores(events[: action.start])
            removed = action.removal or not action.events
            waiting[place : place + 1] = [] if removed else [set()]
    replay, names = saved.replay, saved.names
    scores = [
        each
        for each in stages.scored(replay)
        if isinstance(replay.events[each.index], e.ScoreStage | e.ScoreMedals)
    ]
    found = [
        (each, [names[seat] for seat in sorted(seats) if each.stage.medals.get(names[seat]) == 0])
        for each, seats in zip(scores, waiting, strict=False)
    ]
    return [(each, players) for each, players in found if players]


def in_stage(saved: Saved[Race], scored: Scored) -> list[str]:
    return next((players for each, players in blanks(saved) if each.index == scored.index), [])


def _since_the_line_up_changed(saved: Saved[Race]) -> list[tuple[Done, list[Json]]]:
    """The corrections in force from then on, oldest first, each with the events that it left."""
    stack, wanted, done = [], 0, saved.log.done
    while done:
        stack.append(done)
        wanted, done = len(stack) if done.action.starters else wanted, done.below
    events, mends = list(saved.log.events), []
    for done in stack[:wanted]:
        action = done.action
        if action.kind == "correct":
            mends.append((done, events[:]))
        events[action.start : action.start + len(action.events)] = done.old_events
    return mends[::-1]


def _scores(events: Sequence[Json]) -> int:
    return sum(event["type"] in _SCORES for event in events)
