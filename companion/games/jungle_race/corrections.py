"""Changing the past of a game while all else stays as it was played."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import groupby

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.events import Event, Note
from companion.core.replay import Replay
from companion.core.text import Text
from companion.games.jungle_race import events as e
from companion.games.jungle_race.count import Count, Entry, followed
from companion.games.jungle_race.scoring import MEDALS
from companion.games.jungle_race.state import Race, Scored, Stage, scored

_LIVE = e.Play | e.Pass | e.Reveal
_COUNT = e.Reveal | e.Score


def independent(ours: Event, theirs: Event) -> bool:
    """Each miscount is one player's (JR-18)."""
    if isinstance(ours, e.AdjustMedals) and isinstance(theirs, e.AdjustMedals):
        return ours.player != theirs.player
    return isinstance(ours, Note) or isinstance(theirs, Note)


def stage_of(replay: Replay[Race], index: int) -> Scored | None:
    """The scored stage that an entry belongs to."""
    return next((each for each in scored(replay) if each.index >= index), None)


def count_starts(replay: Replay[Race], stage: Scored) -> int:
    """The entry that a new count replaces: the first reveal, or else the one that scored."""
    return next(
        index
        for index, event, before, _ in replay.entries()
        if index == stage.index or (before.stage == stage.number and isinstance(event, e.Reveal))
    )


def reopened(stage: Scored) -> Count:
    """A scored stage as a count again, with every hand as it was finished."""
    live = replace(stage.stage.live, revealed={})
    ended_by_card = live.turns > stage.before.live.turns
    track = stage.stage.track if ended_by_card else stage.before.track
    return _count_of(stage.stage, replace(stage.before, live=live, track=track))


def reopened_with(replay: Replay[Race], index: int, fixed: Event) -> Count | None:
    """The same with one card or track replaced, if the stage was followed and then counted."""
    stage = stage_of(replay, index)
    if not stage or not stage.stage.live.begun or isinstance(replay.events[stage.index], e.Play):
        return None
    between = [x for x in replay.events[index + 1 : stage.index] if not isinstance(x, _COUNT)]
    with suppress(Refusal):
        race = replay.until(index).then([fixed, *between]).state
        if race.stage == stage.number:
            race = replace(race, live=replace(race.live, revealed={}))
            count = _count_of(stage.stage, race)
            as_followed = race.track and stage.stage.track == stage.before.track
            return replace(count, placed=race.track) if as_followed else count
    return None


def _count_of(stage: Stage, race: Race) -> Count:
    """The face-down cards stay as they were counted, beside those that `race` has face up."""
    podium, now, entries = (stage.track or ())[: len(MEDALS)], followed(race.live), {}
    for player, won in stage.medals.items():
        if player in stage.uncounted:
            continue
        if player not in stage.hands:
            entries[player] = Entry({}, won, True, followed=now)
            continue
        hidden = Counter(stage.hands[player])
        hidden.subtract(stage.live.face_up(player))
        face_up, pilots = race.live.face_up(player), dict.fromkeys((*podium, *+hidden))
        cards = {pilot: max(0, hidden[pilot] + face_up.get(pilot, 0)) for pilot in pilots}
        entries[player] = Entry(cards, None, True, podium, now)
    return Count(race, stage.track or (), entries)


