"""Import, export and backups."""

import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.core.errors import Problem
from companion.core.events import Note
from companion.core.words import now
from companion.formats import game_file, text
from companion.games.registry import GAMES
from companion.history import statistics
from companion.saves import current, people, rulings
from companion.saves.saved import Unreadable
from companion.transfer import exporting, importing

from .support import (
    as_bytes,
    backup,
    backup_of,
    entry,
    game_json,
    picture,
    random_game,
    record,
    redo,
    sql,
    stage,
    stage_json,
    standings,
    start,
    told,
    undo,
)


def take(saves, **changes):
    return importing.import_file(saves, as_bytes(game_json(**changes)))


@pytest.mark.parametrize("seed", range(4))
def test_a_backup_restores_everything_and_only_once(saves, open_saves, seed):
    rng = random.Random(seed)
    ids = [random_game(saves, kind, rng, rng.randint(10, 50)) for kind in [*GAMES] * 3]
    ids += [start(saves, "Ana", "Bob"), start(saves, "Ana", "Robert"), *take(saves).ids]
    people.rename(saves, entry(saves, "Ana"), "Anna")
    people.merge(saves, entry(saves, "Bob"), entry(saves, "Robert"))
    saves.annotate(ids[0], "Gran's", "two\nlines")
    saves.set_deleted(ids[1], True)
    for words in ("Round down", "Youngest starts"):
        rulings.save(saves, "joyride", words, clause=None, question="How?")
    rulings.set_removed(saves, rulings.standing(saves)[0].id, True)

    data, fresh = backup(saves), open_saves("fresh")
    report = importing.import_file(fresh, data)
    assert (report.added, report.skipped, report.notes) == (9, 0, [])
    assert [picture(fresh, game) for game in ids] == [picture(saves, game) for game in ids]
    assert standings(fresh) == standings(saves)
    assert fresh.unfinished(9) == saves.unfinished(9)
    for query in (
        "SELECT * FROM players ORDER BY id",
        "SELECT * FROM former_names",
        "SELECT * FROM rulings ORDER BY id",
        "SELECT id, body FROM actions JOIN games ON key = game ORDER BY id, number",
    ):
        assert sql(fresh, query) == sql(saves, query)

    for each in (saves, fresh):
        before = backup(each)
        assert told(importing.import_file(each, data)) == "Added 0 games; 9 were already saved."
        assert take(each).added == 0
        assert backup(each) == before
    people.unmerge(fresh, entry(fresh, "Bob"))
    assert fresh.open(ids[6]).names == ("Anna", "Bob")


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_game_file_comes_back_byte_for_byte(saves, open_saves, kind, seed):
    game = random_game(saves, kind, random.Random(100 + seed))
    data, fresh = exporting.game_bytes(saves, game), open_saves("fresh")
    assert game_file.read(data).replay.result() == saves.open(game).replay.result()
    assert importing.import_file(fresh, data).ids == [game]
    assert exporting.game_bytes(fresh, game) == data
    assert importing.import_file(saves, data).added == 0


def test_an_imported_game_is_undone_one_event_at_a_time(saves):
    take(saves, id="g", setup={}, events=[stage_json(Ana=2, Ben=1), stage_json(Ana=1, Ben=1)])
    assert undo(saves, "g").state.totals == {"Ana": 6, "Ben": 3}
    assert redo(saves, "g").state.totals == {"Ana": 9, "Ben": 6}


def test_a_game_with_no_id_is_known_by_its_content(saves):
    assert told(take(saves)) == "Added 1 game."
    respelt = take(saves, players=[" ANA", "ben"], setup={"stages": 1, "house": {}})
    assert told(respelt) == "Added 0 games; 1 was already saved."
    assert take(saves, events=[stage_json(Ana=2, Ben=2)]).added == 1
    assert take(saves, started_at="2026-03-01T19:30:00Z").added == 1


