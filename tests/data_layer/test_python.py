"""The public functions."""

import copy
import doctest
import json
import pickle
import re
import subprocess
import sys
from types import MappingProxyType

import pytest
from click.testing import CliRunner

import companion
from companion.cli import companion as command
from companion.transfer.importing import import_file

from .support import as_bytes, game_json, stage_json
from .test_cli import ROOT
from .test_reader import JOYRIDE, JUNGLE

PAGE = ROOT / "docs" / "python.md"
SCENE = {
    "format": 1,
    "game": "joyride",
    "cars": {"Ana": {"front": [0, 0], "rear": [-1, 0]}},
    "gum": [[1, 0]],
    "action": {"type": "drive", "player": "Ana", "spaces": 6},
}


@pytest.fixture
def printed(tmp_path, monkeypatch):
    monkeypatch.delenv("COMPANION_DATA", raising=False)

    def line(name, value, *options):
        if name != "ask":
            (tmp_path / "file.json").write_bytes(as_bytes(value))
            value = str(tmp_path / "file.json")
        return json.loads(CliRunner().invoke(command, [name, value, "--json", *options]).stdout)

    return line


def test_the_documented_examples_run_and_the_page_names_all_that_is_public(saves, monkeypatch):
    import_file(saves, as_bytes(game_json()))
    monkeypatch.setenv("COMPANION_DATA", str(saves.folder))
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)
    text = PAGE.read_text(encoding="utf-8")
    assert [name for name in companion.__all__ if f"`{name}" not in text] == []
    rows = re.findall(r"^\| (`.*`) \| `(.*)` \|$", text, re.MULTILINE)
    dtypes = {name.strip("`"): dtype for names, dtype in rows for name in names.split(", ")}
    assert dtypes == companion.results().dtypes.map(str).to_dict()


@pytest.mark.parametrize(
    ("name", "value"),
    [("replay", JUNGLE), ("replay", JOYRIDE), ("resolve", SCENE), ("ask", "I rolled 7 on gum")],
)
def test_a_function_returns_what_its_command_prints(printed, name, value):
    before = copy.deepcopy(value)
    assert getattr(companion, name)(value) == printed(name, value)
    assert value == before


@pytest.mark.parametrize(
    ("name", "value", "kind"),
    [
        ("replay", game_json(events=[stage_json(Ana=8, Ben=0)]), companion.IllegalEvent),
        ("replay", game_json(players=["Ana"], events=[]), companion.IllegalEvent),
        ("replay", game_json(events=[{"type": "jump"}]), companion.MalformedFile),
        ("replay", game_json(notes="\ud83d"), companion.MalformedFile),
        ("replay", game_json(notes="x" * 6_000_000), companion.MalformedFile),
        ("replay", "game.json", companion.MalformedFile),
        ("replay", None, companion.MalformedFile),
        ("resolve", JUNGLE, companion.MalformedFile),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_carries_what_the_command_prints(printed, name, value, kind):
    with pytest.raises(ValueError, match=r"\w") as caught:
        getattr(companion, name)(value)
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is kind
    assert printed(name, value) == {
        "error": {"event": error.event, "rule": error.rule, "message": str(error)}
    }


def test_any_mapping_will_do_and_other_objects_are_malformed():
    assert companion.replay(MappingProxyType(game_json()))["winners"] == ["Ana"]
    circle = game_json()
    circle["events"].append(circle)
    for value in (game_json(players={"Ana", "Ben"}), circle, game_json(setup={(1, 2): 3})):
        with pytest.raises(companion.MalformedFile, match="plain JSON values"):
            companion.replay(value)


@pytest.mark.slow
def test_the_rule_functions_load_neither_streamlit_nor_pandas():
    script = (
        f"import companion, sys; companion.replay({JOYRIDE!a}); companion.resolve({SCENE!a});"
        "companion.ask('stuck in gum'); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    loaded = set(done.stdout.decode().split())
    assert "companion.games.answers" in loaded
    assert not loaded & {"streamlit", "pandas"}
