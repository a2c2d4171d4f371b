"""Renaming and merging players."""

import json

import pytest

from companion.core.errors import Problem, Refusal
from companion.games.jungle_race.events import Join
from companion.table import people
from companion.transfer import transfer

from .support import backup, entry, picture, record, redo, sql, stage, start, undo, viewer


def merge(table, name, into):
    people.merge(table, entry(table, name), entry(table, into))


def test_a_rename_carries_through_old_games(table):
    game = start(table, first_player="Ana")
    record(table, game, stage(Ana=2, Ben=1))
    people.rename(table, entry(table, "Ana"), " <b>Al</b> ")
    assert table.open(game).state.totals == {"<b>Al</b>": 6, "Ben": 3}
    assert b"Ana" not in transfer.game_bytes(table, game)


def test_two_players_can_swap_names(table):
    game = start(table)
    record(table, game, stage(Ana=2, Ben=1))
    for old, new in [("Ana", "X"), ("Ben", "Ana"), ("X", "Ben")]:
        people.rename(table, entry(table, old), new)
    assert table.open(game).state.totals == {"Ben": 6, "Ana": 3}


@pytest.mark.parametrize(
    ("name", "cause"), [("BEN", "already a player"), (" ", "empty"), ("x" * 41, "40 characters")]
)
def test_a_name_that_cannot_be_used_is_a_message(table, name, cause):
    start(table)
    with pytest.raises(Problem, match=cause):
        people.rename(table, entry(table, "Ana"), name)


def test_a_name_typed_in_another_case_is_the_same_person(table):
    start(table)
    game = start(table, "ANA", "Cy", first_player="ANA")
    assert table.open(game).state.starter == "Ana"
    assert record(table, game, Join("ben")).state.seats == ("Ana", "Cy", "Ben")


def test_a_merge_can_be_undone(table):
    start(table, "Ana", "Robert")
    game = start(table, "Ana", "Bob")
    record(table, game, stage(Ana=1, Bob=2))
    before = picture(table, game)
    merge(table, "Bob", "Robert")
    assert table.open(game).state.totals == {"Ana": 3, "Robert": 6}
    assert {player.name for player in people.regulars(table, 9)} == {"Ana", "Robert"}
    with pytest.raises(Refusal, match="merged into one"):
        start(table, "Bob", "Robert")
    people.unmerge(table, entry(table, "Bob"))
    assert picture(table, game) == before


def test_people_who_sat_together_cannot_be_merged_even_through_a_third(table):
    start(table, "Ana", "Bob")
    start(table, "Cy", "Robert")
    merge(table, "Bob", "Robert")
    for name, into in [("Ana", "Bob"), ("Ana", "Robert"), ("Robert", "Ana")]:
        with pytest.raises(Problem, match="same table in 1 game"):
            merge(table, name, into)
    with pytest.raises(Problem, match="already been merged"):
        merge(table, "Robert", "Bob")


def test_a_join_that_was_undone_is_no_seat(table, open_table):
    game = start(table, stages=1)
    record(table, game, Join("Cyy"))
    undo(table, game)
    assert "Cyy" not in {player.name for player in people.regulars(table, 9)}
    record(table, game, Join("Cy"))
    merge(table, "Cyy", "Cy")
    record(table, game, stage(Ana=0, Ben=0, Cy=3))
    assert sql(table, "SELECT player FROM standings WHERE won") == [(entry(table, "Cy"),)]

    fresh = open_table("fresh")
    assert transfer.import_file(fresh, backup(table)).notes == []
    assert transfer.import_file(table, transfer.game_bytes(table, game)).added == 0
    for each in (table, fresh):
        people.unmerge(each, entry(each, "Cyy"))
        assert each.open(game).state.winners == ("Cy",)
        assert "Cyy" not in json.dumps(each.open(game).to_json())


def test_a_join_cannot_come_back_once_its_player_is_merged_into_the_table(table):
    game = start(table)
    record(table, game, Join("Benny"))
    undo(table, game)
    merge(table, "Benny", "Ben")
    with pytest.raises(Refusal, match="merged into one"):
        redo(table, game)
    people.unmerge(table, entry(table, "Benny"))
    assert redo(table, game).state.seats == ("Ana", "Ben", "Benny")
    with pytest.raises(Problem, match="same table"):
        merge(table, "Benny", "Ben")


def test_a_misspelt_join_can_be_corrected(table):
    game = start(table)
    record(table, game, Join("Cyy"))
    assert table.correct(viewer(table, game), 0, Join("Cy")).state.seats == ("Ana", "Ben", "Cy")
    assert undo(table, game).state.seats == ("Ana", "Ben", "Cyy")