def test_a_game_played_here_is_known_without_its_id_its_dates_or_its_new_name(saves):
    game = start(saves, stages=1)
    record(saves, game, stage(Ana=2, Ben=1))
    exported = json.loads(exporting.game_bytes(saves, game))
    people.rename(saves, entry(saves, "Ana"), "Anna")
    saves.annotate(game, "Home", "")
    nameless = {field: value for field, value in exported.items() if field != "id"}
    for value in (exported, nameless, game_json(id=game)):
        assert importing.import_file(saves, as_bytes(value)).added == 0
    assert sorted(player.name for player in people.everyone(saves)) == ["Anna", "Ben"]


def test_a_rename_on_another_computer_makes_no_second_game_or_person(saves, open_saves):
    record(saves, start(saves), stage(Ana=2, Ben=1))
    other = open_saves("other")
    importing.import_file(other, backup(saves))
    people.rename(other, entry(other, "Ana"), "Anna")
    later = start(other, "Anna", "Cy")
    assert importing.import_file(saves, backup(other)).ids == [later]
    assert saves.open(later).names == ("Ana", "Cy")


def test_two_computers_share_people_by_name(saves, open_saves):
    other = open_saves("other")
    start(saves, "Ana", "Bob")
    game = start(other, "ana", "Bob")
    start(other, "Cy", "Robert")
    people.merge(other, entry(other, "Bob"), entry(other, "Robert"))
    importing.import_file(saves, backup(other))
    assert saves.open(game).names == ("Ana", "Robert")
    assert [player.merged_into for player in people.everyone(saves)] == [None] * 4


@pytest.mark.parametrize(
    "change",
    [
        {"events": [stage_json(Ana=0, Ben=1)]},
        {"players": ["Ana", "Cy"], "events": [stage_json(Ana=2, Cy=1)]},
        {"setup": {"stages": 2}},
    ],
)
def test_an_undated_file_that_differs_from_the_saved_one_is_a_second_copy(saves, change):
    take(saves, id="g")
    before = picture(saves, "g")
    report = take(saves, id="g", **change)
    assert "Both are kept, and count as one game" in told(report)
    assert picture(saves, "g") == before
    assert take(saves, id="g", **change).skipped == 1


def test_the_same_play_under_two_ids_is_two_games(saves):
    data = backup_of(game_json(id="a"), game_json(id="b"), game_json(id="a"))
    report = importing.import_file(saves, data)
    assert (report.ids, report.skipped) == (["a", "b"], 1)


def test_importing_a_deleted_game_says_where_it_is(saves):
    take(saves, id="g")
    saves.set_deleted("g", True)
    assert "among the deleted games" in told(take(saves, id="g"))


def test_a_game_edited_by_hand_wins_over_its_log(saves, open_saves):
    game = start(saves, stages=1)
    record(saves, game, stage(Ana=2, Ben=1))
    edited = json.loads(backup(saves))
    edited["games"][0]["events"][0]["hands"]["Ben"]["turtle"] = 5
    fresh = open_saves("fresh")
    assert "saved as written" in told(importing.import_file(fresh, as_bytes(edited)))
    assert fresh.open(game).state.winners == ("Ben",)
    assert len(people.everyone(fresh)) == 2


def test_times_are_stored_in_utc_and_missing_ones_are_filled_in(saves):
    def times(**changes):
        row = saves.open(take(saves, **changes).ids[0]).row
        return row.started_at, row.finished_at

    given, utc = "2026-03-02T00:30:00+02:00", "2026-03-01T22:30:00.000+00:00"
    assert times(started_at=given) == times(finished_at=given) == (utc, utc)
    assert times(started_at=given, finished_at=given, events=[]) == (utc, None)
    events = [
        {"type": "note", "text": "", "at": given},
        {**stage_json(Ana=1, Ben=0), "at": "2026-03-01T23:00:00Z"},
        {"type": "note", "text": "", "at": "2026-03-09T12:00:00Z"},
    ]
    assert times(events=events) == (utc, "2026-03-01T23:00:00.000+00:00")
    before = now()
    started, finished = times()
    assert before <= started == finished <= now()


