"""Game files as editors save them, and files that are no good."""

import codecs
import copy
import itertools
import json
import os
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.core.errors import Problem, Refusal
from companion.formats import game_file, text
from companion.saves import people, rulings
from companion.transfer import importing

from .support import TRACK, as_bytes, backup, game_json, picture, stage_json, viewer

FUZZ = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=400,
    suppress_health_check=list(HealthCheck),
)
JUNGLE = game_json(
    id="night-1",
    started_at="2026-03-01T19:30:00+01:00",
    players=["Zoë", "Ben"],
    setup={"stages": 2, "first_player": "Ben", "track": TRACK, "house": {"ties": "last_stage"}},
    events=[
        {"type": "play", "player": "Ben", "pilot": "rabbit", "at": "2026-03-01T19:31:00Z"},
        stage_json(Zoë=2, Ben=1),
        {"type": "join", "player": "Cy", "after": "Zoë"},
        {"type": "adjust_medals", "player": "Cy", "by": 2, "reason": "found one"},
        stage_json(Zoë=2, Ben=1, Cy=0),
    ],
)
JOYRIDE = game_json(
    game="joyride",
    setup={"beetle_gator": True, "cars": {"Ana": "safari-4x4"}},
    events=[
        {"type": "gator_move", "hits": [{"kind": "pile_up", "car": "Ana", "also": ["Ben"]}]},
        {
            "type": "move",
            "player": "Ana",
            "step": "roll",
            "dice": [3, 3],
            "effects": [
                {"kind": "gum_trap", "after": 1},
                {"kind": "rear_end", "after": 2, "car": "Ben"},
            ],
        },
        {"type": "shift", "player": "Ben", "gear": 3},
        {"type": "set_initiative", "order": ["Ben", "Ana"]},
        {"type": "finish", "winner": "Ben"},
    ],
)
PRETTY = json.dumps(JUNGLE, indent=2, ensure_ascii=False)
SAVED_BY_EDITORS = {
    "BOM": PRETTY.encode("utf-8-sig"),
    "UTF-16": PRETTY.encode("utf-16"),
    "UTF-16 BE": codecs.BOM_UTF16_BE + PRETTY.encode("utf-16-be"),
    "UTF-16, no BOM": PRETTY.encode("utf-16-le"),
    "2.0 for 2": PRETTY.replace(": 2", ": 2.0").replace(": 1,", ": 1.00,").encode(),
    "CRLF": PRETTY.replace("\n", "\r\n").encode(),
    "CR": PRETTY.replace("\n", "\r").encode(),
    "decomposed accent": PRETTY.replace('"Zoë":', '"Zoe\u0308":').encode(),
    "case and space": PRETTY.replace('"turtle"', '" Turtle"')
    .replace('"play"', '"PLAY "')
    .replace('"Ben":', '" BEN":')
    .encode(),
}


@pytest.mark.parametrize("editor", SAVED_BY_EDITORS)
def test_a_file_reads_the_same_however_it_was_saved(editor):
    result = game_file.read(SAVED_BY_EDITORS[editor]).replay.result()
    assert result["totals"] == {"Zoë": 12, "Cy": 2, "Ben": 6}
    assert result == game_file.read(as_bytes(JUNGLE)).replay.result()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_backup_reads_the_same_however_it_was_saved(saves, encoding):
    data = f'{{"games": [{PRETTY}],\n"format": 1}}'.replace("\n", "\r\n").encode(encoding)
    importing.import_file(saves, data)
    assert saves.open("night-1").state.winners == ("Zoë",)


def one_event(**event):
    return as_bytes(game_json(events=[{"type": "note", "text": ""}, event]))


