"""One evening's play, across the games."""

from collections import Counter
from datetime import date, datetime, tzinfo

from msgspec import Struct

from companion.core import clock
from companion.core.words import fold
from companion.history.listing import Listed, with_places
from companion.saves.saves import Saves
from companion.store import history


class Tally(Struct, frozen=True):
    name: str
    plays: int
    wins: int


class Evening(Struct, frozen=True):
    day: date
    games: list[Listed]
    """In the order that they ended."""

    @property
    def tallies(self) -> list[Tally]:
        """Most wins first."""
        plays = Counter(place.name for game in self.games for place in game.places)
        wins = Counter(name for game in self.games for name in game.winners)
        tallies = [Tally(name, played, wins[name]) for name, played in plays.items()]
        return sorted(tallies, key=lambda tally: (-tally.wins, tally.plays, fold(tally.name)))

    @property
    def leaders(self) -> tuple[str, ...]:
        tallies = self.tallies
        return tuple(t.name for t in tallies if t.wins and t.wins == tallies[0].wins)


def evening(saves: Saves, moment: datetime, where: tzinfo, sample: bool = False) -> Evening:
    """The games that ended in the evening that this moment belongs to."""
    day = clock.evening_of(moment, where)
    with saves.reading() as db:
        rows = history.finished_between(db, *clock.evening_bounds(day, where), sample)
        return Evening(day, with_places(db, rows))


def before(saves: Saves, day: date, where: tzinfo, sample: bool = False) -> Evening | None:
    """The latest evening with a finished game before this one."""
    with saves.reading() as db:
        finish = history.last_finish(db, clock.evening_bounds(day, where)[0], sample)
    moment = clock.local(finish or "", where)
    return evening(saves, moment, where, sample) if moment else None