GOOD = game_json(id="good")
PERSON = {"id": "a", "name": "Al"}
BAD_BACKUPS = {
    r"Game 2 of 2 \(id “bad”\): Event 0: .*Ana.*\(JR-2\)": backup_of(
        GOOD, game_json(id="bad", events=[stage_json(Ana=8, Ben=0)])
    ),
    r"Game 2 of 2 \(“Ana, Ben”\): Unknown game": backup_of(GOOD, game_json(game="chess")),
    "Game 2 of 2: A game may be 5 MB": backup_of(GOOD, game_json(notes="x" * text.GAME_BYTES)),
    "Game 2 of 2: This is not a game file": backup_of(GOOD, 7),
    "format 2": as_bytes({"format": 2, "games": {}}),
    '"games" should be a list': as_bytes({"format": 1, "games": {}}),
    "“games” is given twice": backup_of(GOOD)[:-1] + b', "games": []}',
    "Not valid JSON at line 1": backup_of(GOOD)[:-5],
    "stops before its end": backup_of(GOOD, "x" * text.GAME_BYTES)[:-5],
    "Not valid JSON at line 2": backup_of("x" * text.GAME_BYTES)[:-2] + b",\n]}",
    "nested too deeply": b'{"format": 1, "games": ' + b"[" * (text.GAME_BYTES + 1),
    "players: .* circle": as_bytes(
        {"format": 1, "games": [GOOD], "players": [{**PERSON, "merged_into": "a"}]}
    ),
    "rulings: Missing field": as_bytes({"format": 1, "games": [GOOD], "rulings": [{}]}),
}


@pytest.mark.parametrize("message", BAD_BACKUPS)
def test_a_bad_backup_changes_nothing_and_names_the_cause(saves, message):
    before = backup(saves)
    with pytest.raises(Problem, match=message):
        importing.import_file(saves, BAD_BACKUPS[message])
    assert backup(saves) == before


def test_a_fault_found_while_saving_takes_back_the_games_before_it(saves):
    start(saves, "Ana", "Cy")
    start(saves, "Ben", "Di")
    people.merge(saves, entry(saves, "Ben"), entry(saves, "Ana"))
    before = backup(saves)
    with pytest.raises(Problem, match=r"Game 2 of 2 .* merged into one, Ana"):
        importing.import_file(saves, backup_of(game_json(players=["X", "Y"], events=[]), GOOD))
    assert backup(saves) == before


def test_progress_counts_games(saves):
    calls = []
    data = backup_of(*(game_json(id=str(n)) for n in range(3)))
    importing.import_file(saves, data, lambda *call: calls.append(call))
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_samples_and_their_players_stay_out_of_a_backup(saves):
    start(saves, "Ana", "Cy")
    (sample,) = importing.import_file(saves, as_bytes(game_json()), sample=True).ids
    assert saves.open(sample).row.sample
    value = json.loads(backup(saves))
    assert [game["players"] for game in value["games"]] == [["Ana", "Cy"]]
    assert [player["name"] for player in value["players"]] == ["Ana", "Cy"]


def test_a_backup_is_of_one_moment_whichever_threads_pull_it(saves):
    importing.import_file(saves, backup_of(*(game_json(id=i, notes="x" * 70_000) for i in "abc")))
    expected, chunks, pulled = backup(saves), exporting.backup(saves, pytest.fail), []
    while True:
        with ThreadPoolExecutor(1) as pool:
            if (chunk := pool.submit(next, chunks, None).result()) is None:
                break
        pulled.append(chunk)
        record(saves, "c", Note("meanwhile"))
    assert len(pulled) > 3
    assert b"".join(pulled) == expected


