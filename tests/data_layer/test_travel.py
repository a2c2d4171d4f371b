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
from companion.saves import copies, people
from companion.saves import saves as saves_module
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


def whole(saves, _game):
    return backup(saves)


either_kind = pytest.mark.parametrize("export", [whole, game_bytes])


@pytest.fixture
def laptop(open_saves):
    return open_saves("laptop")


@pytest.fixture(params=[whole, game_bytes])
def game(request, saves, laptop):
    """Two stages, of which Ana has won the first. It has reached the laptop in either way."""
    record(saves, game := start(saves, stages=2), stage(Ana=2, Ben=1))
    import_file(laptop, request.param(saves, game))
    return game


def send(source, target):
    return import_file(target, backup(source))


def correct(saves, game, **turtles):
    return saves.correct(viewer(saves, game), 0, stage(**turtles))


def totals(saves, game):
    return saves.open(game).state.totals


def listed(saves):
    return listing.page(saves, listing.Filters(), ZoneInfo("UTC")).games


def contents(saves):
    """What two devices must agree on. A second copy has an id of its own on each."""
    shown = []
    for file in json.loads(backup(saves))["games"]:
        row = saves.open(file["id"]).row
        events = [{key: item for key, item in e.items() if key != "at"} for e in file["events"]]
        facts = [file.get(key) for key in ("started_at", "players", "setup", "location", "notes")]
        shown.append(
            json.dumps([row.shared_id, row.marked, row.spare, facts, events], sort_keys=True)
        )
    return sorted(shown)


@pytest.mark.parametrize("dated", [{}, {"started_at": MARCH}])
def test_a_file_with_no_id_that_both_devices_imported_is_one_game(saves, laptop, dated):
    for device in (saves, laptop):
        import_file(device, as_bytes(game_json(**dated)))
    send(saves, laptop)
    send(laptop, saves)
    assert len(listed(saves)) == len(listed(laptop)) == 1


@either_kind
def test_a_game_played_on_elsewhere_is_brought_up_to_date_in_one_step(saves, laptop, game, export):
    before = picture(saves, game)
    record(laptop, game, Note("later"))
    record(laptop, game, stage(Ana=0, Ben=5))
    report = import_file(saves, export(laptop, game))
    assert (report.added, report.updated, report.to_choose) == (0, 1, [])
    assert saves.open(game).to_json() == laptop.open(game).to_json()
    assert [line.wins for line in statistics.of(saves, "jungle-race").lines] == [1, 0]
    assert import_file(saves, export(laptop, game)).updated == 0

    undo_update(saves, report.updates[0])
    assert saves.open(game).to_json() == before["file"]
    assert statistics.of(saves, "jungle-race").games == 0
    assert "Redo" in told(import_file(saves, export(laptop, game)))
    assert redo(saves, game).to_json() == laptop.open(game).to_json()
    record(saves, game, Note("since"))
    with pytest.raises(Stale):
        undo_update(saves, report.updates[0])


CORRECTIONS = {
    "entry": lambda saves, game: correct(saves, game, Ana=2, Ben=7),
    "undo": undo,
    "date": lambda saves, game: saves.change_date(viewer(saves, game), MARCH),
    "player": lambda saves, game: saves.change_player(viewer(saves, game), "Ben", "Cy"),
    "swap": lambda saves, game: saves.change_player(viewer(saves, game), "Ben", "Ana"),
    "line-up": lambda saves, game: saves.change_line_up(viewer(saves, game), ["Cy", "Ana", "Ben"]),
    "set-up": lambda saves, game: saves.change_setup(viewer(saves, game), jungle.Setup(stages=1)),
    "notes": lambda saves, game: saves.annotate(game, "Gran's", "Close one"),
}


@pytest.mark.parametrize("kind", CORRECTIONS)
def test_every_correction_travels_and_no_older_copy_takes_it_back(saves, laptop, game, kind):
    older = backup(saves), game_bytes(saves, game)
    CORRECTIONS[kind](laptop, game)
    assert send(laptop, saves).added == 0
    assert saves.open(game).to_json() == laptop.open(game).to_json()
    for device in (saves, laptop):
        before = json.loads(backup(device))
        for data in older:
            report = import_file(device, data)
            assert (report.skipped, report.notes, json.loads(backup(device))) == (1, [], before)


@either_kind
def test_a_changed_date_does_not_part_a_game(saves, laptop, game, export):
    laptop.change_date(viewer(laptop, game), MARCH)
    record(laptop, game, stage(Ana=0, Ben=5))
    (update,) = import_file(saves, export(laptop, game), where=ZoneInfo("Europe/Rome")).updates
    assert saves.open(game).row.started_at == MARCH
    assert str(update.words).startswith("Jungle Race on Mon 2 Mar 2026, with Ana and Ben.")


