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
from companion.table import current, people, rulings
from companion.table.saved import Unreadable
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


def take(table, **changes):
    return importing.import_file(table, as_bytes(game_json(**changes)))


@pytest.mark.parametrize("seed", range(4))
def test_a_backup_restores_everything_and_only_once(table, open_table, seed):
    rng = random.Random(seed)
    ids = [random_game(table, kind, rng, rng.randint(10, 50)) for kind in [*GAMES] * 3]
    ids += [start(table, "Ana", "Bob"), start(table, "Ana", "Robert"), *take(table).ids]
    people.rename(table, entry(table, "Ana"), "Anna")
    people.merge(table, entry(table, "Bob"), entry(table, "Robert"))
    table.annotate(ids[0], "Gran's", "two\nlines")
    table.set_deleted(ids[1], True)
    for words in ("Round down", "Youngest starts"):
        rulings.save(table, "joyride", words, clause=None, question="How?")
    rulings.set_removed(table, rulings.standing(table)[0].id, True)

    data, fresh = backup(table), open_table("fresh")
    report = importing.import_file(fresh, data)
    assert (report.added, report.skipped, report.notes) == (9, 0, [])
    assert [picture(fresh, game) for game in ids] == [picture(table, game) for game in ids]
    assert standings(fresh) == standings(table)
    assert fresh.unfinished(9) == table.unfinished(9)
    for query in (
        "SELECT * FROM players ORDER BY id",
        "SELECT * FROM former_names",
        "SELECT * FROM rulings ORDER BY id",
        "SELECT id, body FROM actions JOIN games ON key = game ORDER BY id, number",
    ):
        assert sql(fresh, query) == sql(table, query)

    for each in (table, fresh):
        before = backup(each)
        assert told(importing.import_file(each, data)) == "Added 0 games; 9 were already saved."
        assert take(each).added == 0
        assert backup(each) == before
    people.unmerge(fresh, entry(fresh, "Bob"))
    assert fresh.open(ids[6]).names == ("Anna", "Bob")


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_a_game_file_comes_back_byte_for_byte(table, open_table, kind, seed):
    game = random_game(table, kind, random.Random(100 + seed))
    data, fresh = exporting.game_bytes(table, game), open_table("fresh")
    assert game_file.read(data).replay.result() == table.open(game).replay.result()
    assert importing.import_file(fresh, data).ids == [game]
    assert exporting.game_bytes(fresh, game) == data
    assert importing.import_file(table, data).added == 0


def test_an_imported_game_is_undone_one_event_at_a_time(table):
    take(table, id="g", setup={}, events=[stage_json(Ana=2, Ben=1), stage_json(Ana=1, Ben=1)])
    assert undo(table, "g").state.totals == {"Ana": 6, "Ben": 3}
    assert redo(table, "g").state.totals == {"Ana": 9, "Ben": 6}


def test_a_game_with_no_id_is_known_by_its_content(table):
    assert told(take(table)) == "Added 1 game."
    respelt = take(table, players=[" ANA", "ben"], setup={"stages": 1, "house": {}})
    assert told(respelt) == "Added 0 games; 1 was already saved."
    assert take(table, events=[stage_json(Ana=2, Ben=2)]).added == 1
    assert take(table, started_at="2026-03-01T19:30:00Z").added == 1


def test_a_game_played_here_is_known_without_its_id_its_dates_or_its_new_name(table):
    game = start(table, stages=1)
    record(table, game, stage(Ana=2, Ben=1))
    exported = json.loads(exporting.game_bytes(table, game))
    people.rename(table, entry(table, "Ana"), "Anna")
    table.annotate(game, "Home", "")
    nameless = {field: value for field, value in exported.items() if field != "id"}
    for value in (exported, nameless, game_json(id=game)):
        assert importing.import_file(table, as_bytes(value)).added == 0
    assert sorted(player.name for player in people.everyone(table)) == ["Anna", "Ben"]


