"""Recording, undoing and correcting, from several screens and across restarts."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.core.errors import Problem, Refusal, Stale
from companion.core.events import Note
from companion.core.text import Text
from companion.formats import game_file, text
from companion.games.joyride import events as joyride
from companion.games.jungle_race import events as e
from companion.games.registry import GAMES
from companion.table import people, rulings
from companion.table.saved import NoSuchGame
from companion.transfer import exporting, importing

from .support import (
    TRACK,
    as_bytes,
    entry,
    game_json,
    picture,
    random_game,
    record,
    redo,
    sql,
    stage,
    standings,
    start,
    undo,
    viewer,
)


def test_undo_and_redo_cross_the_end_of_the_game_and_a_restart(table, open_table):
    game = start(table, stages=2)
    record(table, game, stage(Ana=2, Ben=1))
    assert record(table, game, stage(Ana=0, Ben=3)).state.winners == ("Ben",)
    assert (table.unfinished(9), len(standings(table))) == ([], 2)

    undone = undo(open_table(), game)
    assert undone.state.totals == {"Ana": 6, "Ben": 3}
    assert (str(undone.undoes)[-7:], str(undone.redoes)[-7:]) == ("stage 1", "stage 2")
    assert (table.unfinished(9), standings(table)) == ([game], [])

    assert redo(open_table(), game).state.totals == {"Ana": 6, "Ben": 12}
    assert table.open(game).row.finished_at is not None
    assert sql(table, "SELECT count(*) FROM actions") == [(4,)]


def test_several_events_in_one_tap_are_one_undo(table):
    game = start(table)
    saved = record(table, game, e.SetTrack(TRACK), e.Play("Ana", "rabbit"))
    assert str(saved.undoes) == "Rabbit by Ana"
    assert undo(table, game).replay.events == ()


def test_a_new_entry_ends_the_chance_to_redo(table):
    game = start(table)
    record(table, game, stage(Ana=2, Ben=1))
    undo(table, game)
    assert record(table, game, Note("tea")).redoes is None
    with pytest.raises(Stale):
        table.redo(viewer(table, game), 1)


def test_a_correction_changes_the_winner_and_can_be_undone(table, open_table):
    game = start(table, stages=2)
    record(table, game, stage(Ana=2, Ben=1))
    finished_at = record(table, game, stage(Ana=1, Ben=1)).row.finished_at
    corrected = table.correct(viewer(table, game), 0, stage(Ana=2, Ben=5))
    assert (corrected.state.winners, corrected.row.finished_at) == (("Ben",), finished_at)
    assert str(corrected.undoes).startswith("the correction of")
    assert sql(table, "SELECT seat FROM standings WHERE won") == [(1,)]
    assert undo(open_table(), game).state.winners == ("Ana",)
    assert sql(table, "SELECT seat FROM standings WHERE won") == [(0,)]


def test_a_correction_that_breaks_a_later_entry_is_refused_with_the_reason(table):
    game = start(table)
    record(table, game, stage(Ana=2, Ben=1))
    record(table, game, e.AdjustMedals("Ana", -5))
    before = picture(table, game)
    with pytest.raises(Refusal, match="later entry, the -5 for Ana") as caught:
        table.correct(viewer(table, game), 0, stage(Ana=1, Ben=1))
    assert caught.value.rule == "JR-18"
    assert picture(table, game) == before


def test_a_change_of_house_rule_can_be_undone(table, open_table):
    game = start(table, stages=2)
    record(table, game, stage(Ana=2, Ben=1), stage(Ana=1, Ben=2))
    setup = e.Setup(stages=2, house=e.House(ties="last_stage"))
    assert table.change_setup(viewer(table, game), setup).state.winners == ("Ben",)
    assert undo(open_table(), game).state.winners == ("Ana", "Ben")


def test_of_two_screens_only_the_first_write_lands(table, open_table):
    game = start(table)
    tablet, phone = viewer(table, game), viewer(table, game, "phone")
    table.record(tablet, stage(Ana=2, Ben=1))
    for write in (
        lambda other: other.record(phone, stage(Ana=2, Ben=1)),
        lambda other: other.undo(phone, 1),
        lambda other: other.correct(phone, 0),
        lambda other: other.put_draft(phone, "track", TRACK),
    ):
        with pytest.raises(Stale):
            write(open_table())
    assert table.open(game).state.totals == {"Ana": 6, "Ben": 3}


def test_quick_taps_from_one_screen_all_land_but_a_double_undo_is_one(table):
    game = start(table)
    screen = viewer(table, game)
    table.record(screen, Note("one"))
    table.record(screen, Note("two"))
    table.undo(screen, 2)
    with pytest.raises(Stale):
        table.undo(screen, 2)
    assert [event.text for event in table.open(game).replay.events] == ["one"]


def test_a_double_tap_on_remove_takes_out_one_entry(table):
    game = start(table)
    record(table, game, Note("one"), Note("two"))
    screen = viewer(table, game)
    table.correct(screen, 0)
    with pytest.raises(Stale):
        table.correct(screen, 0)
    assert [event.text for event in table.open(game).replay.events] == ["two"]


def test_threads_racing_from_one_revision_land_once(table):
    game = start(table)

    def tap(screen):
        try:
            return table.record(screen, stage(Ana=1, Ben=1)) is not None
        except Stale:
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(tap, [viewer(table, game, str(n)) for n in range(8)])) == 1
    assert len(table.open(game).state.stages) == 1


def test_phones_enter_their_own_hands_at_once_but_not_the_same_one(table):
    game = start(table)
    first, second = viewer(table, game, "first"), viewer(table, game, "second")
    table.put_draft(first, "hand.0", {"turtle": 2})
    table.put_draft(second, "hand.1", {"turtle": 1})
    with pytest.raises(Stale):
        table.put_draft(second, "hand.0", None)
    with pytest.raises(Stale):
        table.record(first, stage(Ana=2, Ben=0), consume=["hand.0", "hand.1"])
    assert table.open(game).drafts == {"hand.0": '{"turtle":2}', "hand.1": '{"turtle":1}'}


def test_a_draft_survives_a_restart_and_comes_back_with_undo(table, open_table):
    game = start(table)
    table.put_draft(viewer(table, game), "hand.0", {"turtle": 2})
    draft = {"hand.0": '{"turtle":2}'}
    assert open_table().open(game).drafts == draft
    assert record(table, game, stage(Ana=2, Ben=0), consume=["hand.0"]).drafts == {}
    assert undo(open_table(), game).drafts == draft
    assert redo(open_table(), game).drafts == {}


def test_the_pulse_moves_with_every_change(table):
    game = start(table)
    pulses = [table.pulse(game)]
    for change in (
        lambda: table.put_draft(viewer(table, game), "track", TRACK),
        lambda: record(table, game, Note("tea")),
        lambda: people.rename(table, entry(table, "Ana"), "Anna"),
        lambda: table.annotate(game, "Home", ""),
        lambda: rulings.save(table, "joyride", "Round down", clause="GT-1", question=None),
        lambda: table.set_deleted(game, True),
    ):
        change()
        pulses.append(table.pulse(game))
    assert len(set(pulses)) == 7


def test_a_deleted_game_takes_no_entry_until_it_is_brought_back(table):
    game = start(table)
    table.set_deleted(game, True)
    assert (table.unfinished(9), table.latest()) == ([], None)
    with pytest.raises(Problem, match="deleted"):
        record(table, game, Note("tea"))
    table.set_deleted(game, False)
    assert record(table, game, Note("tea")).undoes == Text("a note")


def test_an_unknown_game_is_named(table):
    with pytest.raises(NoSuchGame, match="“nope”"):
        table.open("nope")


def test_a_name_from_before_a_rename_is_refused_and_seats_nobody(table):
    game = table.start(GAMES["joyride"], ["Ana", "Ben"], joyride.Setup())
    people.rename(table, entry(table, "Ana"), "Anna")
    with pytest.raises(Refusal, match="Ana is not at this table"):
        record(table, game, joyride.Damage("Ana"))
    assert sorted(player.name for player in people.everyone(table)) == ["Anna", "Ben"]


def test_a_refused_join_adds_no_player(table):
    game = start(table, track=TRACK)
    record(table, game, e.Pass("Ana"))
    with pytest.raises(Refusal, match="between stages"):
        record(table, game, e.Join("Cy"))
    assert len(people.everyone(table)) == len(table.open(game).seats) == 2


def test_no_entry_takes_a_game_past_what_import_accepts(table):
    full = game_json(id="full", events=[{"type": "note", "text": ""}] * game_file.MOST_EVENTS)
    importing.import_file(table, as_bytes(full))
    with pytest.raises(Refusal, match="20,000 events"):
        record(table, "full", Note("one more"))

    game = start(table)
    record(table, game, Note("x" * (text.GAME_BYTES - 500)))
    for write in (
        lambda: record(table, game, Note("x" * 500)),
        lambda: table.annotate(game, "", "x" * 500),
    ):
        with pytest.raises(Refusal, match="5 MB"):
            write()
    room = text.GAME_BYTES - len(exporting.game_bytes(table, game))
    table.annotate(game, "", "x" * (room - 20))
    with pytest.raises(Refusal, match="5 MB"):
        people.rename(table, entry(table, "Ana"), "A" * 40)
    assert game_file.read(exporting.game_bytes(table, game)).replay.players == ("Ana", "Ben")


def test_a_ruling_that_cannot_be_kept_is_refused(table):
    for bad in (" ", "x" * 1001, "\ud800"):
        with pytest.raises(Problem):
            rulings.save(table, "joyride", bad, clause=None, question="Why?")


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_undoing_everything_and_redoing_it_changes_nothing(table, open_table, kind, seed):
    game = random_game(table, kind, random.Random(seed))
    # The first table has replayed it piece by piece, and this one does so from the start.
    assert picture(open_table(), game) == picture(table, game)
    summary, trail = standings(table), []
    while (now := table.open(game)).log.done:
        trail.append((now.replay.events, now.replay.result(), now.undoes))
        assert undo(table, game).redoes == now.undoes != "an entry"
    assert table.open(game).replay.events == ()
    for expected in reversed(trail):
        now = redo(table, game)
        assert (now.replay.events, now.replay.result(), now.undoes) == expected
    assert standings(table) == summary
