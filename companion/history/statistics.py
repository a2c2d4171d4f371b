"""Who wins, and how, for one of the games. Every figure says how many games are behind it.

Importing this module imports pandas, which doubles the server's memory: do so only on demand.
"""

from dataclasses import dataclass

import pandas as pd
from msgspec import Struct

from companion.core.words import fold
from companion.history.cache import remembered
from companion.history.roster import who_is_who
from companion.store import history
from companion.store.database import Connection
from companion.table.table import Table

FORM_GAMES = 10
"""Form is the share of wins in this many of a person's latest games."""
_FORM_POINTS = 50
_RECORDS = ("best", "score", "comeback", "token_rounds")
_HOLDERS = 3
_SOMETIMES_KNOWN = ("score", "best", "stages", "stage_medals", "token_rounds", "gum_lost")
_TYPES: dict[str, type] = {
    "whole": bool,
    **dict.fromkeys(("game", "won", "rank", "comeback"), int),
    **dict.fromkeys(_SOMETIMES_KNOWN, float),
}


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
    stages: Total
    stage_medals: Total
    token_rounds: Total
    gum_lost: Total


class Rivalry(Struct, frozen=True):
    """Games that two people both played in full, and who finished ahead."""

    name: str
    ahead: int
    behind: int
    level: int
    """In Joyride, which knows only its winner: races that neither won."""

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
    """By the field of `Standing` that was highest."""
    cars: dict[str, Rate]
    _whole: pd.DataFrame
    _people: list[tuple[str, str]]
    """The id and name behind each number in the frame's `person` column."""

    def rivalries(self, player: str) -> list[Rivalry]:
        """One person against each opponent, the most often met first."""
        own = self._games_of(player)[["game", "rank"]]
        met = self._whole[["game", "person", "rank"]].merge(own, on="game", suffixes=("", "_own"))
        lead = met["rank"] - met["rank_own"]
        marks = pd.DataFrame({"ahead": lead > 0, "behind": lead < 0, "level": lead == 0})
        rivalries = [
            Rivalry(self._people[person][1], *tally)
            for person, *tally in marks.groupby(met["person"]).sum().itertuples()
            if self._people[person][0] != player
        ]
        return sorted(rivalries, key=lambda rivalry: (-rivalry.games, fold(rivalry.name)))

    def form(self, table: Table, player: str) -> list[Form]:
        """After each of a person's latest games, oldest first."""
        own = self._games_of(player).tail(_FORM_POINTS + FORM_GAMES)
        window = own["won"].rolling(FORM_GAMES, min_periods=1)
        points = own[["game", "won"]].assign(share=window.mean(), games=window.count())
        points = points.tail(_FORM_POINTS)
        with table.database.reading() as db:
            known = history.identify(db, points["game"].tolist())
        return [
            Form(known[game][1], bool(won), share, int(games))
            for game, won, share, games in points.itertuples(index=False)
            if known[game]
        ]

    def _games_of(self, player: str) -> pd.DataFrame:
        numbers = [number for number, (person, _) in enumerate(self._people) if person == player]
        return self._whole[self._whole["person"].isin(numbers)]


def of(table: Table, kind: str, sample: bool = False) -> Statistics:
    """From the real games, or from the samples: never from both."""
    return remembered(table, _work_out, kind, sample)


def _work_out(db: Connection, kind: str, sample: bool) -> Statistics:
    rows = history.results(db, kind, sample)
    # Naming the types is several times quicker than letting pandas guess them.
    frame = pd.DataFrame(rows, columns=history.RESULT_COLUMNS, dtype=object).astype(_TYPES)
    entries = who_is_who(db)
    people = sorted({(person.id, person.name) for person in entries.values()})
    numbers = {person: number for number, (person, _) in enumerate(people)}
    frame["person"] = frame.pop("player").map({e: numbers[p.id] for e, p in entries.items()})
    frame["chance"] = 1 / frame.groupby("game")["game"].transform("size")
    whole = frame[frame["whole"]]
    records = {field: _record(db, frame, field, people) for field in _RECORDS}
    return Statistics(
        frame["game"].nunique(),
        _lines(frame, whole, people),
        {field: record for field, record in records.items() if record},
        _cars(whole),
        whole[["game", "person", "won", "rank"]],
        people,
    )


def _rates(frame: pd.DataFrame, by: str) -> dict[int, Rate]:
    rates = frame.groupby(by).agg(n=("won", "size"), wins=("won", "sum"), luck=("chance", "mean"))
    return {key: Rate(*figures) for key, *figures in rates.itertuples()}


def _lines(frame: pd.DataFrame, whole: pd.DataFrame, people: list[tuple[str, str]]) -> list[Line]:
    rates = _rates(whole, "person")
    grouped = frame.groupby("person")[["won", "stages", "stage_medals", "token_rounds", "gum_lost"]]
    lines = []
    for (person, *sums), counts in zip(
        grouped.sum().astype(int).itertuples(), grouped.count().itertuples(index=False), strict=True
    ):
        won, *totals = map(Total, sums, counts)
        player, name = people[person]
        lines.append(Line(player, name, won.games, won.amount, rates.get(person), *totals))
    return sorted(lines, key=lambda line: (-line.wins, line.plays, fold(line.name)))


def _cars(whole: pd.DataFrame) -> dict[str, Rate]:
    """However a car's name was typed, it is one car, shown as it was first spelt."""
    driven = whole.dropna(subset="car")
    spellings = driven["car"].unique().tolist()
    first: dict[str, int] = {}
    numbers = {car: first.setdefault(fold(car), n) for n, car in enumerate(spellings)}
    rates = _rates(driven.assign(car=driven["car"].map(numbers)), "car")
    ranked = sorted(rates.items(), key=lambda item: (-item[1].wins, item[1].games, item[0]))
    return {spellings[number]: rate for number, rate in ranked}


def _record(
    db: Connection, frame: pd.DataFrame, field: str, people: list[tuple[str, str]]
) -> Record | None:
    known = frame[["game", "person", field]].dropna()
    if known.empty or (value := known[field].max()) <= 0:
        return None
    reached = known[known[field] == value]
    first = reached.drop_duplicates("person").head(_HOLDERS)
    keys = first["game"].tolist()
    games = history.identify(db, keys)
    holders = [Holder(people[p][1], *games[k]) for k, p in zip(keys, first["person"], strict=True)]
    others = reached["person"].nunique() - len(holders)
    return Record(int(value), tuple(holders), others, len(reached), known["game"].nunique())