BAD = {
    "empty": (b" \n", None, "empty"),
    "cut short": (PRETTY.encode()[:90], None, "line 8, column 3"),
    "Windows-1252": (PRETTY.encode("cp1252"), None, "Line 5 is not UTF-8"),
    "curly quotes": ("{“format”: 1}".encode(), None, "straight quotation marks"),
    "last comma": (b'{"format": 1,\n}', None, "line 2, column 1: remove the comma"),
    "comment": (b"// Friday\n{}", None, "no comments"),
    "pasted from a chat": (b"```json\n{}\n```", None, "backticks"),
    "half a medal": (one_event(type="adjust_medals", player="Ana", by=1.5), 1, "whole number"),
    "piled accents": (one_event(type="a" + "\u0301\u0316" * 200_000), 1, "accents on one letter"),
    "endless fields": (as_bytes(game_json(**dict.fromkeys(map(str, range(999))))), None, "fields"),
    "a list": (b"[]", None, "one JSON object"),
    "newer": (as_bytes(game_json(format=2, game="chess")), None, "format 2"),
    "format true": (as_bytes(game_json(format=True)), None, '"format"'),
    "other game": (as_bytes(game_json(game="chess")), None, "Unknown game “chess”"),
    "misspelt": (as_bytes(game_json(locaton="Home")), None, 'did you mean "location"'),
    "field twice": (b'{"format":1,"events":[],"events":[]}', None, "“events” is given twice"),
    "same name": (as_bytes(game_json(players=["Ana", " ANA"])), None, "Two players"),
    "no offset": (as_bytes(game_json(started_at="2026-03-01T19:30")), None, "offset"),
    "deep lists": (b"[" * 200_000, None, "nested too deeply at line 1"),
    "deep objects": (b'{"a":' * 200_000, None, "nested too deeply at line 1"),
    "long number": (b'{"format": ' + b"9" * 100_000 + b"}", None, "too long"),
    "oversized": (as_bytes(game_json(notes="x" * text.GAME_BYTES)), None, "5 MB"),
    "too long": (as_bytes(game_json(events=[{}] * 20_001)), None, "20,000 events"),
    "unknown type": (one_event(type="jump"), 1, "jump"),
    "unknown field": (one_event(type="pass", player="Ana", why=1), 1, 'Unknown field "why"'),
    "unknown player": (one_event(type="pass", player="Di"), 1, "Unknown player “Di”"),
    "unknown pilot": (one_event(type="play", player="Ana", pilot="lion"), 1, "lion"),
    "half a character": (one_event(type="note", text="\ud83d"), 1, "half of a Unicode"),
    "not a number": (one_event(type="adjust_medals", player="Ana", by=float("nan")), 1, '"by"'),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_with_its_place_and_cause(saves, fault):
    data, event, cause = BAD[fault]
    with pytest.raises(Refusal, match=cause) as caught:
        game_file.read(data)
    assert (caught.value.event, caught.value.rule) == (event, None)
    with pytest.raises(Problem, match=cause):
        importing.import_file(saves, data)


def test_the_first_fault_is_the_one_reported():
    with pytest.raises(Refusal) as caught:
        game_file.read(as_bytes(game_json(events=[stage_json(Ana=8, Ben=0), {"type": "jump"}])))
    assert (caught.value.event, caught.value.rule) == (0, "JR-2")


WORDS = ["Ana", "ben", "Zoë", "Cy", "0", "7", "turtle", "join", "undo", "smash", "\ud800", ""]
LEAVES = st.one_of(
    st.sampled_from([None, True, -1, 0, 1, 8, 2.5, 10**30, float("inf"), *WORDS]),
    st.text(max_size=5),
)
KEYS = st.sampled_from(["type", "kind", "player", "car", "after", "at", "games", *WORDS])
VALUES = st.recursive(
    LEAVES, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=3), max_leaves=4
)


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutated(data, original):
    value = json.loads(json.dumps(original))
    for _ in range(data.draw(st.integers(1, 2))):
        holder, key = data.draw(st.sampled_from(list(places(value))))
        match data.draw(st.sampled_from(["replace", "replace", "remove", "add"])):
            case "replace":
                holder[key] = data.draw(VALUES)
            case "remove":
                del holder[key]
            case _ if isinstance(holder, dict):
                holder[data.draw(KEYS)] = data.draw(VALUES)
            case _:
                holder.append(copy.deepcopy(holder[key]))
    return as_bytes(value)


def assert_clear(problem):
    message = str(problem)
    assert 10 < len(message.encode()) < 1000
    assert "Cc" not in map(unicodedata.category, message)


def assert_reads_or_refuses(data):
    try:
        replay = game_file.read(data).replay
    except Refusal as refusal:
        assert_clear(refusal)
    else:
        assert json.loads(json.dumps(replay.result()))["game"] == replay.game.key
        assert replay.game.sheet(replay).header[1:] == replay.state.seats


@FUZZ
@given(st.data(), st.sampled_from([JUNGLE, JOYRIDE]))
def test_mutated_games_get_only_clear_refusals(data, game):
    assert_reads_or_refuses(mutated(data, game))


@FUZZ
@given(st.sampled_from(list(SAVED_BY_EDITORS.values())), st.integers(0, 999), st.binary(max_size=6))
def test_mangled_bytes_get_only_clear_refusals(original, place, junk):
    assert_reads_or_refuses(original[:place] + junk + original[place + 3 :])


def test_mutated_backups_are_refused_or_leave_a_sound_history(saves, open_saves):
    importing.import_file(saves, as_bytes({"format": 1, "games": [JUNGLE, JOYRIDE]}))
    saves.undo(viewer(saves, "night-1"), 5)
    rulings.save(saves, "joyride", "Round down", clause="GT-1", question=None)
    original, folders = json.loads(backup(saves)), itertools.count()

    @settings(FUZZ, max_examples=150)
    @given(st.data())
    def check(data):
        fresh = open_saves(f"fresh-{next(folders)}")
        try:
            report = importing.import_file(fresh, mutated(data, original))
        except Problem as problem:
            assert_clear(problem)
            assert people.everyone(fresh) == []
        else:
            assert [picture(fresh, game)["file"]["id"] for game in report.ids] == report.ids
            assert importing.import_file(fresh, backup(fresh)).added == 0
        fresh.database.close()

    check()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_line_is_read_before_the_next_is_written(encoding):
    reading, writing = os.pipe()
    encode = codecs.getincrementalencoder(encoding)().encode
    with os.fdopen(reading, "rb") as source, os.fdopen(writing, "wb", buffering=0) as keyboard:
        lines = text.lines(source)
        for typed in ("\n", "李明?\r\n", "a\n"):
            keyboard.write(encode(typed))
            assert next(lines) == typed
