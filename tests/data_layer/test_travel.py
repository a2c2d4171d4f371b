"""Games that go from one device to another, and back."""

import json
import random
from contextlib import suppress
from zoneinfo import ZoneInfo

import pytest

import companion
from companion.core.errors import Problem, Stale
from companion.core.events import Note
from companion.games.jungle_race import events as jungle
from companion.games.registry import GAMES
from companion.history import listing, roster, statistics
from companion.table import copies, people
from companion.table import table as tables
from companion.transfer.exporting import game_bytes
from companion.transfer.importing import import_file, undo_update

from .support import (
    as_bytes,
    backup,
    entry,
    game_json,
    picture,
    play_on,
    random_game,
    record,
    redo,
    stage,
    stage_json,
    start,
    told,
    undo,
    viewer,
)

MARCH = "2026-03-01T23:30:00.000+00:00"


def whole(table, _game):
    return backup(table)


either_kind = pytest.mark.parametrize("export", [whole, game_bytes])


@pytest.fixture
def laptop(open_table):
    return open_table("laptop")


@pytest.fixture(params=[whole, game_bytes])
def game(request, table, laptop):
    """Two stages, of which Ana has won the first. It has reached the laptop in either way."""
    record(table, game := start(table, stages=2), stage(Ana=2, Ben=1))
    import_file(laptop, request.param(table, game))
    return game


def send(source, target):
    return import_file(target, backup(source))


def correct(table, game, **turtles):
    return table.correct(viewer(table, game), 0, stage(**turtles))


def totals(table, game):
    return table.open(game).state.totals


def listed(table):
    return listing.page(table, listing.Filters(), ZoneInfo("UTC")).games


def contents(table):
    """What two devices must agree on. A second copy has an id of its own on each."""
    shown = []
    for file in json.loads(backup(table))["games"]:
        row = table.open(file["id"]).row
        events = [{key: item for key, item in e.items() if key != "at"} for e in file["events"]]
        facts = [file.get(key) for key in ("started_at", "players", "setup", "location", "notes")]
        shown.append(
            json.dumps([row.shared_id, row.marked, row.spare, facts, events], sort_keys=True)
        )
    return sorted(shown)


@either_kind
def test_a_game_played_on_elsewhere_is_brought_up_to_date_in_one_step(table, laptop, game, export):
    before = picture(table, game)
    record(laptop, game, Note("later"))
    record(laptop, game, stage(Ana=0, Ben=5))
    report = import_file(table, export(laptop, game))
    assert (report.added, report.updated, report.to_choose) == (0, 1, [])
    assert table.open(game).to_json() == laptop.open(game).to_json()
    assert [line.wins for line in statistics.of(table, "jungle-race").lines] == [1, 0]
    assert import_file(table, export(laptop, game)).updated == 0

    undo_update(table, report.updates[0])
    assert table.open(game).to_json() == before["file"]
    assert statistics.of(table, "jungle-race").games == 0
    assert "Redo" in told(import_file(table, export(laptop, game)))
    assert redo(table, game).to_json() == laptop.open(game).to_json()
    record(table, game, Note("since"))
    with pytest.raises(Stale):
        undo_update(table, report.updates[0])


CORRECTIONS = {
    "entry": lambda table, game: correct(table, game, Ana=2, Ben=7),
    "undo": undo,
    "date": lambda table, game: table.change_date(viewer(table, game), MARCH),
    "player": lambda table, game: table.change_player(viewer(table, game), "Ben", "Cy"),
    "swap": lambda table, game: table.change_player(viewer(table, game), "Ben", "Ana"),
    "line-up": lambda table, game: table.change_line_up(viewer(table, game), ["Cy", "Ana", "Ben"]),
    "set-up": lambda table, game: table.change_setup(viewer(table, game), jungle.Setup(stages=1)),
    "notes": lambda table, game: table.annotate(game, "Gran's", "Close one"),
}