@either_kind
def test_a_renamed_player_does_not_part_a_game(saves, laptop, game, export):
    people.rename(saves, entry(saves, "Ana"), "Anna")
    for _ in range(2):
        record(laptop, game, Note("on the laptop"))
        assert import_file(saves, export(laptop, game)).updated == 1
        record(saves, game, Note("on the tablet"))
        assert send(saves, laptop).updated == 1
    assert (saves.open(game).names, laptop.open(game).names) == (("Anna", "Ben"), ("Ana", "Ben"))


def test_a_second_copy_of_a_redated_game_is_known_where_it_came_from(saves, laptop, game):
    saves.change_date(viewer(saves, game), MARCH)
    correct(laptop, game, Ana=2, Ben=7)
    (second,) = import_file(saves, game_bytes(laptop, game)).ids
    assert import_file(laptop, game_bytes(saves, second)).updated == 1


def test_a_clock_that_is_behind_loses_no_undo(saves, laptop, game, monkeypatch):
    monkeypatch.setattr(saves_module, "now", lambda: "2001-01-01T00:00:00.000+00:00")
    undo(laptop, game)
    assert (send(saves, laptop).updated, send(laptop, saves).updated) == (0, 1)
    assert saves.open(game).log.events == ()


def test_a_half_counted_stage_comes_along(saves, laptop, game):
    laptop.put_draft(viewer(laptop, game), "2:hand:0", {"turtle": 2})
    send(laptop, saves)
    assert saves.open(game).drafts == laptop.open(game).drafts != {}
    record(laptop, game, stage(Ana=2, Ben=0), consume=["2:hand:0"])
    send(laptop, saves)
    assert saves.open(game).drafts == {}
    assert undo(saves, game).drafts == {"2:hand:0": '{"turtle":2}'}


def test_a_hand_counted_here_outlasts_a_correction_made_elsewhere(saves, laptop, game):
    saves.put_draft(viewer(saves, game), "2:hand:0", {"turtle": 2})
    correct(laptop, game, Ana=2, Ben=7)
    assert send(laptop, saves).updated == 1
    assert saves.open(game).drafts == {"2:hand:0": '{"turtle":2}'}


@pytest.fixture
def apart(saves, laptop, game):
    """Ana has won it on the tablet, and Ben on the laptop."""
    record(saves, game, stage(Ana=5, Ben=0))
    record(laptop, game, stage(Ana=0, Ben=5))
    return game


@either_kind
def test_copies_that_have_both_changed_are_kept_and_count_once(saves, laptop, apart, export):
    report = import_file(saves, export(laptop, apart))
    assert (report.added, report.updated, len(report.to_choose)) == (0, 0, 1)
    assert "with Ana and Ben" in told(report)
    assert apart not in told(report)
    assert [each.row.marked for each in listed(saves)] == [True, True]
    assert {copy.state.winners for copy in copies.of(saves, apart)} == {("Ana",), ("Ben",)}

    figures = statistics.of(saves, "jungle-race")
    assert (figures.games, [line.wins for line in figures.lines]) == (1, [1, 0])
    assert listing.counts(saves).real == 1
    assert [person.games for person in roster.people(saves)] == [1, 1]
    assert statistics.profile(saves, entry(saves, "Ben")).plays == 1
    assert companion.results(saves.folder)["game_id"].tolist() == [apart, apart]

    for copy in copies.of(saves, apart):
        import_file(laptop, export(saves, copy.row.id))
    assert import_file(saves, export(laptop, apart)).skipped
    assert contents(saves) == contents(laptop)


def test_an_undo_on_one_device_and_more_play_on_the_other_are_both_kept(saves, laptop, game):
    undo(saves, game)
    record(laptop, game, stage(Ana=0, Ben=5))
    assert len(send(laptop, saves).to_choose) == 1


def test_a_corrected_game_file_is_a_second_copy(saves, laptop, game):
    correct(laptop, game, Ana=2, Ben=7)
    assert len(import_file(saves, game_bytes(laptop, game)).to_choose) == 1
    assert totals(saves, game) == {"Ana": 6, "Ben": 3}


@pytest.mark.parametrize("winner", ["Ana", "Ben"])
@pytest.mark.parametrize("laptop_has_both", [True, False])
def test_a_choice_travels_and_loses_nothing(saves, laptop, apart, winner, laptop_has_both):
    send(laptop, saves)
    unchosen = backup(saves)
    if laptop_has_both:
        send(saves, laptop)
    (wanted,) = (copy for copy in copies.of(saves, apart) if copy.state.winners == (winner,))
    assert copies.choose(saves, wanted.row.id, wanted.row.revision) == apart
    send(saves, laptop)
    for device in (saves, laptop):
        import_file(device, unchosen)
        (only,) = listed(device)
        assert (only.row.id, only.row.marked, only.winners) == (apart, False, (winner,))
        assert len({copy.state.winners for copy in copies.of(device, apart)}) == 2
        assert listing.counts(device).deleted == 0

    other = copies.of(laptop, apart)[1]
    copies.choose(laptop, other.row.id)
    send(laptop, saves)
    assert [each.winners for each in listed(saves)] == [other.state.winners]
    with pytest.raises(Stale):
        copies.choose(laptop, other.row.id, other.row.revision)


