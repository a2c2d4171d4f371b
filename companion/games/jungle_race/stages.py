"""A game's entries, seen stage by stage."""

from msgspec import Struct

from companion.core.errors import Refusal
from companion.core.events import Event
from companion.core.replay import Replay
from companion.games.jungle_race import scoring
from companion.games.jungle_race.events import Reveal
from companion.games.jungle_race.state import Live, Race, Stage
from companion.games.jungle_race.track import Pilot, Track


class Scored(Struct, frozen=True):
    """The entry that scored a stage, with the table before and after it."""

    index: int
    before: Race
    after: Race

    @property
    def number(self) -> int:
        return self.before.stage

    @property
    def stage(self) -> Stage:
        return self.after.stages[-1]


def scored(replay: Replay[Race]) -> list[Scored]:
    """Whatever the entry was: all the hands, the medals, a last card or a last reveal."""
    return [
        Scored(index, before, after)
        for index, _, before, after in replay.entries()
        if after.stage > before.stage
    ]


def unseen(old: Track | None, new: Track | None, live: Live) -> dict[str, list[Pilot]]:
    """Passers list only podium cards, so a pilot new to the podium may have more (JR-10)."""
    if old is None or new is None:
        return {}
    asked = [pilot for pilot, _ in scoring.podium(old)]
    missing = {
        player: scoring.uncounted(new, live.known(player), [*asked, *cards])
        for player, cards in live.revealed.items()
    }
    return {player: pilots for player, pilots in missing.items() if pilots}


def to_recount(replay: Replay[Race]) -> dict[str, tuple[int, list[Pilot]]]:
    """This stage's reveals that were made for another podium: the entry, and the pilots missed."""
    race = replay.state
    found: dict[str, tuple[int, list[Pilot]]] = {}
    for index in reversed(range(len(replay.events))):
        event, before = replay.events[index], replay.steps[index].state
        if before.stage < race.stage or before.to_play is not None:
            break
        if isinstance(event, Reveal):
            # One that lists a whole podium says which it was for, even if a correction moved it.
            listed = tuple(event.cards)
            then = listed if len(listed) == len(scoring.MEDALS) else before.track
            missed = unseen(then, race.track, race.live).get(event.player)
            found |= {event.player: (index, missed)} if missed else {}
    return found


def after_change(
    replay: Replay[Race], index: int, fixed: Event
) -> tuple[Track, Live, dict[str, list[Pilot]]] | None:
    """How a scored stage would end with one entry replaced, if passers would have to recount."""
    old = next((each for each in scored(replay) if each.index >= index), None)
    if old is None or not isinstance(replay.events[old.index], Reveal):
        return None
    try:
        race = replay.until(index).then([fixed, *replay.events[index + 1 : old.index + 1]]).state
    except Refusal:
        return None
    if race.stage != old.after.stage or race.track is None:
        return None
    missed = unseen(old.stage.track, race.track, race.stages[-1].live)
    return (race.track, race.stages[-1].live, missed) if missed else None