def test_a_rename_on_another_computer_makes_no_second_game_or_person(table, open_table):
    record(table, start(table), stage(Ana=2, Ben=1))
    other = open_table("other")
    importing.import_file(other, backup(table))
    people.rename(other, entry(other, "Ana"), "Anna")
    later = start(other, "Anna", "Cy")
    assert importing.import_file(table, backup(other)).ids == [later]
    assert table.open(later).names == ("Ana", "Cy")


def test_two_computers_share_people_by_name(table, open_table):
    other = open_table("other")
    start(table, "Ana", "Bob")
    game = start(other, "ana", "Bob")
    start(other, "Cy", "Robert")
    people.merge(other, entry(other, "Bob"), entry(other, "Robert"))
    importing.import_file(table, backup(other))
    assert table.open(game).names == ("Ana", "Robert")
    assert [player.merged_into for player in people.everyone(table)] == [None] * 4


@pytest.mark.parametrize(
    "change",
    [
        {"events": [stage_json(Ana=0, Ben=1)]},
        {"players": ["Ana", "Cy"], "events": [stage_json(Ana=2, Cy=1)]},
        {"setup": {"stages": 2}},
    ],
)
def test_an_undated_file_that_differs_from_the_saved_one_is_a_second_copy(table, change):
    take(table, id="g")
    before = picture(table, "g")
    report = take(table, id="g", **change)
    assert "Both are kept, and count as one game" in told(report)
    assert picture(table, "g") == before
    assert take(table, id="g", **change).skipped == 1


def test_the_same_play_under_two_ids_is_two_games(table):
    data = backup_of(game_json(id="a"), game_json(id="b"), game_json(id="a"))
    report = importing.import_file(table, data)
    assert (report.ids, report.skipped) == (["a", "b"], 1)


def test_importing_a_deleted_game_says_where_it_is(table):
    take(table, id="g")
    table.set_deleted("g", True)
    assert "among the deleted games" in told(take(table, id="g"))


def test_a_game_edited_by_hand_wins_over_its_log(table, open_table):
    game = start(table, stages=1)
    record(table, game, stage(Ana=2, Ben=1))
    edited = json.loads(backup(table))
    edited["games"][0]["events"][0]["hands"]["Ben"]["turtle"] = 5
    fresh = open_table("fresh")
    assert "saved as written" in told(importing.import_file(fresh, as_bytes(edited)))
    assert fresh.open(game).state.winners == ("Ben",)
    assert len(people.everyone(fresh)) == 2


def test_times_are_stored_in_utc_and_missing_ones_are_filled_in(table):
    def times(**changes):
        row = table.open(take(table, **changes).ids[0]).row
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
def test_a_bad_backup_changes_nothing_and_names_the_cause(table, message):
    before = backup(table)
    with pytest.raises(Problem, match=message):
        importing.import_file(table, BAD_BACKUPS[message])
    assert backup(table) == before


def test_a_fault_found_while_saving_takes_back_the_games_before_it(table):
    start(table, "Ana", "Cy")
    start(table, "Ben", "Di")
    people.merge(table, entry(table, "Ben"), entry(table, "Ana"))
    before = backup(table)
    with pytest.raises(Problem, match=r"Game 2 of 2 .* merged into one, Ana"):
        importing.import_file(table, backup_of(game_json(players=["X", "Y"], events=[]), GOOD))
    assert backup(table) == before


def test_progress_counts_games(table):
    calls = []
    data = backup_of(*(game_json(id=str(n)) for n in range(3)))
    importing.import_file(table, data, lambda *call: calls.append(call))
    assert calls == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_samples_and_their_players_stay_out_of_a_backup(table):
    start(table, "Ana", "Cy")
    (sample,) = importing.import_file(table, as_bytes(game_json()), sample=True).ids
    assert table.open(sample).row.sample
    value = json.loads(backup(table))
    assert [game["players"] for game in value["games"]] == [["Ana", "Cy"]]
    assert [player["name"] for player in value["players"]] == ["Ana", "Cy"]


