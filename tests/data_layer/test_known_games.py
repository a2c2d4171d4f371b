"""One play is one game, whatever else a file says about it; and what an import reports."""

import io
import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from companion.core.errors import Problem, Refusal
from companion.formats import game_file, text
from companion.saves import rulings, saved
from companion.transfer.exporting import game_bytes
from companion.transfer.importing import import_file

from .support import (
    TRACK,
    as_bytes,
    backup,
    backup_of,
    game_json,
    record,
    sql,
    stage,
    stage_json,
    standings,
    start,
    told,
)

WHEN = "2026-03-01T19:30:00Z"


def take(saves, **changes):
    return import_file(saves, as_bytes(game_json(**changes)))


def details(saves, game):
    row = saves.open(game).row
    return row.location, row.notes


def set_details(saves, game, location, notes):
    sql(saves, "UPDATE games SET location = ?, notes = ? WHERE id = ?", location, notes, game)


@pytest.mark.parametrize("export", [lambda saves, _: backup(saves), game_bytes])
def test_an_older_copy_of_a_game_whose_place_has_changed_adds_no_second_win(saves, export):
    record(saves, game := start(saves, stages=1), stage(Ana=2, Ben=1))
    set_details(saves, game, "Kitchen", "Close one")
    older, wins = export(saves, game), standings(saves)
    set_details(saves, game, "Gran's", "Close one")

    report = import_file(saves, older)
    assert (report.added, report.skipped, standings(saves)) == (0, 1, wins)
    assert "It keeps its place" in told(report)
    assert details(saves, game) == ("Gran's", "Close one\nPlace in an imported copy: Kitchen")
    assert import_file(saves, older).notes == []
    assert details(saves, game) == ("Gran's", "Close one\nPlace in an imported copy: Kitchen")
    set_details(saves, game, "Gran's", "Close one")
    import_file(saves, older)
    assert details(saves, game) == ("Gran's", "Close one")


@pytest.mark.parametrize("known_by", [{"id": "g"}, {"started_at": WHEN}, {}])
@pytest.mark.parametrize(
    ("saved", "arriving", "after", "said"),
    [
        ((None, None), ("Home", "Fun"), ("Home", "Fun"), "filled in"),
        (("Home", "Fun"), (None, None), ("Home", "Fun"), None),
        (("Home", "Fun"), (" home", "fun "), ("Home", "Fun"), None),
        (("Home", "Fun, and close"), ("Home", "Fun"), ("Home", "Fun, and close"), None),
        (("Home", "Ben won 12"), ("Home", "Ben won 1"), ("Home", "Ben won 12\nBen won 1"), "added"),
        ((None, "A\nB"), (None, "A\nC"), (None, "A\nB\nC"), "notes are added"),
    ],
)
def test_details_are_kept_filled_or_noted(saves, known_by, saved, arriving, after, said):
    (game,) = take(saves, **known_by, location=saved[0], notes=saved[1]).ids
    for expected in (said, None):
        report = take(saves, **known_by, location=arriving[0], notes=arriving[1])
        assert (report.added, details(saves, game)) == (0, after)
        assert [expected in str(note) for note in report.notes] == [True] * bool(expected)


def test_a_game_with_another_date_keeps_the_saved_one(saves):
    take(saves, id="g", started_at=WHEN, events=[{**stage_json(Ana=2, Ben=1), "at": WHEN}])
    then = "2020-01-01T00:00:00Z"
    report = take(saves, id="g", started_at=then, events=[{**stage_json(Ana=2, Ben=1), "at": then}])
    assert (report.added, "It keeps its date" in told(report)) == (0, True)
    assert saves.open("g").row.started_at.startswith("2026-03-01")


def test_two_games_of_one_file_with_no_id_stay_two(saves):
    data = backup_of(game_json(notes="Monday"), game_json(notes="Tuesday"))
    ids = import_file(saves, data).ids
    assert (import_file(saves, data).skipped, import_file(saves, data).notes) == (2, [])
    assert [details(saves, game)[1] for game in ids] == ["Monday", "Tuesday"]


def test_notes_that_would_not_fit_are_refused_whole(saves):
    take(saves, id="g", notes="a" * 3_000_000)
    with pytest.raises(Problem, match="5 MB"):
        take(saves, id="g", notes="b" * 3_000_000)
    assert details(saves, "g") == (None, "a" * 3_000_000)


def test_a_file_imported_again_is_replayed_only_once(saves, monkeypatch):
    take(saves, id="g")
    monkeypatch.setattr(saved, "play", lambda *_: pytest.fail("The saved game was replayed."))
    assert take(saves, id="g").skipped == 1


def test_a_game_whose_events_no_longer_replay_is_brought_back_by_its_file(saves):
    take(saves, id="g")
    sql(saves, "UPDATE actions SET body = replace(body, 'turtle', 'snail')")
    (copy,) = take(saves, id="g").ids
    assert saves.open(copy).state.winners == ("Ana",)


def test_the_file_that_a_damaged_game_came_from_brings_it_back_once(saves):
    take(saves, id="g")
    sql(saves, "UPDATE actions SET body = '{'")
    (copy,) = take(saves, id="g").ids
    assert (saves.open(copy).state.winners, take(saves, id="g").added) == (("Ana",), 0)


FAR = "2062-03-01T19:30:00Z"


