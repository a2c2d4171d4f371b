"""Renaming and merging players."""

import json

import pytest

from companion.core.errors import Problem, Refusal
from companion.games.jungle_race.events import Join
from companion.history import roster
from companion.table import people
from companion.transfer import exporting, importing

from .support import backup, entry, picture, record, redo, sql, stage, start, undo, viewer


def merge(table, name, into):
    people.merge(table, entry(table, name), entry(table, into))


def test_a_rename_carries_through_old_games(table):
    game = start(table, first_player="Ana")
    record(table, game, stage(Ana=2, Ben=1))
    people.rename(table, entry(table, "Ana"), " <b>Al</b> ")
    assert table.open(game).state.totals == {"<b>Al</b>": 6, "Ben": 3}
    assert b"Ana" not in exporting.game_bytes(table, game)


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
    assert importing.import_file(fresh, backup(table)).notes == []
    assert importing.import_file(table, exporting.game_bytes(table, game)).added == 0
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


def test_a_deleted_game_does_not_block_a_merge_and_comes_back_whole(table, open_table):
    start(table, "Ana", "Robert")
    slip = start(table, "Bob", "Robert", stages=1)
    record(table, slip, stage(Bob=2, Robert=1))
    whole = picture(table, slip)
    with pytest.raises(Problem, match="mend or delete it first"):
        merge(table, "Bob", "Robert")
    table.set_deleted(slip, True)
    merge(table, "Bob", "Robert")
    assert table.open(slip).state.totals == {"Bob": 6, "Robert": 3}
    with pytest.raises(Refusal, match="merged into one"):
        table.set_deleted(slip, False)

    fresh = open_table("fresh")
    assert importing.import_file(fresh, backup(table)).notes == []
    assert importing.import_file(table, backup(table)).added == 0
    for each in (table, fresh):
        assert people.called(each, "bob").name == "Robert"
        assert people.merged_since(each, slip) == ["Bob", "Robert"]
        assert people.bring_back(each, slip) == ["Bob"]
        assert picture(each, slip) == whole


def test_bringing_a_game_back_undoes_no_other_merge(table):
    for name in ("Bobby", "Rob", "Robert"):
        start(table, "Ana", name)
    slip = start(table, "Bob", "Rob")
    table.set_deleted(slip, True)
    for name, into in [("Bobby", "Rob"), ("Bob", "Rob"), ("Rob", "Robert")]:
        merge(table, name, into)
    assert table.open(slip).names == ("Bob", "Rob")
    assert people.bring_back(table, slip) == ["Bob"]
    assert table.open(slip).names == ("Bob", "Robert")
    assert people.called(table, "Bobby").name == "Robert"


def test_someone_hidden_is_not_offered_until_they_play_again(table):
    table.set_deleted(start(table, "Ana", "Guest"), True)
    people.set_hidden(table, entry(table, "Guest"), True)
    assert [player.name for player in people.regulars(table, 9)] == ["Ana"]
    with pytest.raises(Problem, match="already a hidden player"):
        people.rename(table, entry(table, "Ana"), "guest")
    start(table, "Ana", "guest")
    assert {player.name for player in people.regulars(table, 9)} == {"Ana", "Guest"}


def test_a_rename_from_a_screen_that_is_out_of_date_is_refused(table):
    start(table)
    ana = entry(table, "Ana")
    people.rename(table, ana, "Anna", was="Ana")
    people.rename(table, ana, "Anna", was="Ana")
    with pytest.raises(Problem, match="just renamed Ana to Anna"):
        people.rename(table, ana, "Annie", was="Ana")
    assert entry(table, "Anna") == ana


@pytest.mark.parametrize(
    ("typed", "name"),
    [("zoe", "Zoë"), ("ZOË", "Zoe"), ("soren", "Søren"), ("luk", "Łukasz"), ("o'n", "O\u2019Neil")],
)
def test_a_name_is_found_without_its_accents(table, typed, name):
    start(table, "Ana", name)
    assert [who.name for who in roster.people(table) if who.answers_to(typed)] == [name]


def test_an_accent_does_not_send_a_name_to_the_end_of_the_list(table):
    start(table, "Zed", "Émile", "Ana")
    assert [who.name for who in roster.people(table)] == ["Ana", "Émile", "Zed"]
