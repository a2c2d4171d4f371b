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
from companion.saves import people, rulings
from companion.saves.saved import NoSuchGame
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


def test_undo_and_redo_cross_the_end_of_the_game_and_a_restart(saves, open_saves):
    game = start(saves, stages=2)
    record(saves, game, stage(Ana=2, Ben=1))
    assert record(saves, game, stage(Ana=0, Ben=3)).state.winners == ("Ben",)
    assert (saves.unfinished(9), len(standings(saves))) == ([], 2)

    undone = undo(open_saves(), game)
    assert undone.state.totals == {"Ana": 6, "Ben": 3}
    assert (str(undone.undoes)[-7:], str(undone.redoes)[-7:]) == ("stage 1", "stage 2")
    assert (saves.unfinished(9), standings(saves)) == ([game], [])

    assert redo(open_saves(), game).state.totals == {"Ana": 6, "Ben": 12}
    assert saves.open(game).row.finished_at is not None
    assert sql(saves, "SELECT count(*) FROM actions") == [(4,)]


def test_several_events_in_one_tap_are_one_undo(saves):
    game = start(saves)
    saved = record(saves, game, e.SetTrack(TRACK), e.Play("Ana", "rabbit"))
    assert str(saved.undoes) == "Rabbit by Ana"
    assert undo(saves, game).replay.events == ()


def test_a_new_entry_ends_the_chance_to_redo(saves):
    game = start(saves)
    record(saves, game, stage(Ana=2, Ben=1))
    undo(saves, game)
    assert record(saves, game, Note("tea")).redoes is None
    with pytest.raises(Stale):
        saves.redo(viewer(saves, game), 1)


def test_a_correction_changes_the_winner_and_can_be_undone(saves, open_saves):
    game = start(saves, stages=2)
    record(saves, game, stage(Ana=2, Ben=1))
    finished_at = record(saves, game, stage(Ana=1, Ben=1)).row.finished_at
    corrected = saves.correct(viewer(saves, game), 0, stage(Ana=2, Ben=5))
    assert (corrected.state.winners, corrected.row.finished_at) == (("Ben",), finished_at)
    assert str(corrected.undoes).startswith("the correction of")
    assert sql(saves, "SELECT seat FROM standings WHERE won") == [(1,)]
    assert undo(open_saves(), game).state.winners == ("Ana",)
    assert sql(saves, "SELECT seat FROM standings WHERE won") == [(0,)]


def test_a_correction_that_breaks_a_later_entry_is_refused_with_the_reason(saves):
    game = start(saves)
    record(saves, game, stage(Ana=2, Ben=1))
    record(saves, game, e.AdjustMedals("Ana", -5))
    before = picture(saves, game)
    with pytest.raises(Refusal, match="later entry, the -5 for Ana") as caught:
        saves.correct(viewer(saves, game), 0, stage(Ana=1, Ben=1))
    assert caught.value.rule == "JR-18"
    assert picture(saves, game) == before


def test_a_change_of_house_rule_can_be_undone(saves, open_saves):
    game = start(saves, stages=2)
    record(saves, game, stage(Ana=2, Ben=1), stage(Ana=1, Ben=2))
    setup = e.Setup(stages=2, house=e.House(ties="last_stage"))
    assert saves.change_setup(viewer(saves, game), setup).state.winners == ("Ben",)
    assert undo(open_saves(), game).state.winners == ("Ana", "Ben")


def test_of_two_screens_only_the_first_write_lands(saves, open_saves):
    game = start(saves)
    tablet, phone = viewer(saves, game), viewer(saves, game, "phone")
    saves.record(tablet, stage(Ana=2, Ben=1))
    for write in (
        lambda other: other.record(phone, stage(Ana=2, Ben=1)),
        lambda other: other.undo(phone, 1),
        lambda other: other.correct(phone, 0),
        lambda other: other.put_draft(phone, "track", TRACK),
    ):
        with pytest.raises(Stale):
            write(open_saves())
    assert saves.open(game).state.totals == {"Ana": 6, "Ben": 3}


def test_quick_taps_from_one_screen_all_land_but_a_double_undo_is_one(saves):
    game = start(saves)
    screen = viewer(saves, game)
    saves.record(screen, Note("one"))
    saves.record(screen, Note("two"))
    saves.undo(screen, 2)
    with pytest.raises(Stale):
        saves.undo(screen, 2)
    assert [event.text for event in saves.open(game).replay.events] == ["one"]


def test_a_double_tap_on_remove_takes_out_one_entry(saves):
    game = start(saves)
    record(saves, game, Note("one"), Note("two"))
    screen = viewer(saves, game)
    saves.correct(screen, 0)
    with pytest.raises(Stale):
        saves.correct(screen, 0)
    assert [event.text for event in saves.open(game).replay.events] == ["two"]


def test_threads_racing_from_one_revision_land_once(saves):
    game = start(saves)

    def tap(screen):
        try:
            return saves.record(screen, stage(Ana=1, Ben=1)) is not None
        except Stale:
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(tap, [viewer(saves, game, str(n)) for n in range(8)])) == 1
    assert len(saves.open(game).state.stages) == 1


