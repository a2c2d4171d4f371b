"""The commands, run as a user runs them."""

import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from companion.cli import main
from companion.core.errors import Problem
from companion.store import snapshots

from .support import as_bytes, backup_of, game_json, record, sql, stage, stage_json, start

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


@pytest.fixture
def run(tmp_path):
    def ran(*arguments, stdin=b"", python=(), streams=None, **environment):
        done = subprocess.run(
            [sys.executable, *python, "-m", "companion", *arguments],
            input=stdin,
            cwd=tmp_path,
            env={
                **os.environ,
                "PYTHONPATH": str(ROOT),
                "PYTHONIOENCODING": "utf-8",
                "COMPANION_DATA": str(tmp_path / "data"),
                **environment,
            },
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **(streams or {})},
        )
        out, err = (done.stdout or b"").decode(), (done.stderr or b"").decode()
        assert "Traceback" not in err
        assert "Unexpected fault" not in err
        return done.returncode, out.splitlines(), err.splitlines()

    (tmp_path / "good.json").write_bytes(as_bytes(game_json(id="good")))
    (tmp_path / "bad.json").write_bytes(as_bytes(game_json(events=[stage_json(Ana=8, Ben=0)])))
    events = [
        stage_json(李明=7, Zoë=4),
        {"type": "adjust_medals", "player": "Zoë", "by": 1, "reason": "\x1b[2J\n"},
    ]
    (tmp_path / "odd.json").write_bytes(as_bytes(game_json(players=["李明", "Zoë"], events=events)))
    return ran


def test_replay_gives_one_line_for_each_file_in_order(run):
    code, out, err = run("replay", "--json", "bad.json", "good.json", "missing.json", ".")
    bad, good, missing, folder = map(json.loads, out)
    assert (code, err) == (1, [])
    assert (bad["error"]["event"], bad["error"]["rule"]) == (0, "JR-2")
    assert (good["status"], good["winners"], good["warnings"]) == ("finished", ["Ana"], [])
    for line in (missing, folder):
        assert (line["error"]["event"], line["error"]["rule"]) == (None, None)
        assert "cannot be read" in line["error"]["message"]


def test_the_score_sheet_lines_up_and_control_characters_are_shown(run):
    code, out, _ = run("replay", "odd.json")
    assert code == 0
    assert out[:-1] == [
        "Jungle Race – 李明 wins",
        "",
        "Medals               李明  Zoë",
        "-------------------  ----  ---",
        "Stage 1                21   12",
        r"Miscount: \x1b[2J\n         +1",
        "-------------------  ----  ---",
        "Total                  21   13",
    ]
    assert out[-1].startswith("Warning, event 0: ")
    assert out[-1].endswith("(JR-1)")


def test_the_score_sheet_survives_an_ascii_console(run):
    code, out, err = run("replay", "odd.json", "bad.json", PYTHONIOENCODING="ascii")
    assert code == 1
    assert out[3].split() == ["Medals", r"\u674e\u660e", r"Zo\xeb"]
    assert len({len(line) for line in out[3:9]}) == 1
    assert err[0].startswith("bad.json: event 0: ")


def test_replay_loads_no_heavy_library_and_saves_nothing(run, tmp_path):
    code, _, err = run("replay", "good.json", python=["-X", "importtime"])
    loaded = {line.split("|")[-1].strip().split(".")[0] for line in err}
    assert code == 0
    assert "click" in loaded
    assert not loaded & {"streamlit", "pandas", "plotly", "numpy"}
    assert not (tmp_path / "data").exists()


def test_ask_prints_the_ruling_its_basis_and_the_runners_up(run):
    code, out, _ = run("ask", "--game", "joyride", "does", "gum", "work", "when", "reversing")
    assert code == 0
    assert out[0].startswith("GT-2")
    assert any(line.startswith("- [Printed, ") for line in out)
    assert "See also:" in out


def test_ask_answers_one_question_as_json(run):
    _, [line], _ = run("ask", "GT-3", "--json")
    assert json.loads(line)["answers"][0]["rule"] == "GT-3"


@pytest.mark.parametrize(
    "stdin",
    [b"\xfd\xfe\xff\n\nGT-3\r\n \x00 \nJR-7", "\n\nGT-3\r\n\r\nJR-7\r\n".encode("utf-16")],
    ids=["broken", "utf-16"],
)
def test_ask_answers_every_line(run, stdin):
    code, out, _ = run("ask", "-", "--json", stdin=stdin)
    rules = [[answer["rule"] for answer in json.loads(line)["answers"]] for line in out]
    assert (code, rules) == (0, [[], [], ["GT-3"], [], ["JR-7"]])


