"""Who wins, and how, for one of the games. Every figure says how many games are behind it."""

from dataclasses import dataclass

from msgspec import Struct

from companion.core.words import fold
from companion.games.registry import GAMES
from companion.store import statistics as kept
from companion.store.database import Connection
from companion.store.statistics import Shelf
from companion.table.table import Table

FORM_GAMES = 10
"""Form is the share of wins in this many of a person's latest games."""
_FORM_POINTS = 50
_HOLDERS = 3


class Rate(Struct, frozen=True):
    """Wins in games played from start to end, beside the share that luck alone would give."""

    games: int
    wins: int
    chance: float

    @property
    def share(self) -> float:
        return self.wins / self.games


class Total(Struct, frozen=True):
    """A sum over the games in which it was logged."""

    amount: int
    games: int


class Line(Struct, frozen=True):
    """One person. `plays` and `wins` include games that they played only part of."""

    player: str
    name: str
    plays: int
    wins: int
    rate: Rate | None
    totals: dict[str, Total]
    """Of each figure that the game's sums and averages use."""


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


class Form(Struct, frozen=True):
    """A person's form just after one game."""

    started_at: str
    won: bool
    share: float
    games: int


class Holder(Struct, frozen=True):
    name: str
    game_id: str
    started_at: str


class Record(Struct, frozen=True):
    value: int
    holders: tuple[Holder, ...]
    """The first few to reach it."""
    others: int
    """How many more people have reached it."""
    times: int
    games: int


@dataclass(frozen=True, eq=False)
class Statistics:
    games: int
    lines: list[Line]
    """Most wins first."""
    records: dict[str, Record]
    """By figure, once anyone has reached more than nothing."""
    choices: dict[str, dict[str, Rate]]
    """By figure, and then by what was picked, most wins first."""
    _table: Table
    _shelf: Shelf

    def rivalries(self, player: str) -> list[Rivalry]:
        """One person against each opponent, the most often met first."""
        with self._table.reading() as db:
            rivalries = [Rivalry(*row) for row in kept.meetings(db, self._shelf, player)]
        return sorted(rivalries, key=lambda rivalry: (-rivalry.games, fold(rivalry.name)))

    def form(self, player: str) -> list[Form]:
        """After each of a person's latest games, oldest first."""
        with self._table.reading() as db:
            games = kept.latest(db, self._shelf, player, _FORM_POINTS + FORM_GAMES)
        wins = [won for _, won in games]
        points = []
        for played, (started_at, won) in enumerate(games, 1):
            window = wins[max(0, played - FORM_GAMES) : played]
            points.append(Form(started_at, won, sum(window) / len(window), len(window)))
        return points[-_FORM_POINTS:]


def of(table: Table, kind: str, sample: bool = False) -> Statistics:
    """From the real games, or from the samples: never from both."""
    tally, shelf = GAMES[kind].tally, Shelf(kind, sample)
    summed = {each.figure for each in tally.sums}
    summed |= {figure for each in tally.averages for figure in (each.figure, each.per)}
    with table.reading() as db:
        records = {each.figure: _record(db, shelf, each.figure) for each in tally.records}
        return Statistics(
            kept.games_with(db, shelf),
            _lines(db, shelf, summed),
            {figure: record for figure, record in records.items() if record},
            {each.figure: _picks(db, shelf, each.figure) for each in tally.choices},
            table,
            shelf,
        )


def _lines(db: Connection, shelf: Shelf, summed: set[str]) -> list[Line]:
    sums = {
        (player, figure): Total(amount, games)
        for figure in summed
        for player, amount, games in kept.sums(db, shelf, figure)
    }
    lines = []
    for player, name, plays, wins, whole, whole_wins, chance in kept.results(db, shelf):
        rate = Rate(whole, whole_wins, chance) if whole else None
        totals = {figure: sums.get((player, figure), Total(0, 0)) for figure in summed}
        lines.append(Line(player, name, plays, wins, rate, totals))
    return sorted(lines, key=lambda line: (-line.wins, line.plays, fold(line.name)))


def _picks(db: Connection, shelf: Shelf, figure: str) -> dict[str, Rate]:
    """However a choice was typed, it is one choice, shown as it was first spelt."""
    spellings: dict[str, str] = {}
    rates: dict[str, Rate] = {}
    for spelling, games, wins, chance in kept.picks(db, shelf, figure):
        name = spellings.setdefault(fold(spelling), spelling)
        so_far = rates.get(name, Rate(0, 0, 0))
        chance = (so_far.chance * so_far.games + chance * games) / (so_far.games + games)
        rates[name] = Rate(so_far.games + games, so_far.wins + wins, chance)
    return dict(sorted(rates.items(), key=lambda item: (-item[1].wins, item[1].games)))


def _record(db: Connection, shelf: Shelf, figure: str) -> Record | None:
    if not (reached := kept.highest(db, shelf, figure)):
        return None
    holders = tuple(Holder(*row[1:4]) for row in reached[:_HOLDERS])
    others, times = len(reached) - len(holders), sum(row[-1] for row in reached)
    return Record(reached[0][0], holders, others, times, kept.games_with(db, shelf, figure))