def test_a_backup_is_of_one_moment_whichever_threads_pull_it(table):
    importing.import_file(table, backup_of(*(game_json(id=i, notes="x" * 70_000) for i in "abc")))
    expected, chunks, pulled = backup(table), exporting.backup(table, pytest.fail), []
    while True:
        with ThreadPoolExecutor(1) as pool:
            if (chunk := pool.submit(next, chunks, None).result()) is None:
                break
        pulled.append(chunk)
        record(table, "c", Note("meanwhile"))
    assert len(pulled) > 3
    assert b"".join(pulled) == expected


def test_a_backup_near_its_limit_drops_logs_and_never_games(table, open_table, monkeypatch):
    importing.import_file(table, backup_of(*(game_json(id=i) for i in "abc")))
    monkeypatch.setattr(text, "BACKUP_BYTES", len(backup(table)) - 100)
    problems = []
    data = b"".join(exporting.backup(table, problems.append))
    assert "undo history is left out" in str(problems[0])
    assert importing.import_file(open_table("fresh"), data).added == 3
    monkeypatch.setattr(text, "BACKUP_BYTES", 500)
    with pytest.raises(Problem, match="do not fit"):
        backup(table)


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
def test_one_unreadable_game_stops_nothing_else(table, open_table, damage):
    importing.import_file(table, backup_of(*(game_json(id=i) for i in "abc")))
    sql(table, damage)
    with pytest.raises(Unreadable, match="“b”"):
        table.open("b")
    assert table.open("c").state.winners == ("Ana",)
    table.refresh_summaries(everything=True)

    problems = []
    data = b"".join(exporting.backup(table, problems.append))
    assert [type(problem) for problem in problems] == [Unreadable]
    assert importing.import_file(open_table("fresh"), data).ids == ["a", "c"]


def test_a_backup_brings_back_a_game_that_has_become_unreadable(table):
    take(table, id="g")
    data = backup(table)
    sql(table, "UPDATE actions SET body = '{'")
    (copy,) = importing.import_file(table, data).ids
    assert table.open(copy).state.winners == ("Ana",)
    assert importing.import_file(table, data).added == 0
    assert statistics.of(table, "jungle-race").games == 1


def test_a_long_chain_of_merges_is_one_person_and_quick_to_follow(table):
    chain = [{"id": f"p{n}", "name": f"P{n}", "merged_into": f"p{n + 1}"} for n in range(300)]
    everyone = [*chain, {"id": "p300", "name": "Last"}]
    importing.import_file(table, as_bytes({"format": 1, "games": [], "players": everyone}))
    targets = {player.id: player.merged_into for player in people.everyone(table)}
    assert (targets["p0"], targets["p290"]) == ("p300", "p291")


def test_summaries_are_rebuilt_from_the_events(table):
    importing.import_file(table, backup_of(game_json(id="a"), game_json(id="b")))
    right = standings(table)
    sql(table, "UPDATE standings SET score = 99")
    pulse = table.pulse()
    table.refresh_summaries()
    assert table.pulse() == pulse

    sql(table, "UPDATE games SET rules_version = 0 WHERE id = 'a'")
    table.refresh_summaries()
    assert standings(table)[:2] == right[:2]
    assert standings(table)[2:] != right[2:]
    table.refresh_summaries(everything=True)
    assert standings(table) == right


def test_the_app_rebuilds_stale_summaries_as_it_starts(table, monkeypatch):
    take(table)
    right = standings(table)
    sql(table, "DELETE FROM standings")
    sql(table, "UPDATE games SET rules_version = 0")
    monkeypatch.setenv("COMPANION_DATA", str(table.database.folder))
    current.table().database.close()
    assert standings(table) == right != []