@pytest.mark.parametrize("kind", CORRECTIONS)
def test_every_correction_travels_and_no_older_copy_takes_it_back(table, laptop, game, kind):
    older = backup(table), game_bytes(table, game)
    CORRECTIONS[kind](laptop, game)
    assert send(laptop, table).added == 0
    assert table.open(game).to_json() == laptop.open(game).to_json()
    for device in (table, laptop):
        before = json.loads(backup(device))
        for data in older:
            report = import_file(device, data)
            assert (report.skipped, report.notes, json.loads(backup(device))) == (1, [], before)


@either_kind
def test_a_changed_date_does_not_part_a_game(table, laptop, game, export):
    laptop.change_date(viewer(laptop, game), MARCH)
    record(laptop, game, stage(Ana=0, Ben=5))
    (update,) = import_file(table, export(laptop, game), where=ZoneInfo("Europe/Rome")).updates
    assert table.open(game).row.started_at == MARCH
    assert str(update.words).startswith("Jungle Race on Mon 2 Mar 2026, with Ana and Ben.")


@either_kind
def test_a_renamed_player_does_not_part_a_game(table, laptop, game, export):
    people.rename(table, entry(table, "Ana"), "Anna")
    for _ in range(2):
        record(laptop, game, Note("on the laptop"))
        assert import_file(table, export(laptop, game)).updated == 1
        record(table, game, Note("on the tablet"))
        assert send(table, laptop).updated == 1
    assert (table.open(game).names, laptop.open(game).names) == (("Anna", "Ben"), ("Ana", "Ben"))


def test_a_second_copy_of_a_redated_game_is_known_where_it_came_from(table, laptop, game):
    table.change_date(viewer(table, game), MARCH)
    correct(laptop, game, Ana=2, Ben=7)
    (second,) = import_file(table, game_bytes(laptop, game)).ids
    assert import_file(laptop, game_bytes(table, second)).updated == 1


def test_a_clock_that_is_behind_loses_no_undo(table, laptop, game, monkeypatch):
    monkeypatch.setattr(tables, "now", lambda: "2001-01-01T00:00:00.000+00:00")
    undo(laptop, game)
    assert (send(table, laptop).updated, send(laptop, table).updated) == (0, 1)
    assert table.open(game).log.events == ()


def test_a_half_counted_stage_comes_along(table, laptop, game):
    laptop.put_draft(viewer(laptop, game), "2:hand:0", {"turtle": 2})
    send(laptop, table)
    assert table.open(game).drafts == laptop.open(game).drafts != {}
    record(laptop, game, stage(Ana=2, Ben=0), consume=["2:hand:0"])
    send(laptop, table)
    assert table.open(game).drafts == {}
    assert undo(table, game).drafts == {"2:hand:0": '{"turtle":2}'}


def test_a_hand_counted_here_outlasts_a_correction_made_elsewhere(table, laptop, game):
    table.put_draft(viewer(table, game), "2:hand:0", {"turtle": 2})
    correct(laptop, game, Ana=2, Ben=7)
    assert send(laptop, table).updated == 1
    assert table.open(game).drafts == {"2:hand:0": '{"turtle":2}'}


@pytest.fixture
def apart(table, laptop, game):
    """Ana has won it on the tablet, and Ben on the laptop."""
    record(table, game, stage(Ana=5, Ben=0))
    record(laptop, game, stage(Ana=0, Ben=5))
    return game


