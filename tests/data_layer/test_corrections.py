"""A game's date, players and notes, put right later or from two devices."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from companion.core.errors import Problem, Stale
from companion.core.events import Note
from companion.core.words import now
from companion.games.joyride import events as joy
from companion.games.joyride.game import JOYRIDE
from companion.games.jungle_race import events as jungle
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.history.downloads import DOWNLOADS
from companion.saves import current
from companion.saves.devices import Viewer
from tests.screens.hands import Hands

TRACK = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")
STAGE = jungle.ScoreStage(TRACK, {"Ana": {"turtle": 2}, "Ben": {"gorilla": 1}})
WEEK_AGO = ("2026-03-01T19:00:00.000+00:00", "2026-03-01T19:40:00.000+00:00")


def at(saves, game_id, device="tablet"):
    return Viewer(game_id, device, saves.open(game_id).row.revision)


def undo(saves, game_id):
    return saves.undo(at(saves, game_id), saves.open(game_id).log.done.number)


def redo(saves, game_id):
    return saves.redo(at(saves, game_id), saves.open(game_id).log.undone.number)


def dates(game):
    return game.row.started_at, game.row.finished_at


def imported(**about):
    stage = {"type": "score_stage", "track": TRACK, "hands": STAGE.hands}
    file = {"format": 1, "game": "jungle-race", "id": "old", "players": ["Ana", "Ben"], **about}
    data = json.dumps({**file, "setup": {"stages": 1}, "events": [stage]}).encode()
    Hands("/history?view=backup").upload("old.json", data)
    return "old"


def race(saves):
    setup = joy.Setup({"Ben": "safari-4x4"}, beetle_gator=True)
    game_id = saves.start(JOYRIDE, ["Ana", "Ben", "Cy"], setup)
    for event in (joy.GatorAttack("Ben"), joy.Shift("Ben", 3), joy.EndTurn("Cy")):
        saves.record(at(saves, game_id), event)
    return game_id


def test_undo_and_redo_leave_an_old_games_finish_where_it_was(saved_games):
    game_id = imported(started_at=WEEK_AGO[0], finished_at=WEEK_AGO[1])
    assert dates(undo(saved_games, game_id)) == (WEEK_AGO[0], None)
    assert dates(redo(saved_games, game_id)) == WEEK_AGO
    saved_games.record(at(saved_games, game_id), jungle.AddStage())
    assert dates(undo(saved_games, game_id)) == WEEK_AGO
    saved_games.correct(at(saved_games, game_id), 0)
    assert dates(undo(saved_games, game_id)) == WEEK_AGO


def test_a_new_date_moves_the_start_and_the_finish_and_can_be_undone(saved_games):
    game_id = imported(started_at=WEEK_AGO[0], finished_at=WEEK_AGO[1])
    hands = Hands(f"/jungle_race?game={game_id}&view=more").type("Played on", "2025-12-24")
    moved = ("2025-12-24T19:00:00.000+00:00", "2025-12-24T19:40:00.000+00:00")
    assert dates(saved_games.open(game_id)) == moved
    hands.tap("Undo the change of date")
    assert dates(saved_games.open(game_id)) == WEEK_AGO
    assert dates(redo(saved_games, game_id)) == moved


@pytest.mark.parametrize(
    ("typed", "words"),
    [("2999-01-01", "still to come"), ("", "not a day"), ("0001-01-01", "year in full")],
)
def test_an_impossible_date_is_refused(saved_games, typed, words):
    game_id = imported(started_at=WEEK_AGO[0], finished_at=WEEK_AGO[1])
    hands = Hands(f"/jungle_race?game={game_id}&view=more").type("Played on", typed)
    assert hands.refused and words in hands.notice
    assert dates(saved_games.open(game_id)) == WEEK_AGO


def test_a_game_copied_from_paper_ends_on_the_day_it_was_given(saved_games):
    game_id = saved_games.start(JUNGLE_RACE, ["Ana", "Ben"], jungle.Setup(stages=1))
    saved_games.change_date(at(saved_games, game_id), WEEK_AGO[0])
    assert saved_games.record(at(saved_games, game_id), STAGE).row.finished_at[:10] == "2026-03-01"


def test_a_game_dated_in_the_future_is_not_the_latest(saved_games):
    played = saved_games.start(JUNGLE_RACE, ["Cy", "Dee"], jungle.Setup())
    imported(started_at=(datetime.now(UTC) + timedelta(days=400)).isoformat())
    assert saved_games.latest() == played


def test_the_wrong_player_is_replaced_throughout_and_it_can_be_undone(saved_games):
    game_id = race(saved_games)
    before = saved_games.open(game_id).replay
    hands = Hands(f"/joyride?game={game_id}&view=more").tap("Wrong person")
    hands.tap("Ben", "Who is wrong?").type("Their name", "Bea")
    after = saved_games.open(game_id).replay
    assert json.dumps(after.result()) == json.dumps(before.result()).replace("Ben", "Bea")
    assert [event.at for event in after.events] == [event.at for event in before.events]
    assert undo(saved_games, game_id).replay.result() == before.result()


def test_two_players_who_were_mixed_up_swap_their_results(saved_games):
    game_id = imported()
    after = saved_games.change_player(at(saved_games, game_id), "Ana", "ben")
    assert (after.state.totals, after.state.winners) == ({"Ben": 6, "Ana": 2}, ("Ben",))
    Hands("/history").sees("Ben wins")


def test_a_forgotten_player_joins_a_race_without_moving_the_round(saved_games):
    game_id = race(saved_games)
    hands = Hands(f"/joyride?game={game_id}&view=more").tap("Someone is missing")
    hands.tap("Ana", "They came after").type("Their name", "Dee")
    state = saved_games.open(game_id).state
    assert (state.seats, state.round, state.token) == (("Ana", "Dee", "Ben", "Cy"), 2, "Ben")
    hands.tap("More").tap("Did not play").tap("Dee", "Who did not play?")
    assert "Dee" in saved_games.open(game_id).state.seats
    hands.tap("Take Dee out")
    assert saved_games.open(game_id).state.seats == ("Ana", "Ben", "Cy")


def test_a_mended_game_keeps_its_undo_history_through_a_backup(
    saved_games, open_saves, monkeypatch
):
    game_id = race(saved_games)
    saved_games.change_line_up(at(saved_games, game_id), ["Dee", "Ana", "Ben", "Cy"])
    saved_games.change_player(at(saved_games, game_id), "Ben", "Bea")
    mended = saved_games.change_date(at(saved_games, game_id), WEEK_AGO[0])
    with DOWNLOADS["backup"](saved_games, {}).file as file:
        backup = file.read()
    elsewhere = open_saves("elsewhere")
    monkeypatch.setattr(current, "saves", lambda: elsewhere)
    hands = Hands("/history?view=backup").upload("backup.json", backup)
    hands.lacks("undo history")
    hands.upload("backup.json", backup).sees("already saved")
    assert elsewhere.open(game_id).to_json() == mended.to_json()
    assert undo(elsewhere, game_id).row.started_at[:10] == now()[:10]
    assert undo(elsewhere, game_id).starters == ("Dee", "Ana", "Ben", "Cy")
    assert undo(elsewhere, game_id).starters == ("Ana", "Ben", "Cy")


def test_two_devices_notes_are_both_kept_and_a_place_is_never_replaced_unseen(saved_games):
    game_id, blank = imported(), ("", "")
    assert not saved_games.annotate(game_id, "Café", "Ana sulked", blank)
    assert saved_games.annotate(game_id, "", "Ben cheered", blank)
    with pytest.raises(Problem, match="another screen has just made the place “Café”"):
        saved_games.annotate(game_id, "Home", "", blank)
    row = saved_games.open(game_id).row
    assert (row.location, row.notes) == ("Café", "Ana sulked\nBen cheered")


def test_a_note_from_another_device_does_not_refuse_a_tap_but_an_entry_does(saved_games):
    game_id = race(saved_games)
    stale = at(saved_games, game_id, "phone")
    saved_games.record(at(saved_games, game_id), Note("tea break"))
    saved_games.record(stale, joy.EndTurn("Ben"))
    saved_games.record(at(saved_games, game_id), joy.EndTurn("Ana"))
    with pytest.raises(Stale):
        saved_games.record(stale, joy.EndTurn("Ana"))


def test_every_device_gets_the_same_rematch_and_the_tv_follows(saved_games):
    game_id = imported()
    tv = Hands(f"/jungle_race?game={game_id}&view=tv")
    tablet, phone = (Hands(f"/jungle_race?game={game_id}") for _ in range(2))
    assert tablet.tap("Rematch").link == phone.tap("Rematch").link
    (rematch,) = saved_games.unfinished(9)
    assert tv.look().screen.get("game") == rematch
    saved_games.record(at(saved_games, rematch), STAGE)
    setup = jungle.Setup()
    third = saved_games.start(JUNGLE_RACE, ["Ana", "Ben"], setup, after=game_id)
    other = saved_games.start(JUNGLE_RACE, ["Ana", "Cy"], setup, after=game_id)
    assert len({game_id, rematch, third, other}) == 4


def test_a_correction_that_another_device_overtook_says_so(saved_games):
    game_id = imported()
    first, second = (Hands(f"/jungle_race?game={game_id}&view=log").key("fix:0") for _ in range(2))
    first.tap("Remove this entry")
    assert first.screen.question is None or first.key("confirm-yes")
    second.look().sees("removed on another screen", "Nothing more can be saved from here")
