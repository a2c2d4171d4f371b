"""Data saved by format 1 opens whole. Never regenerate these files: add a folder beside them."""

import shutil
from pathlib import Path

import pytest

from companion.store.database import FILE_NAME
from companion.table import people, rulings
from companion.transfer import importing

from .support import entry, redo, standings, undo

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"


@pytest.fixture(params=["database", "backup"])
def old(request, tmp_path, open_table):
    if request.param == "database":
        (tmp_path / "data").mkdir()
        shutil.copyfile(FORMAT_1 / FILE_NAME, tmp_path / "data" / FILE_NAME)
        return open_table()
    table = open_table()
    report = importing.import_file(table, (FORMAT_1 / "backup.json").read_bytes())
    assert (report.added, report.notes) == (5, [])
    return table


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
