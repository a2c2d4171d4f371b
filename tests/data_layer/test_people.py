"""Renaming and merging players."""

import json

import pytest

from companion.core.errors import Problem, Refusal
from companion.games.jungle_race.events import Join
from companion.history import roster
from companion.saves import people
from companion.transfer import exporting, importing

from .support import backup, entry, picture, record, redo, sql, stage, start, undo, viewer


def merge(saves, name, into):
    people.merge(saves, entry(saves, name), entry(saves, into))


def test_a_rename_carries_through_old_games(saves):
    game = start(saves, first_player="Ana")
    record(saves, game, stage(Ana=2, Ben=1))
    people.rename(saves, entry(saves, "Ana"), " <b>Al</b> ")
    assert saves.open(game).state.totals == {"<b>Al</b>": 6, "Ben": 3}
    assert b"Ana" not in exporting.game_bytes(saves, game)


def test_two_players_can_swap_names(saves):
    game = start(saves)
    record(saves, game, stage(Ana=2, Ben=1))
    for old, new in [("Ana", "X"), ("Ben", "Ana"), ("X", "Ben")]:
        people.rename(saves, entry(saves, old), new)
    assert saves.open(game).state.totals == {"Ben": 6, "Ana": 3}


@pytest.mark.parametrize(
    ("name", "cause"), [("BEN", "already a player"), (" ", "empty"), ("x" * 41, "40 characters")]
)
def test_a_name_that_cannot_be_used_is_a_message(saves, name, cause):
    start(saves)
    with pytest.raises(Problem, match=cause):
        people.rename(saves, entry(saves, "Ana"), name)


def test_a_name_typed_in_another_case_is_the_same_person(saves):
    start(saves)
    game = start(saves, "ANA", "Cy", first_player="ANA")
    assert saves.open(game).state.starter == "Ana"
    assert record(saves, game, Join("ben")).state.seats == ("Ana", "Cy", "Ben")


def test_a_merge_can_be_undone(saves):
    start(saves, "Ana", "Robert")
    game = start(saves, "Ana", "Bob")
    record(saves, game, stage(Ana=1, Bob=2))
    before = picture(saves, game)
    merge(saves, "Bob", "Robert")
    assert saves.open(game).state.totals == {"Ana": 3, "Robert": 6}
    assert {player.name for player in people.regulars(saves, 9)} == {"Ana", "Robert"}
    with pytest.raises(Refusal, match="merged into one"):
        start(saves, "Bob", "Robert")
    people.unmerge(saves, entry(saves, "Bob"))
    assert picture(saves, game) == before


def test_people_who_sat_together_cannot_be_merged_even_through_a_third(saves):
    start(saves, "Ana", "Bob")
    start(saves, "Cy", "Robert")
    merge(saves, "Bob", "Robert")
    for name, into in [("Ana", "Bob"), ("Ana", "Robert"), ("Robert", "Ana")]:
        with pytest.raises(Problem, match="same table in 1 game"):
            merge(saves, name, into)
    with pytest.raises(Problem, match="already been merged"):
        merge(saves, "Robert", "Bob")


def test_a_join_that_was_undone_is_no_seat(saves, open_saves):
    game = start(saves, stages=1)
    record(saves, game, Join("Cyy"))
    undo(saves, game)
    assert "Cyy" not in {player.name for player in people.regulars(saves, 9)}
    record(saves, game, Join("Cy"))
    merge(saves, "Cyy", "Cy")
    record(saves, game, stage(Ana=0, Ben=0, Cy=3))
    assert sql(saves, "SELECT player FROM standings WHERE won") == [(entry(saves, "Cy"),)]

    fresh = open_saves("fresh")
    assert importing.import_file(fresh, backup(saves)).notes == []
    assert importing.import_file(saves, exporting.game_bytes(saves, game)).added == 0
    for each in (saves, fresh):
        people.unmerge(each, entry(each, "Cyy"))
        assert each.open(game).state.winners == ("Cy",)
        assert "Cyy" not in json.dumps(each.open(game).to_json())


