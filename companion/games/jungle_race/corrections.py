"""Changing the past of a game while all else stays as it was played."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from msgspec.structs import replace

from companion.core.errors import Refusal
from companion.core.events import Event, Note
from companion.core.replay import Replay
from companion.games.jungle_race import events as e
from companion.games.jungle_race.state import Race

_LIVE = e.Play | e.Pass | e.Reveal


def independent(ours: Event, theirs: Event) -> bool:
    """Passers show their cards in any order (JR-8), and each miscount is one player's (JR-18)."""
    match ours, theirs:
        case (e.Reveal(mine), e.Reveal(other)) | (e.AdjustMedals(mine), e.AdjustMedals(other)):
            return mine != other
        case _:
            return isinstance(ours, Note) or isinstance(theirs, Note)


def corrected(replay: Replay[Race], entry: range, events: Sequence[Event]) -> Sequence[Event]:
    """Reveals that follow the new entry are recounts: each replaces that passer's own, later on."""
    recounts = {event.player: event for event in events[1:] if isinstance(event, e.Reveal)}
    tail = [*events[:1], *(event for event in events[1:] if not isinstance(event, e.Reveal))]
    stage = replay.steps[entry.start].state.stage
    later = list(replay.entries())[entry.stop :]
    try:
        race = replay.until(entry.start).then(tail).state
    except Refusal:
        return (*tail, *replay.events[entry.stop :])  # Whoever replays it reports the cause.
    for index, event, before, _ in later:
        if isinstance(event, Note):
            tail.append(event)
            continue
        if race.stage != before.stage:
            raise Refusal(
                f"Not changed: {replay.describe(index, event)} would move from stage "
                f"{before.stage} to stage {race.stage}. Correct the stage's score instead."
            )
        if isinstance(event, e.Reveal) and before.stage == stage and event.player in recounts:
            event = replace(recounts[event.player], at=event.at)
        # A later stage was followed from the track that its players saw.
        moved = before.stage > stage and race.track != before.track
        if moved and before.track and isinstance(event, _LIVE):
            tail.append(e.SetTrack(before.track, at=event.at))
            race = replace(race, track=before.track)
        tail.append(event)
        try:
            race = replay.game.apply(race, event).state
        except Refusal:
            return (*tail, *replay.events[index + 1 :])
    return tail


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
        if end.stage == number:
            new = _go_on(new, events, gone)
            if end.live.begun and end.track and new.state.track != end.track:
                new = new.then([e.SetTrack(end.track, at=events[-1].at)])
            continue
        stage = end.stages[-1]
        try:
            tried = _go_on(new, events, gone)
            if tried.state.stage == end.stage and tried.state.track == stage.track:
                new = tried
                continue
        except Refusal:
            pass
        # Its turns no longer go round this table, so the stage is kept as it ended.
        score = events[-1]
        if isinstance(score, _LIVE) and stage.track:
            hands = {player: dict(hand) for player, hand in stage.hands.items()}
            score = e.ScoreStage(stage.track, hands, at=score.at)
        new = _go_on(new, [*(x for x in events[:-1] if not isinstance(x, _LIVE)), score], gone)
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
            case e.ScoreStage():
                totals = {p: event.medals[p] for p in playing if p in event.medals}
                hands = {p: event.hands.get(p, {}) for p in playing if p not in totals}
                event = replace(event, hands=hands, medals=totals)
            case e.ScoreMedals():
                event = replace(event, medals={p: event.medals.get(p, 0) for p in playing})
        replay = replay.then([event])
    return replay
