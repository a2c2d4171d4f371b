"""The DataFrame and the workbook, each read back as its user would."""

import io
import re
import subprocess
import sys
import zipfile
from datetime import datetime

import openpyxl
import pandas as pd
import pytest
from openpyxl.utils.escape import unescape

from companion.history import frame, results, samples
from tests.history.by_hand import BERLIN, TRACK, damage, duel, game, save

DTYPES = {
    **dict.fromkeys(("game_id", "game", "location", "player", "car", "notes"), "str"),
    **dict.fromkeys(("started_at", "finished_at"), "datetime64[us, UTC]"),
    **dict.fromkeys(("won", "played_it_all"), "bool"),
    **dict.fromkeys(("players", "rank", "medals", "stages", "best_stage"), "Int64"),
    **dict.fromkeys(("longest_move", "rounds_with_the_token", "spaces_lost_to_gum"), "Int64"),
}


def sheets(saves):
    book = openpyxl.load_workbook(io.BytesIO(results.as_workbook(saves, BERLIN)))
    read = {}
    for sheet in book:
        assert not any(cell.data_type == "f" for row in sheet for cell in row)
        headings, *rows = sheet.values
        read[sheet.title] = [dict(zip(headings, row, strict=True)) for row in rows]
    return read


def test_the_frame_has_a_typed_row_for_each_player_of_each_real_finished_game(month):
    samples.add(month)
    results = frame.as_frame(month.database.folder)
    assert results.dtypes.astype(str).to_dict() == DTYPES
    assert results.groupby("game").size().to_dict() == {"joyride": 5, "jungle-race": 12}
    assert results.groupby("player")["won"].sum().to_dict() == {"Ann": 3, "Ben": 3, "Cy": 2}
    rows = results.set_index(["game_id", "player"])
    ben, cy = rows.loc["midnight", "Ben"], rows.loc["gum", "Cy"]
    assert (ben.medals, ben.best_stage, ben["rank"]) == (15, 8, 1)
    assert ben.finished_at == datetime(2026, 3, 8, 0, 10, tzinfo=BERLIN)
    assert cy[["rank", "medals", "car", "longest_move", "notes"]].isna().all()
    assert not rows.loc["latecomer", "Cy"].played_it_all


def test_an_empty_history_has_the_same_columns(empty, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(empty.database.folder))
    results = frame.as_frame()
    assert (len(results), results.dtypes.astype(str).to_dict()) == (0, DTYPES)
    assert sheets(empty) == {"Results": [], "Stages": []}


def test_a_mistyped_folder_is_neither_created_nor_read_as_empty_in_silence(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "typo"))
    for data in (tmp_path / "typo", None, ""):
        with pytest.raises(FileNotFoundError, match="folder"):
            frame.as_frame(data)
    with pytest.warns(UserWarning, match="No games are saved"):
        assert frame.as_frame(str(tmp_path)).empty
    assert list(tmp_path.iterdir()) == []


def test_the_earliest_and_latest_dates_fit(empty):
    times = {"started_at": "1900-01-01T00:00:00+05:00", "finished_at": "8999-01-01T00:00:00Z"}
    save(empty, duel("g", "Al", "Bo", **times))
    assert frame.as_frame(empty.database.folder).finished_at[0].year == 8999
    row = sheets(empty)["Results"][0]
    assert (row["Started"], row["Finished"]) == ("1899-12-31 20:00", datetime(8999, 1, 1, 1))


def test_the_workbook_holds_real_dates_numbers_and_truth_values(month):
    book = sheets(month)
    assert (len(book["Results"]), len(book["Stages"])) == (17, 8 + 8 + 7)
    ben = book["Results"][-2]
    assert (ben["Finished"], ben["Time zone"]) == (datetime(2026, 3, 8, 0, 10), "Europe/Berlin")
    assert (ben["Medals"], ben["Car"]) == (15, None)
    assert ben["Won"] is True
    assert list(book["Stages"][-2].values()) == [
        *("midnight", datetime(2026, 3, 7, 23, 40), 2, "Ben", 8, False, 2, 0, 2),
        *(pilot.title() for pilot in TRACK),
    ]