def test_a_join_cannot_come_back_once_its_player_is_merged_into_the_table(saves):
    game = start(saves)
    record(saves, game, Join("Benny"))
    undo(saves, game)
    merge(saves, "Benny", "Ben")
    with pytest.raises(Refusal, match="merged into one"):
        redo(saves, game)
    people.unmerge(saves, entry(saves, "Benny"))
    assert redo(saves, game).state.seats == ("Ana", "Ben", "Benny")
    with pytest.raises(Problem, match="same table"):
        merge(saves, "Benny", "Ben")


def test_a_misspelt_join_can_be_corrected(saves):
    game = start(saves)
    record(saves, game, Join("Cyy"))
    assert saves.correct(viewer(saves, game), 0, Join("Cy")).state.seats == ("Ana", "Ben", "Cy")
    assert undo(saves, game).state.seats == ("Ana", "Ben", "Cyy")


def test_a_deleted_game_does_not_block_a_merge_and_comes_back_whole(saves, open_saves):
    start(saves, "Ana", "Robert")
    slip = start(saves, "Bob", "Robert", stages=1)
    record(saves, slip, stage(Bob=2, Robert=1))
    whole = picture(saves, slip)
    with pytest.raises(Problem, match="mend or delete it first"):
        merge(saves, "Bob", "Robert")
    saves.set_deleted(slip, True)
    merge(saves, "Bob", "Robert")
    assert saves.open(slip).state.totals == {"Bob": 6, "Robert": 3}
    with pytest.raises(Refusal, match="merged into one"):
        saves.set_deleted(slip, False)

    fresh = open_saves("fresh")
    assert importing.import_file(fresh, backup(saves)).notes == []
    assert importing.import_file(saves, backup(saves)).added == 0
    for each in (saves, fresh):
        assert people.called(each, "bob").name == "Robert"
        assert people.merged_since(each, slip) == ["Bob", "Robert"]
        assert people.bring_back(each, slip) == ["Bob"]
        assert picture(each, slip) == whole


def test_bringing_a_game_back_undoes_no_other_merge(saves):
    for name in ("Bobby", "Rob", "Robert"):
        start(saves, "Ana", name)
    slip = start(saves, "Bob", "Rob")
    saves.set_deleted(slip, True)
    for name, into in [("Bobby", "Rob"), ("Bob", "Rob"), ("Rob", "Robert")]:
        merge(saves, name, into)
    assert saves.open(slip).names == ("Bob", "Rob")
    assert people.bring_back(saves, slip) == ["Bob"]
    assert saves.open(slip).names == ("Bob", "Robert")
    assert people.called(saves, "Bobby").name == "Robert"


def test_someone_hidden_is_not_offered_until_they_play_again(saves):
    saves.set_deleted(start(saves, "Ana", "Guest"), True)
    people.set_hidden(saves, entry(saves, "Guest"), True)
    assert [player.name for player in people.regulars(saves, 9)] == ["Ana"]
    with pytest.raises(Problem, match="already a hidden player"):
        people.rename(saves, entry(saves, "Ana"), "guest")
    start(saves, "Ana", "guest")
    assert {player.name for player in people.regulars(saves, 9)} == {"Ana", "Guest"}


def test_a_rename_from_a_screen_that_is_out_of_date_is_refused(saves):
    start(saves)
    ana = entry(saves, "Ana")
    people.rename(saves, ana, "Anna", was="Ana")
    people.rename(saves, ana, "Anna", was="Ana")
    with pytest.raises(Problem, match="just renamed Ana to Anna"):
        people.rename(saves, ana, "Annie", was="Ana")
    assert entry(saves, "Anna") == ana


@pytest.mark.parametrize(
    ("typed", "name"),
    [("zoe", "Zoë"), ("ZOË", "Zoe"), ("soren", "Søren"), ("luk", "Łukasz"), ("o'n", "O\u2019Neil")],
)
def test_a_name_is_found_without_its_accents(saves, typed, name):
    start(saves, "Ana", name)
    assert [who.name for who in roster.people(saves) if who.answers_to(typed)] == [name]


def test_an_accent_does_not_send_a_name_to_the_end_of_the_list(saves):
    start(saves, "Zed", "Émile", "Ana")
    assert [who.name for who in roster.people(saves)] == ["Ana", "Émile", "Zed"]