@pytest.mark.parametrize(
    "dated",
    [
        {"started_at": FAR},
        {"started_at": WHEN, "finished_at": FAR},
        {"started_at": WHEN, "events": [{"type": "note", "text": "", "at": FAR}]},
    ],
)
def test_a_game_dated_in_the_future_comes_in_with_a_warning(saves, dated):
    report = take(saves, **dated)
    assert report.added == 1
    assert "dated in the future, Wed 1 Mar 2062" in told(report)


def test_a_clock_an_hour_fast_is_no_cause_for_a_warning(saves):
    assert take(saves, started_at=(datetime.now(UTC) + timedelta(hours=1)).isoformat()).notes == []


def workbook():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>" * 99)
    return file.getvalue()


TABLE = "date;player;score\r\n2026-03-01;Zoë;12\r\n"
TRACKER = {"games": [{"id": 1, "name": "Catan"}], "plays": [], "players": [{"id": 1}]}
NOT_OURS = {
    "score table": TABLE.encode(),
    "score table from Excel": TABLE.encode("cp1252"),
    "UTF-16 table": TABLE.replace(";", "\t").encode("utf-16"),
    "quoted table": b'"Game id","games"\n"a","b"\n',
    "table with a comment": b"# scores\nAna,12\n",
    "table of numbers": b"2026;12\n",
    "another tracker": as_bytes(TRACKER),
    "another tracker, with a format": as_bytes({"format": "v2", "plays": []}),
    "another tracker's play": as_bytes({"game": {"name": "Catan"}, "players": [], "date": ""}),
    "list of plays": as_bytes([{"games": 1}]),
    "JSON lines": b'{"player": "Ana"}\n{"player": "Ben"}\n',
    "XML": b'<?xml version="1.0"?><plays/>',
    "workbook": workbook(),
    "picture": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "large table": b"2026-03-01;Ana;12\n" * 300_000,
}


@pytest.mark.parametrize("kind", NOT_OURS)
def test_another_kind_of_file_is_told_which_files_can_be_imported(saves, kind):
    with pytest.raises(Problem, match=r"^This is not a game file or a backup\. .*\.json files"):
        import_file(saves, NOT_OURS[kind])


def test_our_own_file_without_its_format_is_told_that(saves):
    game = {key: value for key, value in game_json().items() if key != "format"}
    for value in (game, {"games": [game]}, {"games": []}):
        with pytest.raises(Problem, match='Missing field "format"'):
            import_file(saves, as_bytes(value))


def test_an_automatic_backup_is_sent_to_restore(saves, open_saves):
    start(other := open_saves("other"))
    other.close()
    with pytest.raises(Problem, match="restore command"):
        import_file(saves, other.database.path.read_bytes())


@pytest.mark.parametrize(
    "event",
    [
        {"type": "score_stage", "track": TRACK, "hands": {"Ana": {}, "ben": {"turtle": "2"}}},
        {"type": "score_stage", "track": TRACK, "hands": {"Ben": {"turtle": -1}, "Ana": {}}},
        {"type": "score_stage", "track": TRACK, "hands": {"Ana": {}, "Ben": 7}},
        {"type": "score_medals", "medals": {"Ana": 3, "Ben": "three"}},
        {"type": "reveal", "player": "Ben", "cards": {"turtle": "2"}},
        {"type": "adjust_medals", "player": "Ben", "by": "2"},
    ],
)
def test_a_bad_count_names_its_player(event):
    with pytest.raises(Refusal, match="Ben") as caught:
        game_file.read(as_bytes(game_json(events=[event])))
    assert "Ana" not in str(caught.value)


def test_rulings_are_counted(saves, open_saves):
    for words in ("Round down", "Youngest starts"):
        rulings.save(saves, "joyride", words, clause=None, question="How?")
    alone, fresh = backup(saves), open_saves("fresh")
    assert told(import_file(fresh, alone)) == "Added 2 rulings."
    assert told(import_file(fresh, alone)) == "Added nothing; 2 rulings were already saved."
    take(saves)
    assert told(import_file(open_saves("third"), backup(saves))) == "Added 1 game and 2 rulings."
    assert told(import_file(fresh, backup_of())) == "Added nothing: this file holds no games."


def test_a_ruling_edited_since_the_backup_keeps_its_words_and_says_so(saves):
    ruling = rulings.save(saves, "joyride", "Round down", clause=None, question="How?")
    older = backup(saves)
    rulings.edit(saves, ruling.id, "Round up", was="Round down")
    (note,) = import_file(saves, older).notes
    assert "“Round down”" in str(note)
    assert [each.text for each in rulings.standing(saves)] == ["Round up"]


def of_size(size, **changes):
    def written(notes):
        return json.dumps(game_json(notes=notes, **changes), separators=(",", ":")).encode()

    return written("x" * (size - len(written(""))))


@pytest.mark.parametrize("notes", [0, 5000])
def test_a_file_of_exactly_5_mb_imports_and_so_do_its_exports(saves, open_saves, notes):
    events = [{"type": "note", "text": "", "at": WHEN}] * notes
    (game,) = import_file(saves, of_size(text.GAME_BYTES, events=events)).ids
    for name, data in {"file": game_bytes(saves, game), "backup": backup(saves)}.items():
        assert import_file(fresh := open_saves(name), data).ids == [game]
        assert details(fresh, game) == details(saves, game)
    for read in (game_file.read, lambda data: import_file(saves, data)):
        with pytest.raises(Problem, match="5 MB"):
            read(of_size(text.GAME_BYTES + 1, events=events))