def corrected(replay: Replay[Race], entry: range, events: Sequence[Event]) -> Sequence[Event]:
    """A whole count among the new events takes the place of the stage's own, wherever that is."""
    stage = stage_of(replay, entry.start)
    count = [event for event in events if isinstance(event, _COUNT)]
    later = [(index, event, before) for index, event, before, _ in replay.entries()][entry.stop :]
    scores = any(isinstance(event, e.Score) for event in count)
    whole = stage and count and (scores or len(count) >= len(stage.stage.live.passed))
    if stage and whole and stage.index >= entry.stop:
        events = [event for event in events if event not in count]
        last = stage.index - entry.stop
        at = replay.events[stage.index].at
        later[: last + 1] = [
            *(each for each in later[:last] if not isinstance(each[1], _COUNT)),
            *((stage.index, replace(event, at=at), stage.before) for event in count),
        ]
    tail, number = list(events), replay.steps[entry.start].state.stage
    try:
        race = replay.until(entry.start).then(tail).state
    except Refusal:
        return (*tail, *(event for _, event, _ in later))  # Whoever replays it reports the cause.
    for place, (index, event, before) in enumerate(later):
        if isinstance(event, Note):
            tail.append(event)
            continue
        if race.stage != before.stage:
            raise Refusal(
                Text(
                    "Not changed: {entry} would move from stage {old} to stage {new}. "
                    "Correct the stage's score instead.",
                    entry=replay.describe(index, event),
                    old=before.stage,
                    new=race.stage,
                )
            )
        # A later stage was followed from the track that its players saw.
        moved = before.stage > number and race.track != before.track
        if moved and before.track and isinstance(event, _LIVE):
            tail.append(e.SetTrack(before.track, at=event.at))
            race = replace(race, track=before.track)
        if isinstance(event, e.Score):
            event = _with_everyone(event, race.playing, set(event.uncounted) - set(race.playing))
        tail.append(event)
        try:
            race = replay.game.apply(race, event).state
        except Refusal:
            return (*tail, *(event for _, event, _ in later[place + 1 :]))
    return tail


def _with_everyone(score: e.Score, playing: Sequence[str], gone: Collection[str]) -> e.Score:
    """Those whom a score lacks are marked as not counted, so that the screens ask for them."""
    hands = score.hands if isinstance(score, e.ScoreStage) else {}
    new = [player for player in playing if player not in hands and player not in score.medals]
    medals = {player: won for player, won in score.medals.items() if player not in gone}
    uncounted = tuple(player for player in (*score.uncounted, *new) if player not in gone)
    score = replace(score, medals=medals | dict.fromkeys(new, 0), uncounted=uncounted)
    if isinstance(score, e.ScoreStage):
        return replace(score, hands={p: hand for p, hand in hands.items() if p not in gone})
    return score


def reseated(replay: Replay[Race], players: tuple[str, ...]) -> tuple[e.Setup, Sequence[Event]]:
    """Everyone else keeps their medals. A forgotten player has none until a stage is corrected."""
    gone = set(replay.players) - set(players)
    setup: e.Setup = replay.setup
    if setup.first_player in gone:
        setup = replace(setup, first_player=None)
    new = replay.game.begin(players, setup)
    for number, group in groupby(replay.entries(), lambda entry: entry[2].stage):
        entries = list(group)
        events, end = [event for _, event, _, _ in entries], entries[-1][3]
        tried = None
        with suppress(Refusal):
            tried = _go_on(new, events, gone)
        if tried and tried.state.stage == end.stage:
            if end.live.begun and end.track and tried.state.track != end.track:
                tried = tried.then([e.SetTrack(end.track, at=events[-1].at)])
            if end.stage == number or tried.state.track == end.track:
                new = tried
                continue
        if end.live.begun:
            text = Text(
                "Not changed: stage {n} is being followed card by card. "
                "Score it first, then change the players.",
                n=number,
            )
            raise Refusal(text, "JR-18")
        # Its turns no longer go round this table, so the stage is kept as it ended.
        kept = [event for event in events if not isinstance(event, _LIVE)]
        if isinstance(events[-1], _LIVE) and end.track:
            hands = {player: dict(hand) for player, hand in end.stages[-1].hands.items()}
            kept.append(e.ScoreStage(end.track, hands, at=events[-1].at))
        new = _go_on(new, kept, gone)
    return setup, new.events


def _go_on(replay: Replay[Race], events: Iterable[Event], gone: set[str]) -> Replay[Race]:
    for event in events:
        playing = replay.state.playing
        if getattr(event, "player", None) in gone:
            continue
        match event:
            case e.Join() if event.player in playing:
                continue
            case e.Join() if event.after in gone:
                event = replace(event, after=None)
            case e.ScoreStage() | e.ScoreMedals():
                event = _with_everyone(event, playing, gone)
        replay = replay.then([event])
    return replay