@either_kind
def test_copies_that_have_both_changed_are_kept_and_count_once(table, laptop, apart, export):
    report = import_file(table, export(laptop, apart))
    assert (report.added, report.updated, len(report.to_choose)) == (0, 0, 1)
    assert "with Ana and Ben" in told(report)
    assert apart not in told(report)
    assert [each.row.marked for each in listed(table)] == [True, True]
    assert {copy.state.winners for copy in copies.of(table, apart)} == {("Ana",), ("Ben",)}

    figures = statistics.of(table, "jungle-race")
    assert (figures.games, [line.wins for line in figures.lines]) == (1, [1, 0])
    assert listing.counts(table).real == 1
    assert [person.games for person in roster.people(table)] == [1, 1]
    assert statistics.profile(table, entry(table, "Ben")).plays == 1
    assert companion.results(table.folder)["game_id"].tolist() == [apart, apart]

    for copy in copies.of(table, apart):
        import_file(laptop, export(table, copy.row.id))
    assert import_file(table, export(laptop, apart)).skipped
    assert contents(table) == contents(laptop)


def test_an_undo_on_one_device_and_more_play_on_the_other_are_both_kept(table, laptop, game):
    undo(table, game)
    record(laptop, game, stage(Ana=0, Ben=5))
    assert len(send(laptop, table).to_choose) == 1


def test_a_corrected_game_file_is_a_second_copy(table, laptop, game):
    correct(laptop, game, Ana=2, Ben=7)
    assert len(import_file(table, game_bytes(laptop, game)).to_choose) == 1
    assert totals(table, game) == {"Ana": 6, "Ben": 3}


@pytest.mark.parametrize("winner", ["Ana", "Ben"])
@pytest.mark.parametrize("laptop_has_both", [True, False])
def test_a_choice_travels_and_loses_nothing(table, laptop, apart, winner, laptop_has_both):
    send(laptop, table)
    unchosen = backup(table)
    if laptop_has_both:
        send(table, laptop)
    (wanted,) = (copy for copy in copies.of(table, apart) if copy.state.winners == (winner,))
    assert copies.choose(table, wanted.row.id, wanted.row.revision) == apart
    send(table, laptop)
    for device in (table, laptop):
        import_file(device, unchosen)
        (only,) = listed(device)
        assert (only.row.id, only.row.marked, only.winners) == (apart, False, (winner,))
        assert len({copy.state.winners for copy in copies.of(device, apart)}) == 2
        assert listing.counts(device).deleted == 0

    other = copies.of(laptop, apart)[1]
    copies.choose(laptop, other.row.id)
    send(laptop, table)
    assert [each.winners for each in listed(table)] == [other.state.winners]
    with pytest.raises(Stale):
        copies.choose(laptop, other.row.id, other.row.revision)


def test_a_choice_holds_on_a_device_that_has_played_on_from_the_chosen_copy(table, laptop, apart):
    (second,) = send(laptop, table).ids
    copies.choose(table, second)
    record(laptop, apart, Note("later"))
    send(table, laptop)
    assert [(each.row.marked, each.winners) for each in listed(laptop)] == [(False, ("Ben",))]


def test_a_game_with_two_copies_is_reported_as_one_already_saved(table, laptop, game):
    correct(table, game, Ana=3, Ben=1)
    correct(laptop, game, Ana=1, Ben=3)
    send(laptop, table)
    both = backup(table)
    assert import_file(table, both).skipped == 1
    copies.choose(table, game)
    assert str(import_file(table, both).summary) == "Added 0 games; 1 was already saved."


def test_copies_share_their_place_and_notes(table, laptop, apart):
    table.annotate(apart, "Home", "")
    laptop.annotate(apart, "", "Ben's first win")
    send(laptop, table)
    kept = {(copy.row.location, copy.row.notes) for copy in copies.of(table, apart)}
    assert kept == {("Home", "Ben's first win")}


def test_deleting_one_copy_leaves_the_other_and_deletes_nothing_elsewhere(table, laptop, apart):
    send(laptop, table)
    send(table, laptop)
    counting, other = copies.of(table, apart)
    table.set_deleted(counting.row.id, True)
    assert [(each.row.id, each.row.marked) for each in listed(table)] == [(other.row.id, False)]
    assert statistics.of(table, "jungle-race").games == 1
    send(table, laptop)
    assert len(listed(laptop)) == 2
    people.bring_back(table, counting.row.id)
    assert contents(table) == contents(laptop)