def test_import_goes_on_past_a_bad_file_and_export_can_be_imported(run, tmp_path):
    code, out, err = run("import", "bad.json", "good.json", "odd.json", "good.json")
    assert code == 1
    assert out[0] == "good.json: Added 1 game."
    assert out[2] == "good.json: Added 0 games; 1 was already saved."
    assert [line[:18] for line in err] == ["bad.json: Event 0:"]

    code, out, _ = run("export", PYTHONIOENCODING="ascii")
    games = json.loads("".join(out))["games"]
    assert (code, [game["players"] for game in games]) == (0, [["Ana", "Ben"], ["李明", "Zoë"]])
    assert run("export", "-o", "all.json") == (0, [], [])
    assert run("--data", "other", "import", "all.json")[1] == ["all.json: Added 2 games."]
    assert json.loads("".join(run("export", "--data", "other")[1]))["games"] == games


def test_export_names_an_unreadable_game_and_writes_the_rest(run, saves):
    run("import", "good.json", "odd.json")
    sql(saves, "UPDATE actions SET body = '' WHERE game = 1")
    code, out, [line] = run("export")
    assert (code, len(json.loads("".join(out))["games"])) == (1, 1)
    assert line.startswith("Not in the backup: Game “good” is damaged")


def test_restore_lists_the_automatic_backups_and_goes_back_to_one(run, saves, open_saves):
    assert "no automatic backup" in run("restore")[1][0]
    game = start(saves)
    snapshot = snapshots.take_if_due(saves.database.path)
    record(saves, game, stage(Ana=1, Ben=0))
    assert run("restore")[1][1].strip() == snapshot.name
    assert "Stop it first" in run("restore", snapshot.name)[2][0]
    saves.database.close()
    assert run("restore", snapshot.name)[0] == 0
    assert open_saves().open(game).replay.events == ()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["export", "--data", "good.json"], "cannot be used"),
        (["export", "-o", "missing/all.json"], "missing"),
        (["restore", "good.json"], "not an automatic backup"),
    ],
)
def test_a_failure_is_one_line(run, arguments, cause):
    code, out, [line] = run(*arguments)
    assert (code, out) == (1, [])
    assert cause in line


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes")
@pytest.mark.parametrize("arguments", [["replay", "good.json"], ["export"]])
def test_a_closed_pipe_is_silent(run, arguments):
    reader, writer = os.pipe()
    os.close(reader)
    assert run(*arguments, streams={"stdout": writer}) == (1, [], [])
    os.close(writer)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_import_shows_progress_on_a_terminal_only(run, tmp_path):
    (tmp_path / "two.json").write_bytes(backup_of(game_json(id="a"), game_json(id="b")))
    screen, terminal = os.openpty()
    run("import", "two.json", streams={"stderr": terminal})
    os.set_blocking(screen, False)
    assert b"100%" in os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)
    assert run("import", "two.json")[2] == []


def test_no_command_starts_the_app_and_its_failure_is_one_line(tmp_path, monkeypatch, capsys):
    calls = []

    def serve(port, lan, browser):
        calls.append((port, lan, browser, os.environ["COMPANION_DATA"]))
        raise Problem("The port is busy.")

    monkeypatch.setitem(
        sys.modules, "companion.hosts.streamlit.launch", SimpleNamespace(serve=serve)
    )
    monkeypatch.setenv("COMPANION_DATA", "usual")
    for options in ([], ["--port", "9000", "--lan", "--no-browser", "--data", str(tmp_path)]):
        monkeypatch.setattr(sys, "argv", ["race-companion", *options])
        with pytest.raises(SystemExit, match="1"):
            main()
        assert capsys.readouterr().err == "The port is busy.\n"
    assert calls == [(None, False, True, "usual"), (9000, True, False, str(tmp_path))]


def test_export_gives_a_spreadsheet_and_each_form_of_one_game(run, tmp_path):
    (tmp_path / "game.json").write_bytes(as_bytes(game_json(id="friday")))
    run("import", "game.json")
    _, rows, _ = run("export", "--as", "csv")
    assert [row.split(",")[0] for row in rows] == ['\ufeff"Game id"', '"friday"', '"friday"']
    assert json.loads("".join(run("export", "--game", "friday")[1]))["players"] == ["Ana", "Ben"]
    for form, words in {"sheet": "<table", "summary": "Ana wins", "bg-stats": "createPlay"}.items():
        assert words in "".join(run("export", "--game", "friday", "--as", form)[1])
    assert run("export", "--as", "sheet") == (1, [], ["--as sheet needs --game."])
    assert "no saved game" in run("export", "--game", "monday")[2][0]