def test_a_backup_near_its_limit_drops_logs_and_never_games(saves, open_saves, monkeypatch):
    importing.import_file(saves, backup_of(*(game_json(id=i) for i in "abc")))
    monkeypatch.setattr(text, "BACKUP_BYTES", len(backup(saves)) - 100)
    problems = []
    data = b"".join(exporting.backup(saves, problems.append))
    assert "undo history is left out" in str(problems[0])
    assert importing.import_file(open_saves("fresh"), data).added == 3
    monkeypatch.setattr(text, "BACKUP_BYTES", 500)
    with pytest.raises(Problem, match="do not fit"):
        backup(saves)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE actions SET body = '{' WHERE game = 2",
        "UPDATE actions SET body = CAST(x'ff' AS TEXT) WHERE game = 2",
        "UPDATE actions SET body = replace(body, '\"turtle\":2', '\"turtle\":9') WHERE game = 2",
        'UPDATE actions SET body = \'{"kind":"undo","at":"","target":5}\' WHERE game = 2',
        "UPDATE games SET kind = 'chess' WHERE key = 2",
        "UPDATE games SET setup = '[]' WHERE key = 2",
        "DELETE FROM seats WHERE game = 2 AND seat = 1",
    ],
)
def test_one_unreadable_game_stops_nothing_else(saves, open_saves, damage):
    importing.import_file(saves, backup_of(*(game_json(id=i) for i in "abc")))
    sql(saves, damage)
    with pytest.raises(Unreadable, match="“b”"):
        saves.open("b")
    assert saves.open("c").state.winners == ("Ana",)
    saves.refresh_summaries(everything=True)

    problems = []
    data = b"".join(exporting.backup(saves, problems.append))
    assert [type(problem) for problem in problems] == [Unreadable]
    assert importing.import_file(open_saves("fresh"), data).ids == ["a", "c"]


def test_a_backup_brings_back_a_game_that_has_become_unreadable(saves):
    take(saves, id="g")
    data = backup(saves)
    sql(saves, "UPDATE actions SET body = '{'")
    (copy,) = importing.import_file(saves, data).ids
    assert saves.open(copy).state.winners == ("Ana",)
    assert importing.import_file(saves, data).added == 0
    assert statistics.of(saves, "jungle-race").games == 1


def test_a_long_chain_of_merges_is_one_person_and_quick_to_follow(saves):
    chain = [{"id": f"p{n}", "name": f"P{n}", "merged_into": f"p{n + 1}"} for n in range(300)]
    everyone = [*chain, {"id": "p300", "name": "Last"}]
    importing.import_file(saves, as_bytes({"format": 1, "games": [], "players": everyone}))
    targets = {player.id: player.merged_into for player in people.everyone(saves)}
    assert (targets["p0"], targets["p290"]) == ("p300", "p291")


def test_summaries_are_rebuilt_from_the_events(saves):
    importing.import_file(saves, backup_of(game_json(id="a"), game_json(id="b")))
    right = standings(saves)
    sql(saves, "UPDATE standings SET score = 99")
    pulse = saves.pulse()
    saves.refresh_summaries()
    assert saves.pulse() == pulse

    sql(saves, "UPDATE games SET rules_version = 0 WHERE id = 'a'")
    saves.refresh_summaries()
    assert standings(saves)[:2] == right[:2]
    assert standings(saves)[2:] != right[2:]
    saves.refresh_summaries(everything=True)
    assert standings(saves) == right


def test_the_app_rebuilds_stale_summaries_as_it_starts(saves, monkeypatch):
    take(saves)
    right = standings(saves)
    sql(saves, "DELETE FROM standings")
    sql(saves, "UPDATE games SET rules_version = 0")
    monkeypatch.setenv("COMPANION_DATA", str(saves.database.folder))
    current.saves().database.close()
    assert standings(saves) == right != []