def test_phones_enter_their_own_hands_at_once_but_not_the_same_one(saves):
    game = start(saves)
    first, second = viewer(saves, game, "first"), viewer(saves, game, "second")
    saves.put_draft(first, "hand.0", {"turtle": 2})
    saves.put_draft(second, "hand.1", {"turtle": 1})
    with pytest.raises(Stale):
        saves.put_draft(second, "hand.0", None)
    with pytest.raises(Stale):
        saves.record(first, stage(Ana=2, Ben=0), consume=["hand.0", "hand.1"])
    assert saves.open(game).drafts == {"hand.0": '{"turtle":2}', "hand.1": '{"turtle":1}'}


def test_a_draft_survives_a_restart_and_comes_back_with_undo(saves, open_saves):
    game = start(saves)
    saves.put_draft(viewer(saves, game), "hand.0", {"turtle": 2})
    draft = {"hand.0": '{"turtle":2}'}
    assert open_saves().open(game).drafts == draft
    assert record(saves, game, stage(Ana=2, Ben=0), consume=["hand.0"]).drafts == {}
    assert undo(open_saves(), game).drafts == draft
    assert redo(open_saves(), game).drafts == {}


def test_the_pulse_moves_with_every_change(saves):
    game = start(saves)
    pulses = [saves.pulse(game)]
    for change in (
        lambda: saves.put_draft(viewer(saves, game), "track", TRACK),
        lambda: record(saves, game, Note("tea")),
        lambda: people.rename(saves, entry(saves, "Ana"), "Anna"),
        lambda: saves.annotate(game, "Home", ""),
        lambda: rulings.save(saves, "joyride", "Round down", clause="GT-1", question=None),
        lambda: saves.set_deleted(game, True),
    ):
        change()
        pulses.append(saves.pulse(game))
    assert len(set(pulses)) == 7


def test_a_deleted_game_takes_no_entry_until_it_is_brought_back(saves):
    game = start(saves)
    saves.set_deleted(game, True)
    assert (saves.unfinished(9), saves.latest()) == ([], None)
    with pytest.raises(Problem, match="deleted"):
        record(saves, game, Note("tea"))
    saves.set_deleted(game, False)
    assert record(saves, game, Note("tea")).undoes == Text("a note")


def test_an_unknown_game_is_named(saves):
    with pytest.raises(NoSuchGame, match="“nope”"):
        saves.open("nope")


def test_a_name_from_before_a_rename_is_refused_and_seats_nobody(saves):
    game = saves.start(GAMES["joyride"], ["Ana", "Ben"], joyride.Setup())
    people.rename(saves, entry(saves, "Ana"), "Anna")
    with pytest.raises(Refusal, match="Ana is not at this table"):
        record(saves, game, joyride.Damage("Ana"))
    assert sorted(player.name for player in people.everyone(saves)) == ["Anna", "Ben"]


def test_a_refused_join_adds_no_player(saves):
    game = start(saves, track=TRACK)
    record(saves, game, e.Pass("Ana"))
    with pytest.raises(Refusal, match="between stages"):
        record(saves, game, e.Join("Cy"))
    assert len(people.everyone(saves)) == len(saves.open(game).seats) == 2


def test_no_entry_takes_a_game_past_what_import_accepts(saves):
    full = game_json(id="full", events=[{"type": "note", "text": ""}] * game_file.MOST_EVENTS)
    importing.import_file(saves, as_bytes(full))
    with pytest.raises(Refusal, match="20,000 events"):
        record(saves, "full", Note("one more"))

    game = start(saves)
    record(saves, game, Note("x" * (text.GAME_BYTES - 500)))
    for write in (
        lambda: record(saves, game, Note("x" * 500)),
        lambda: saves.annotate(game, "", "x" * 500),
    ):
        with pytest.raises(Refusal, match="5 MB"):
            write()
    room = text.GAME_BYTES - len(exporting.game_bytes(saves, game))
    saves.annotate(game, "", "x" * (room - 20))
    with pytest.raises(Refusal, match="5 MB"):
        people.rename(saves, entry(saves, "Ana"), "A" * 40)
    assert game_file.read(exporting.game_bytes(saves, game)).replay.players == ("Ana", "Ben")


def test_a_ruling_that_cannot_be_kept_is_refused(saves):
    for bad in (" ", "x" * 1001, "\ud800"):
        with pytest.raises(Problem):
            rulings.save(saves, "joyride", bad, clause=None, question="Why?")


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", range(8))
def test_undoing_everything_and_redoing_it_changes_nothing(saves, open_saves, kind, seed):
    game = random_game(saves, kind, random.Random(seed))
    # The first table has replayed it piece by piece, and this one does so from the start.
    assert picture(open_saves(), game) == picture(saves, game)
    summary, trail = standings(saves), []
    while (now := saves.open(game)).log.done:
        trail.append((now.replay.events, now.replay.result(), now.undoes))
        assert undo(saves, game).redoes == now.undoes != "an entry"
    assert saves.open(game).replay.events == ()
    for expected in reversed(trail):
        now = redo(saves, game)
        assert (now.replay.events, now.replay.result(), now.undoes) == expected
    assert standings(saves) == summary