def test_a_choice_holds_on_a_device_that_has_played_on_from_the_chosen_copy(saves, laptop, apart):
    (second,) = send(laptop, saves).ids
    copies.choose(saves, second)
    record(laptop, apart, Note("later"))
    send(saves, laptop)
    assert [(each.row.marked, each.winners) for each in listed(laptop)] == [(False, ("Ben",))]


def test_a_game_with_two_copies_is_reported_as_one_already_saved(saves, laptop, game):
    correct(saves, game, Ana=3, Ben=1)
    correct(laptop, game, Ana=1, Ben=3)
    send(laptop, saves)
    both = backup(saves)
    assert import_file(saves, both).skipped == 1
    copies.choose(saves, game)
    assert str(import_file(saves, both).summary) == "Added 0 games; 1 was already saved."


def test_copies_share_their_place_and_notes(saves, laptop, apart):
    saves.annotate(apart, "Home", "")
    laptop.annotate(apart, "", "Ben's first win")
    send(laptop, saves)
    kept = {(copy.row.location, copy.row.notes) for copy in copies.of(saves, apart)}
    assert kept == {("Home", "Ben's first win")}


def test_deleting_one_copy_leaves_the_other_and_deletes_nothing_elsewhere(saves, laptop, apart):
    send(laptop, saves)
    send(saves, laptop)
    counting, other = copies.of(saves, apart)
    saves.set_deleted(counting.row.id, True)
    assert [(each.row.id, each.row.marked) for each in listed(saves)] == [(other.row.id, False)]
    assert statistics.of(saves, "jungle-race").games == 1
    send(saves, laptop)
    assert len(listed(laptop)) == 2
    people.bring_back(saves, counting.row.id)
    assert contents(saves) == contents(laptop)


@pytest.mark.parametrize(
    "other",
    [
        {"started_at": "2026-04-01T19:00:00Z", "events": [stage_json(Ana=0, Ben=1)]},
        {"players": ["Cy", "Di"], "events": [stage_json(Cy=2, Di=1)]},
        {"game": "joyride", "setup": {}, "events": [{"type": "finish", "winner": "Ana"}]},
    ],
)
def test_games_that_share_only_an_id_stay_two_and_both_travel(saves, laptop, other):
    import_file(saves, as_bytes(game_json(id="g", started_at=MARCH)))
    import_file(laptop, as_bytes(game_json(**{"id": "g", "started_at": MARCH, **other})))
    (here,) = send(laptop, saves).ids
    record(saves, here, Note("later"))
    assert import_file(laptop, game_bytes(saves, here)).updated == 1
    assert (send(saves, laptop).added, send(laptop, saves).added) == (1, 0)
    for device in (saves, laptop):
        assert [each.row.marked for each in listed(device)] == [False, False]
        assert len(companion.results(device.folder)) == 4


def test_a_rematch_begun_on_each_device_is_two_games(saves, laptop, game):
    for device in (saves, laptop):
        device.start(GAMES["jungle-race"], ["Ana", "Ben"], jungle.Setup(), after=game)
    assert send(laptop, saves).added == 1


def change_something(saves, rng):
    row = rng.choice(listed(saves)).row
    luck, at = rng.random(), viewer(saves, row.id)
    with suppress(Problem):
        if luck < 0.08:
            saves.change_date(at, f"2026-03-{rng.randint(10, 28)}T19:00:00Z")
        elif luck < 0.16:
            saves.change_player(at, saves.open(row.id).starters[0], rng.choice(["Cy", "Di"]))
        elif luck < 0.24:
            saves.annotate(row.id, rng.choice(["", "Home", "Club"]), rng.choice(["", "A", "B"]))
        else:
            play_on(saves, row.id, rng, rng.randint(1, 5))


@pytest.mark.parametrize("seed", range(6))
def test_taking_turns_never_makes_a_second_copy(saves, laptop, seed):
    rng, here, there = random.Random(seed), saves, laptop
    for kind in GAMES:
        random_game(saves, kind, rng, 5)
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
def test_going_back_and_forth_ends_with_the_same_games(saves, laptop, open_saves, seed):
    rng, devices = random.Random(seed), [saves, laptop]
    for device, kind in zip(devices, GAMES, strict=True):
        random_game(device, kind, rng, 5)
    sent = [backup(saves)]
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

    send(saves, laptop)
    send(laptop, saves)
    settled = contents(saves)
    assert contents(laptop) == settled
    assert sum(not each.row.spare for each in listed(saves)) == 2
    for source, target in ((saves, laptop), (laptop, saves), (saves, open_saves("fresh"))):
        assert send(source, target).updated == 0
        assert contents(target) == settled
