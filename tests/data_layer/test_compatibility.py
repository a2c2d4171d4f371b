"""Saved data opens whole. Never regenerate these files: add a folder beside them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.history import statistics
from companion.saves import appearance, copies, people, rulings
from companion.store import schema, snapshots
from companion.store.database import FILE_NAME
from companion.transfer import importing

from .support import entry, redo, sql, standings, undo

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
SCHEMA_2 = FORMAT_1.with_name("schema-2")
SCHEMA_3 = FORMAT_1.with_name("schema-3")


@pytest.fixture(params=["database", "backup"])
def opened(request, tmp_path, open_saves):
    def saves_from(fixture, games):
        if request.param == "database":
            (tmp_path / "data").mkdir()
            shutil.copyfile(fixture / FILE_NAME, tmp_path / "data" / FILE_NAME)
            open_saves().refresh_summaries()  # As the app does when it starts.
            return open_saves()
        saves = open_saves()
        report = importing.import_file(saves, (fixture / "backup.json").read_bytes())
        assert (report.added, report.notes) == (games, [])
        return saves

    return saves_from


@pytest.fixture
def old(opened):
    return opened(FORMAT_1, 5)


def test_every_game_replays_as_the_release_that_saved_it_did(old):
    """That release wrote results.json, as it did the files beside it."""
    results = json.loads((FORMAT_1 / "results.json").read_bytes())
    files = json.loads((FORMAT_1 / "backup.json").read_bytes())
    for file in files["games"] + files["deleted"]:
        game = old.open(file["id"])
        now = json.loads(json.dumps([game.to_json(), game.replay.result()]))
        assert now == [file, results.pop(file["id"])]
    assert results == {}


def test_an_upgrade_leaves_a_copy_of_the_released_database(tmp_path, open_saves):
    (tmp_path / "data").mkdir()
    shutil.copyfile(FORMAT_1 / FILE_NAME, tmp_path / "data" / FILE_NAME)
    saves = open_saves()
    (copy,) = snapshots.automatic_backups(saves.folder)
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)
        assert db.execute("SELECT * FROM actions").fetchall() == sql(saves, "SELECT * FROM actions")


def test_the_newest_fixture_has_the_tables_that_the_app_makes(saves, tmp_path):
    """If not, a step of the schema has been edited, or a new one lacks its fixture."""
    query = "SELECT type, name, sql FROM sqlite_master ORDER BY name"
    newest = FORMAT_1.with_name(f"schema-{len(schema.MIGRATIONS)}") / FILE_NAME
    with closing(sqlite3.connect(shutil.copy(newest, tmp_path))) as db:
        assert db.execute(query).fetchall() == sql(saves, query)


def test_schema_2_keeps_mended_games_looks_and_hidden_players(opened):
    saves = opened(SCHEMA_2, 3)
    evening, race = saves.open("evening"), saves.open("race")
    assert evening.state.totals == {"Zoë": 6 + 4, "李明": 3 + 10}
    assert evening.row.started_at == "2026-03-01T18:30:00.000+00:00"
    assert (race.state.seats, race.state.cars["Zoë"].distance) == (("Zoë", "Guest", "李明"), 4)
    assert saves.open("twice").state.totals == {"Rob": 3, "Robert": 6}
    assert appearance.at_one_table(appearance.own(saves, ["Zoë"])) == {"Zoë": ("white", "star")}
    assert sql(saves, "SELECT name FROM players WHERE hidden") == [("Guest",)]
    assert [ruling.text for ruling in rulings.standing(saves)] == ["We round down."]
    assert importing.import_file(saves, (SCHEMA_2 / "backup.json").read_bytes()).added == 0

    assert undo(saves, "race").state.seats == ("Zoë", "Guest")
    assert undo(saves, "evening").row.started_at != evening.row.started_at
    assert undo(saves, "evening").state.winners == ("Bob",)


def test_schema_3_keeps_faces_updates_and_copies(opened):
    saves = opened(SCHEMA_3, 3)
    assert appearance.own(saves, ["Zoë"])["Zoë"].face == "owl"
    assert [copy.row.marked for copy in copies.of(saves, "apart")] == [True, True]
    assert [copy.state.winners for copy in copies.of(saves, "chosen")] == [("李明",), ("Zoë",)]
    assert statistics.of(saves, "jungle-race").games == 3
    assert importing.import_file(saves, (SCHEMA_3 / "backup.json").read_bytes()).skipped == 3
    assert saves.open("updated").row.started_at == "2026-03-01T18:30:00.000+00:00"
    assert not undo(saves, "updated").state.finished


def test_every_game_opens_with_its_result(old):
    family, race = old.open("family"), old.open("race")
    # Stage 1 gives 9 and 3. In stage 2 the Gorilla wins, then the Turtle and the Giraffe.
    assert family.state.totals == {"Zoë": 9 + 3, "Robert": 3 + 4, "李明": 3 + 3}
    assert (family.row.location, family.row.notes) == ("Kitchen", "First game")
    assert (race.state.winners, race.state.token) == (("Robert",), "Zoë")
    assert race.state.cars["Zoë"].distance == 5
    assert old.open("imported").row.started_at == "2026-03-01T18:30:00.000+00:00"
    assert old.open("mistake").row.deleted_at is not None
    assert old.unfinished(9) == ["late-night"]

    summaries = standings(old)
    old.refresh_summaries(everything=True)
    assert len(summaries) == len(standings(old)) == 7


def test_play_goes_on_where_it_stopped(old):
    assert old.open("late-night").drafts == {"2:hand:0": '{"turtle":2}'}
    assert redo(old, "late-night").state.seats == ("Robert", "Zoë", "Cy")
    assert undo(old, "family").state.totals["Zoë"] == 6 + 3


def test_merges_and_rulings_are_kept(old):
    assert [ruling.text for ruling in rulings.standing(old)] == ["We round down."]
    people.unmerge(old, entry(old, "Bob"))
    assert old.open("family").names == ("Zoë", "Bob", "李明")


def test_the_old_backup_is_recognised(old):
    assert importing.import_file(old, (FORMAT_1 / "backup.json").read_bytes()).skipped == 5