@pytest.mark.parametrize(
    "other",
    [
        {"started_at": "2026-04-01T19:00:00Z", "events": [stage_json(Ana=0, Ben=1)]},
        {"players": ["Cy", "Di"], "events": [stage_json(Cy=2, Di=1)]},
        {"game": "joyride", "setup": {}, "events": [{"type": "finish", "winner": "Ana"}]},
    ],
)
def test_games_that_share_only_an_id_stay_two_and_both_travel(table, laptop, other):
    import_file(table, as_bytes(game_json(id="g", started_at=MARCH)))
    import_file(laptop, as_bytes(game_json(**{"id": "g", "started_at": MARCH, **other})))
    (here,) = send(laptop, table).ids
    record(table, here, Note("later"))
    assert import_file(laptop, game_bytes(table, here)).updated == 1
    assert (send(table, laptop).added, send(laptop, table).added) == (1, 0)
    for device in (table, laptop):
        assert [each.row.marked for each in listed(device)] == [False, False]
        assert len(companion.results(device.folder)) == 4


def test_a_rematch_begun_on_each_device_is_two_games(table, laptop, game):
    for device in (table, laptop):
        device.start(GAMES["jungle-race"], ["Ana", "Ben"], jungle.Setup(), after=game)
    assert send(laptop, table).added == 1


def change_something(table, rng):
    row = rng.choice(listed(table)).row
    luck, at = rng.random(), viewer(table, row.id)
    with suppress(Problem):
        if luck < 0.08:
            table.change_date(at, f"2026-03-{rng.randint(10, 28)}T19:00:00Z")
        elif luck < 0.16:
            table.change_player(at, table.open(row.id).starters[0], rng.choice(["Cy", "Di"]))
        elif luck < 0.24:
            table.annotate(row.id, rng.choice(["", "Home", "Club"]), rng.choice(["", "A", "B"]))
        else:
            play_on(table, row.id, rng, rng.randint(1, 5))


@pytest.mark.parametrize("seed", range(6))
def test_taking_turns_never_makes_a_second_copy(table, laptop, seed):
    rng, here, there = random.Random(seed), table, laptop
    for kind in GAMES:
        random_game(table, kind, rng, 5)
    sent = []
    for _ in range(10):
        change_something(here, rng)
        change_something(here, rng)
        wanted = contents(here)
        sent.append(backup(here))
        for data in (sent[-1], rng.choice(sent)):
            import_file(there, data)
        assert contents(there) == wanted
        assert len(wanted) == 2
        here, there = rng.sample([here, there], 2)


@pytest.mark.parametrize("seed", range(10))
def test_going_back_and_forth_ends_with_the_same_games(table, laptop, open_table, seed):
    rng, devices = random.Random(seed), [table, laptop]
    for device, kind in zip(devices, GAMES, strict=True):
        random_game(device, kind, rng, 5)
    sent = [backup(table)]
    for _ in range(30):
        (here, there), luck = rng.sample(devices, 2), rng.random()
        if luck < 0.5:
            change_something(here, rng)
        elif luck < 0.9:
            one = rng.choice(listed(here)).row.id
            sent.append(rng.choice([whole, whole, game_bytes])(here, one))
            before = {each.row.shared_id for each in listed(there)}
            import_file(there, rng.choice([sent[-1], sent[-1], rng.choice(sent)]))
            assert before <= {each.row.shared_id for each in listed(there)}
        elif found := copies.of(here, rng.choice(listed(here)).row.id):
            copies.choose(here, rng.choice(found).row.id)

    send(table, laptop)
    send(laptop, table)
    settled = contents(table)
    assert contents(laptop) == settled
    assert sum(not each.row.spare for each in listed(table)) == 2
    for source, target in ((table, laptop), (laptop, table), (table, open_table("fresh"))):
        assert send(source, target).updated == 0
        assert contents(target) == settled