def test_stages_whose_cards_or_track_are_unknown_leave_those_cells_empty(empty):
    counted = {"type": "score_medals", "medals": {"Al": 5, "Bo": 0}}
    save(empty, game("g", ["Al", "Bo"], [counted, counted | {"track": TRACK}]))
    shown = ("Medals", "Cards of the 1st", "1st pilot")
    assert [[row[heading] for heading in shown] for row in sheets(empty)["Stages"]] == [
        [5, None, None],
        [0, None, None],
        [5, None, "Turtle"],
        [0, None, "Turtle"],
    ]


@pytest.mark.parametrize(
    "name", ["=1+1", "{=A1}", "March 5", "007", "TRUE", "http://a.b", "<r>&</r>", "#N/A", "NA"]
)
def test_a_name_stays_text(empty, name):
    save(empty, duel(name, name, "Bo", location=name))
    book = sheets(empty)
    assert [book["Results"][0][heading] for heading in ("Game id", "Player", "Place")] == [name] * 3
    assert book["Stages"][0]["Player"] == name
    assert frame.as_frame(empty.database.folder).player[0] == name


def test_control_characters_survive(empty):
    notes = "a\0b\x07\r\n\x1b\uffff _x0041_ z"
    save(empty, duel("g", "Al", "Bo", notes=notes))
    with zipfile.ZipFile(io.BytesIO(results.as_workbook(empty, BERLIN))) as file:
        strings = re.findall("<t>(.*?)</t>", file.read("xl/sharedStrings.xml").decode(), re.S)
    assert notes in map(unescape, strings)
    assert len(sheets(empty)["Results"]) == 2


def test_a_note_too_long_for_a_cell_runs_on_in_the_next(empty):
    notes = "🏆" * 20_000 + "word " * 8_000 + "end"
    save(empty, duel("long", "Al", "Bo", notes=notes), duel("short", "Al", "Bo", notes="x"))
    long, *_, short = sheets(empty)["Results"]
    pieces = [long[heading] for heading in ("Notes", "Notes, part 2", "Notes, part 3")]
    assert "".join(pieces) == notes
    assert max(len(piece.encode("utf-16-le")) // 2 for piece in pieces) <= 32_767
    assert (short["Notes"], short["Notes, part 2"]) == ("x", None)


def test_a_damaged_game_keeps_its_result_and_is_named_as_missing_from_the_stages(month):
    damage(month, "tie")
    book = sheets(month)
    assert len(book["Results"]) == 17
    assert "tie" not in {row["Game id"] for row in book["Stages"]}
    assert [(row["Game id"], row["Sheet"]) for row in book["Left out"]] == [("tie", "Stages")]


def test_the_csv_keeps_its_columns_and_its_quoting(month):
    lines = results.as_csv(month, BERLIN).decode("utf-8-sig").split("\r\n")
    assert pd.read_csv(io.StringIO(lines[0])).columns.tolist() == [
        *("Game id", "Game", "Started", "Finished", "Time zone", "Place", "Players", "Player"),
        *("Won", "Rank", "Played it all", "Medals", "Stages", "Best stage", "Car", "Longest move"),
        *("Rounds with the token", "Spaces lost to gum", "Notes"),
    ]
    assert lines[12] == (
        '"gum","Joyride: Unleashed","2026-03-05 20:00","2026-03-05 20:30","Europe/Berlin","",3,'
        '"Ben",0,"",1,"","","","Hot Rod",9,2,0,""'
    )


def test_the_heavy_libraries_wait_until_they_are_needed(tmp_path):
    check = f"""
import datetime, pathlib, sys
from companion.history import frame, samples, results, statistics
from companion.hosts.streamlit import downloads
from companion.saves.saves import Saves
saves = Saves(pathlib.Path({str(tmp_path)!r}))
statistics.of(saves, "joyride"), results.as_csv(saves, datetime.UTC)
assert not {{"pandas", "xlsxwriter"}} & sys.modules.keys()
results.as_workbook(saves, datetime.UTC)
assert "pandas" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", check], check=True)
