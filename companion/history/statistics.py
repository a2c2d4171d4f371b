"""Who wins, and how: for one of the games, for one person, and for a game that has just ended."""

from collections import Counter
from datetime import UTC, date, tzinfo
from typing import Any

from msgspec import Struct

from companion.core import clock
from companion.core.standing import SCORE
from companion.core.words import fold
from companion.games.registry import GAMES
from companion.saves.saved import Saved
from companion.saves.saves import Saves
from companion.store import statistics as queries
from companion.store.database import Connection
from companion.store.history import Scope
from companion.store.statistics import Line as Line
from companion.store.statistics import Played as Played
from companion.store.statistics import Rate as Rate

FORM_GAMES = 10
"""A person's form is how they did in this many of their latest games."""
_HOLDERS = 3


class Rivalry(Struct, frozen=True):
    """Games that two people both played in full, and who finished ahead."""

    name: str
    ahead: int
    behind: int
    level: int
    """In a game that knows only its winner: those that neither won."""

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


class Holder(Struct, frozen=True):
    name: str
    game_id: str
    started_at: str


class Record(Struct, frozen=True):
    value: int
    holders: tuple[Holder, ...]
    """The first few to reach it, each with the game in which they first did."""
    others: int
    """How many more people have reached it."""
    times: int


class Statistics(Struct, frozen=True):
    games: int
    lines: list[Line]
    """Most wins first."""
    records: dict[str, Record]
    """By figure, once anyone has reached more than nothing."""
    choices: dict[str, dict[str, Rate]]
    """By figure, and then by what was picked, most wins first."""


class Career(Struct, frozen=True):
    """One person at one of the games."""

    plays: int
    wins: int
    bests: dict[str, Record]
    """By the figure of each of the game's records. They are its only holder."""


class Profile(Struct, frozen=True):
    """One person at every game."""

    careers: dict[str, Career]
    """By kind, for the games that they have finished."""
    recent: list[Played]
    """Their latest whole games, oldest first."""
    rivalries: list[Rivalry]

    @property
    def plays(self) -> int:
        return sum(career.plays for career in self.careers.values())

    @property
    def wins(self) -> int:
        return sum(career.wins for career in self.careers.values())


class Milestone(Struct, frozen=True):
    """A personal best in one of the game's records. With no figure, a first win at this game."""

    name: str
    figure: str | None = None
    value: int = 0
    before: int = 0


def of(
    saves: Saves,
    kind: str,
    sample: bool = False,
    first_day: date | None = None,
    last_day: date | None = None,
    where: tzinfo = UTC,
) -> Statistics:
    """From the real games or from the samples. The days are as in the list of games."""
    scope = Scope(kind, sample, *clock.span(first_day, last_day, where))
    return saves.remembered(_statistics, kind, scope)


def profile(saves: Saves, player: str, sample: bool = False) -> Profile:
    return saves.remembered(_profile, player, sample)


def milestones(saves: Saves, game: Saved[Any]) -> list[Milestone]:
    """Against the games begun before this one, so later games do not change what it was."""
    row, tally = game.row, game.game.tally
    if not game.state.finished or row.deleted_at or row.spare or row.sample:
        return []
    figures = tuple(record.figure for record in tally.records)
    scope = Scope(row.kind, before=row.started_at)
    earlier = {line.name: line for line in saves.remembered(queries.summed, scope, figures)}
    found = []
    for standing in tally.standings(game.replay):
        line, reached = earlier.get(standing.player), {**standing.figures, SCORE: standing.score}
        if standing.won and not (line and line.wins):
            found.append(Milestone(standing.player))
        for figure, best in line.bests.items() if line else ():
            if isinstance(value := reached.get(figure), int) and value > best:
                found.append(Milestone(standing.player, figure, value, best))
    return sorted(found, key=lambda milestone: milestone.figure is not None)


def _statistics(db: Connection, kind: str, scope: Scope) -> Statistics:
    tally = GAMES[kind].tally
    added = [each.figure for each in tally.sums]
    added += [figure for each in tally.averages for figure in (each.figure, each.per)]
    recorded = [each.figure for each in tally.records]
    people = queries.summed(db, scope, [*{*added, *recorded}])
    return Statistics(
        queries.finished_kinds(db, scope).get(kind, 0),
        sorted(people, key=lambda line: (-line.wins, line.plays, fold(line.name))),
        _records(db, scope, people, recorded),
        {each.figure: _picks(db, scope, each.figure) for each in tally.choices},
    )


def _profile(db: Connection, player: str, sample: bool) -> Profile:
    careers = {}
    for kind, game in GAMES.items():
        scope, recorded = Scope(kind, sample), [each.figure for each in game.tally.records]
        for own in queries.summed(db, scope, recorded, player):
            bests = _records(db, scope, [own], recorded, player)
            careers[kind] = Career(own.plays, own.wins, bests)
    scope = Scope(sample=sample)
    recent = queries.latest(db, scope, player, FORM_GAMES)
    rivalries = [Rivalry(*row) for row in queries.meetings(db, scope, player)]
    rivalries.sort(key=lambda rivalry: (-rivalry.games, fold(rivalry.name)))
    return Profile(careers, recent, rivalries)


def _picks(db: Connection, scope: Scope, figure: str) -> dict[str, Rate]:
    """However a choice was typed, it is one choice, shown as it was first spelt."""
    spellings: dict[str, str] = {}
    rates: dict[str, Rate] = {}
    for spelling, games, wins in queries.picks(db, scope, figure):
        name = spellings.setdefault(fold(spelling), spelling)
        so_far = rates.get(name, Rate(0, 0))
        rates[name] = Rate(so_far.games + games, so_far.wins + wins)
    return dict(sorted(rates.items(), key=lambda item: (-item[1].wins, item[1].games)))


def _records(
    db: Connection, scope: Scope, people: list[Line], names: list[str], player: str | None = None
) -> dict[str, Record]:
    tops = {name: max((own.bests.get(name, 0) for own in people), default=0) for name in names}
    marks = {name: top for name, top in tops.items() if top > 0}
    holders: dict[str, dict[str, Holder]] = {name: {} for name in marks}
    times: Counter[str] = Counter()
    for figure, name, game_id, started_at in queries.reaching(db, scope, marks, player):
        holders[figure].setdefault(name, Holder(name, game_id, started_at))
        times[figure] += 1
    return {
        name: Record(
            marks[name], (*held.values(),)[:_HOLDERS], max(0, len(held) - _HOLDERS), times[name]
        )
        for name, held in holders.items()
    }
