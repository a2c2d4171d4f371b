"""An export destroys no game, and works when the disk is full."""

import json
import os
import signal
import subprocess
import sys
from contextlib import closing

import openpyxl
import pytest

from companion.cli import main
from companion.core.events import Note
from companion.history.downloads import DOWNLOADS
from companion.saves import people, rulings
from companion.store import snapshots
from companion.transfer.importing import import_file

from .support import as_bytes, backup, entry, game_json, record, sql, stage, start, undo
from .test_cli import ROOT
from .test_compatibility import FORMAT_1
from .test_faults import posix


@pytest.fixture
def export(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def exported(*arguments):
        monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
        monkeypatch.setattr(sys, "argv", ["race-companion", "export", *arguments])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code, *capfd.readouterr()

    return exported


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def refused(export, tmp_path):
    def check(*arguments):
        before = contents(tmp_path)
        code, out, err = export(*arguments)
        assert (code, out, contents(tmp_path)) == (1, "", before)
        assert err.startswith("Nothing was written")
        return err

    return check


def finished(saves):
    record(saves, game := start(saves, stages=1), stage(Ana=2, Ben=1))
    return game


@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
def test_a_mistyped_folder_replaces_nothing_and_is_not_made(saves, export, refused, tmp_path, form):
    finished(saves)
    assert export("--as", form, "-o", "good") == (0, "", "")
    assert "dtaa" in refused("--data", "dtaa", "--as", form, "-o", "good")
    assert not (tmp_path / "dtaa").exists()


def test_an_empty_folder_gives_an_empty_backup_and_a_warning(export, tmp_path):
    code, out, err = export()
    assert (code, json.loads(out)["games"]) == (0, [])
    assert err == f"Warning: there are no saved games in {tmp_path / 'data'}.\n"
    assert export("-o", "new.json") == export("-o", "new.json") == (0, "", err)


def test_a_backup_gives_way_only_to_one_with_all_its_games(saves, open_saves, export, refused):
    first, _ = finished(saves), finished(saves)
    finished(open_saves("other"))
    export("-o", "all.json")
    assert "holds 2 games" in refused("--data", "other", "-o", "all.json")
    assert "holds 2 games" in refused("--as", "csv", "-o", "all.json")
    assert "holds 1 game " in refused("--game", first, "-o", "all.json")
    sql(saves, "UPDATE actions SET body = '' WHERE game = 1")
    assert "holds 1 game " in refused("-o", "all.json")


@pytest.mark.parametrize("whole", [True, False])
def test_last_weeks_export_gives_way_to_this_weeks(saves, export, tmp_path, whole):
    game = finished(saves)
    arguments = ["-o", "week.json", *([] if whole else ["--game", game])]
    export(*arguments)
    undo(saves, game)
    record(saves, game, stage(Ana=2, Ben=5))
    sql(saves, "UPDATE games SET location = 'Home'")
    people.rename(saves, entry(saves, "Ana"), "Anna")
    saves.set_deleted(game, True)
    assert export(*arguments) == (0, "", "")
    assert b'"Anna"' in (tmp_path / "week.json").read_bytes()


def test_a_backup_of_a_game_played_further_is_kept(saves, open_saves, export, refused):
    game = finished(saves)
    import_file(open_saves("behind"), backup(saves))
    record(saves, game, Note("later"))
    export("-o", "all.json")
    assert "holds 1 game " in refused("--data", "behind", "-o", "all.json")


def test_a_game_file_is_kept_until_it_has_been_imported(saves, export, refused, tmp_path):
    finished(saves)
    data = json.dumps(game_json(players=["Cy", "Di"], events=[])).encode("utf-16")
    (tmp_path / "mine.json").write_bytes(data)
    assert "holds 1 game " in refused("-o", "mine.json")
    import_file(saves, data)
    assert export("-o", "mine.json")[0] == 0


def test_rulings_and_files_that_cannot_be_checked_are_kept(saves, open_saves, refused, tmp_path):
    finished(saves)
    rulings.save(other := open_saves("other"), "joyride", "Round down", clause=None, question="?")
    for name, data, cause in (
        ("rulings.json", backup(other), "holds 1 ruling"),
        ("torn.json", backup(saves)[:-40], "cannot be read"),
        ("newer.json", as_bytes({"format": 2, "games": []}), "cannot be read"),
    ):
        (tmp_path / name).write_bytes(data)
        assert cause in refused("-o", name)


def test_no_database_is_written_over(saves, refused):
    game = finished(saves)
    snapshot = snapshots.take_if_due(saves.database.path)
    for path in (saves.database.path, f"{saves.database.path}-wal", snapshot):
        assert "is a database" in refused("-o", str(path))
    assert saves.open(game).state.winners == ("Ana",)


def test_a_spreadsheet_gives_way_to_a_newer_one(saves, export, tmp_path):
    for _ in range(2):
        finished(saves)
        for form in ("csv", "xlsx"):
            assert export("--as", form, "-o", f"results.{form}") == (0, "", "")
    with closing(openpyxl.load_workbook(tmp_path / "results.xlsx")) as book:
        header, *rows = book["Results"].values
    assert sorted(row[header.index("Medals")] for row in rows) == [3, 3, 6, 6]
    assert export("--as", "xlsx") == (1, "", "--as xlsx needs -o FILE, such as -o results.xlsx.\n")


def command(*arguments, full=False, **environment):
    def no_file_may_grow():
        import resource

        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    return subprocess.run(
        [sys.executable, "-B", "-m", "companion", *map(str, arguments)],
        cwd=ROOT,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        preexec_fn=no_file_may_grow if full else None,
    )


@posix
@pytest.mark.slow
@pytest.mark.parametrize(("zone", "shown"), [("Asia/Tokyo", "Asia/Tokyo"), ("XYZ-9", "UTC+09:00")])
def test_the_csv_names_its_time_zone(saves, zone, shown):
    import_file(saves, as_bytes(game_json(started_at="2026-03-01T10:30:00Z")))
    rows = command("export", "--as", "csv", "--data", saves.folder, TZ=zone).stdout.splitlines()
    assert f'"2026-03-01 19:30","{shown}"' in rows[1]


@posix
@pytest.mark.slow
@pytest.mark.parametrize("left", ["tidy", "killed", "released"])
def test_a_full_disk_does_not_stop_an_export(saves, tmp_path, left):
    ids, folder = {finished(saves)}, tmp_path / "full"
    if left == "tidy":
        saves.close()
    if left == "released":
        ids = {"family", "race", "imported", "late-night"}
    folder.mkdir()
    for file in (FORMAT_1 if left == "released" else saves.folder).glob("companion*"):
        (folder / file.name).write_bytes(file.read_bytes())
    done = command("export", "--data", folder, full=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert {game["id"] for game in json.loads(done.stdout)["games"]} == ids
    rows = command("export", "--as", "csv", "--data", folder, full=True).stdout.splitlines()
    assert len(rows) == 1 + (7 if left == "released" else 2)


@posix
@pytest.mark.slow
def test_a_restore_on_a_full_disk_says_so_and_leaves_nothing_behind(saves):
    finished(saves)
    snapshot = snapshots.take_if_due(saves.database.path)
    saves.close()
    before = sorted(saves.folder.rglob("*")), contents(saves.folder)
    done = command("restore", snapshot.name, "--data", saves.folder, full=True)
    assert (done.returncode, done.stderr[:30]) == (1, "Not restored: the disk is full")
    assert (sorted(saves.folder.rglob("*")), contents(saves.folder)) == before


def test_the_downloads_have_the_workbook_and_a_sheet_with_a_way_back(saves):
    import_file(saves, as_bytes(game_json(id="a&b")))
    made = DOWNLOADS["results.xlsx"](saves, {"tz": "Asia/Tokyo"})
    assert made.name.endswith(".xlsx")
    with closing(openpyxl.load_workbook(made.file)) as book:
        assert {"a&b", "Asia/Tokyo", "Ana"} < set(list(book["Results"].values)[1])
    page = DOWNLOADS["sheet"](saves, {"game": "a&b"}).file.read()
    assert b'<a href="../history?game=a%26b">Back to the game</a>' in page
