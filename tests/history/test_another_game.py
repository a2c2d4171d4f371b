"""A game that shared code has never heard of gets statistics and exports from its Tally alone."""

import csv
import io

import pytest

from companion.core.standing import Choice, Column, Record, Standing, Sum, Tally
from companion.games.joyride.game import Joyride
from companion.games.registry import GAMES
from companion.history import frame, listing, results, samples, statistics
from companion.history.statistics import Rate, Rivalry
from companion.store.statistics import Total
from tests.history.by_hand import BERLIN, duel, game, player, rivalries, save
from tests.history.test_tables import sheets


def by_length(replay):
    """The longest name wins."""
    names = sorted(replay.players, key=len, reverse=True)
    return [
        Standing(name, rank == 1, rank, score=len(name), figures={"a.b": rank, "hat": name[-1]})
        for rank, name in enumerate(names, 1)
    ]


@pytest.fixture
def played(empty, monkeypatch):
    def played(**more):
        class Spelling(Joyride):
            key, title, tally = "spelling", "Spelling", Tally(by_length, **more)

        monkeypatch.setitem(GAMES, Spelling.key, Spelling())
        finish = [{"type": "finish", "winner": "Cleo"}]
        save(empty, game("s", ["Al", "Cleo", "Bob"], finish, kind="spelling"))
        save(empty, duel("d", "Al", "Bob", day=2))
        return empty

    return played


def test_standings_alone_give_statistics_and_every_export(played):
    saves = played()
    stats = statistics.of(saves, "spelling")
    assert [(line.name, line.wins) for line in stats.lines] == [("Cleo", 1), ("Al", 0), ("Bob", 0)]
    assert rivalries(saves, "spelling", player(saves, "Bob")) == [
        Rivalry("Al", 1, 0, 0),
        Rivalry("Cleo", 0, 1, 0),
    ]
    expected = [(1, 4, None), (2, 3, None), (3, 2, None), (1, None, 4), (2, None, 2)]
    assert [(r["Rank"], r["Score"], r["Medals"]) for r in sheets(saves)["Results"]] == expected
    rows = csv.DictReader(io.StringIO(results.as_csv(saves, BERLIN).decode("utf-8-sig")))
    assert [row["Score"] for row in rows] == ["4", "3", "2", "", ""]
    assert frame.as_frame(saves.database.folder)["score"].dropna().tolist() == [4, 3, 2]
    samples.add(saves)
    assert listing.finished_kinds(saves, True) == {"jungle-race": 6, "joyride": 6}


def test_figures_of_its_own_need_no_change_to_the_database(played):
    saves = played(
        records=(Record("a.b", "Furthest back", str),),
        sums=(Sum("score", "Letters"),),
        choices=(Choice("hat", "hat"),),
        columns=(Column("hat", "hat", "Hat worn", text=True),),
    )
    stats = statistics.of(saves, "spelling")
    assert (stats.records["a.b"].value, stats.records["a.b"].holders[0].name) == (3, "Al")
    assert stats.lines[0].totals["score"] == Total(4, 1)
    assert stats.choices["hat"]["o"] == Rate(1, 1)
    assert frame.as_frame(saves.database.folder)["hat"].dropna().tolist() == ["o", "b", "l"]
