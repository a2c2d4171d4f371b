"""History's screens: with no browser, but for what only a browser can show."""

import json
import re
from contextlib import closing
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from companion.saves import people
from companion.saves.saves import Saves
from companion.screens.kit.host import Storage
from companion.transfer.importing import import_file
from tests import harness
from tests.data_layer.support import backup, start, viewer
from tests.history import by_hand
from tests.screens.device import Device
from tests.screens.hands import Hands, Pocket


@pytest.fixture
def saves(saved_games):
    by_hand.fill(saved_games)
    return saved_games


def tiles(hands):
    return [node.name for node in hands.page.walk() if node.has("tile")]


def person(saves, name):
    return Hands(f"/history?view=players&panel={by_hand.player(saves, name)}")


def test_a_backup_is_downloaded_and_restored_elsewhere(server, open_page, tmp_path):
    here = Saves(server.data)
    by_hand.save(here, by_hand.duel("duel", "Zoë", "<b>Al</b>"))
    here.close()
    page = open_page(f"{server.url}/history?view=backup")
    Device(page).sees("Where your games are kept", server.data.name)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the backup").tap()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)

    with harness.Server(tmp_path / "fresh") as fresh:
        page = open_page(f"{fresh.url}/history")
        tablet = Device(page)
        tablet.tap("Restore a backup")
        page.locator("input[type=file]").set_input_files(file)
        tablet.sees("Added 1 game.")
        tablet.tap("Games")
        expect(page.locator(".tile")).to_have_text([re.compile("Zoë wins.*Zoë 4.*<b>Al</b> 2")])
        tablet.tap(re.compile("Zoë wins"))
        page.get_by_label("Notes").fill("Never saved by hand")
        tablet.tap("History")
        there = Saves(fresh.data)
        assert there.open("duel").row.notes == "Never saved by hand"
        there.close()


def test_a_file_is_added_whole_and_once_or_not_at_all(saved_games, month):
    data, hands = backup(month), Hands("/history?view=backup")
    hands.upload("broken.json", data.replace(b'"turtle"', b'"tortoise"'))
    assert re.search("broken.json: Nothing was changed.*comeback.*tortoise", hands.text)
    hands.upload("backup.json", data).sees("Added 9 games")
    hands.upload("backup.json", data).sees("already saved")
    assert len(tiles(hands.tap("Games"))) == 8


def file_of(*stages, **more):
    game = by_hand.game("g", ["Al", "Bo"], [by_hand.stage(**each) for each in stages], **more)
    return json.dumps(game).encode()


def test_an_update_is_named_by_day_and_players_and_can_be_undone(saved_games):
    first, second = {"Al": 3, "Bo": 1}, {"Al": 0, "Bo": 5}
    hands = Hands("/history?view=backup").upload("a.json", file_of(first, finished_at=None))
    hands.upload("b.json", file_of(first, second)).sees("up to date", "1 Mar 2026", "Al and Bo")
    hands.tap("Undo the update", times=2)
    assert saved_games.open("g").state.totals == first
    hands.lacks("b.json")

    hands.upload("c.json", file_of(first, second, id="h"))
    hands.upload("d.json", file_of(first, finished_at=None, id="i", day=2))
    hands.upload("e.json", file_of(first, second, id="i", day=2))
    assert not Hands("/history?game=h").buttons("Undo the update")
    Hands("/history?game=i").tap("Undo the update").sees("Unfinished")


@pytest.mark.parametrize(("winner", "other"), [("Al", "Bo"), ("Bo", "Al")])
def test_two_copies_are_marked_and_one_tap_chooses(saved_games, winner, other):
    first = {"Al": 3, "Bo": 1}
    hands = Hands("/history?view=backup").upload("a.json", file_of(first, first))
    hands.upload("b.json", file_of(first, {"Al": 0, "Bo": 9})).sees("1 Mar 2026, with Al and Bo")
    assert ["One of two copies" in tile for tile in tiles(Hands("/history"))] == [True, True]
    Hands("/history?view=statistics").sees("From 1 finished game")
    hands.tap("Choose a copy").sees("Only in this copy: Stage 2 is scored: Al 0, Bo 9.")
    (keep,) = (b for b in hands.buttons("Keep this copy") if f"{winner} wins" in b.parent.text)
    hands.key(keep.get("data-tap"), times=2).sees(f"{winner} wins!")
    (tile,) = tiles(Hands("/history"))
    assert f"{winner} wins" in tile and "copies" not in tile
    hands.tap("History").lacks("two copies")
    Hands("/history").tap(re.compile(f"{winner} wins")).tap("Keep this copy")
    assert saved_games.open("g").state.winners == (other,)


def test_the_choice_names_each_copys_day_and_changes_no_copy_by_itself(saved_games, tmp_path):
    with closing(Saves(tmp_path / "laptop")) as laptop:
        for device, day in ((saved_games, "14"), (laptop, "16")):
            import_file(device, file_of({"Al": 3, "Bo": 1}))
            device.change_date(viewer(device, "g"), f"2026-02-{day}T12:00:00Z")
        import_file(saved_games, backup(laptop))
    hands = Hands("/history?game=g")
    hands.sees("played on Sat 14 Feb 2026", "played on Mon 16 Feb 2026")
    assert not hands.buttons("Delete this game")
    hands.key(hands.buttons("Keep this copy")[0].get("data-tap")).tap("Delete this game")
    assert tiles(Hands("/history")) == []


def test_a_players_tile_counts_the_games_that_their_page_counts(saved_games):
    first = {"Al": 3, "Bo": 1}
    import_file(saved_games, file_of(first, first))
    start(saved_games, "Al", "Bo")
    Hands("/history?view=players").tap(re.compile("Al 1 game$")).sees("1 game 1 win")


def test_the_backup_page_says_what_its_host_can_do(saved_games):
    class Offline(Pocket):
        downloads = Pocket.downloads | {"results.xlsx"}

        def storage(self):
            return Storage("In this browser", ("Last backed up in May",), ("May be cleared",))

    class Plain(Pocket):
        downloads = frozenset({"backup", "results.csv"})

    def links(hands):
        return [node.text for node in hands.page.walk() if node.tag == "a"]

    hands = Hands("/history?view=backup", Offline())
    hands.sees("In this browser", "Last backed up in May", "May be cleared")
    assert links(hands)[1:] == ["Download for Excel", "Download the CSV"]
    assert links(Hands("/history?view=backup", Plain()))[1:] == ["Download the CSV"]


def test_samples_come_and_go_in_one_tap(saved_games):
    hands = Hands("/history").tap("Look around with sample games")
    assert sum("Sample" in tile for tile in tiles(hands)) == 12
    hands.tap("Remove the samples").sees("No games yet")
    assert len(tiles(hands.tap("Put them back"))) == 12


def test_filtering_annotating_replaying_and_deleting(saves):
    tokyo = Pocket()
    tokyo.timezone = "Asia/Tokyo"
    hands = Hands("/history", tokyo)
    assert "07:40" in tiles(hands)[0]
    hands.tap("Anyone").tap("Cy").tap("Any time").type("Last day", "2026-03-02")
    assert len(tiles(hands)) == 1
    hands.tap(re.compile("Ann wins")).type("Played at", "O'Neil's")
    hands.tap("Replay").tap("Next step", times=2).sees("Step 2 of 2")
    hands.lacks("End of the Game")
    hands.tap("Why?").sees("End of the Game")
    hands.tap("Close").tap("Result").tap("Delete this game", times=2)
    assert saves.open("comeback").row.deleted_at
    hands.tap("Undo")
    assert saves.open("comeback").row.deleted_at is None
    hands.tap("Delete this game").tap("History").sees("No games match.")
    hands.tap("Deleted games (2)").tap(re.compile("O'Neil's")).tap("Bring it back")
    hands.tap("Share").sees("O'Neil's", "1. Ann: 14")
    hands.tap("Result").tap("Play again")
    assert saves.open(hands.frame["game"]).names == ("Ann", "Ben", "Cy")
    assert hands.frame["game"] != "comeback"


def test_a_game_is_given_another_day_from_its_page(saves):
    Hands("/history?game=tie").type("Played on", "2026-02-14").sees("Sat 14 Feb 2026")
    assert saves.open("tie").row.started_at.startswith("2026-02-14T19:00")


def test_two_devices_lose_no_notes_and_no_name_in_silence(saves):
    one, other = Hands("/history?game=tie"), Hands("/history?game=tie")
    one.type("Notes", "Gran came")
    assert "both are kept" in other.type("Notes", "Pizza").notice
    assert saves.open("tie").row.notes == "Gran came\nPizza"

    one, other = person(saves, "Cy"), person(saves, "Cy")
    one.type("Name", "Cyrus")
    assert "just renamed Cy to Cyrus" in other.type("Name", "Cyril").notice
    assert saves.open("corrected").names == ("Ann", "Cyrus")
    other.type("Name", "Cyril")
    assert saves.open("corrected").names == ("Ann", "Cyril")


@pytest.mark.parametrize(
    "query", ["", "deleted=1", "view=players", "view=players&hidden=1", "game=tie", "game=gum"]
)
def test_there_is_one_way_back(saves, query):
    names = [button.name for button in Hands(f"/history?{query}").buttons()]
    tabs = {"Players"} if "Statistics" in names else set()
    assert len({"Home", "History", "All games", "Players"}.intersection(names) - tabs) == 1


def test_renaming_and_merging_say_why_not_and_can_be_undone(saves):
    hands = Hands("/history?view=players").tap(re.compile("also Benny"))
    assert "There is already a player called Ann." in hands.type("Name", "ANN").notice
    assert "cannot be one person" in hands.tap("Cy").notice
    hands.tap("Undo the merge of Benny")
    assert saves.open("tie").names == ("Ann", "Benny")
    hands.tap("Players").tap(re.compile("^Benny")).tap("Cy", times=2)
    assert "The games of Benny now count for Cy." in hands.notice
    assert saves.open("tie").names == ("Ann", "Cy")
    hands.tap("Undo")
    assert saves.open("tie").names == ("Ann", "Benny")


def test_bringing_back_a_game_asks_before_it_undoes_a_merge(saves):
    by_hand.save(saves, by_hand.duel("slip", "Annie", "Ann"))
    game = Hands("/history?game=slip").tap("Delete this game")
    person(saves, "Annie").tap("Ann")
    game.look().sees("Annie wins!")
    game.tap("Bring it back").tap("No, go back")
    assert saves.open("slip").row.deleted_at
    game.tap("Bring it back").tap("Separate them and bring it back")
    assert saves.open("slip").row.deleted_at is None
    assert saves.open("slip").state.totals == {"Annie": 4, "Ann": 2}


def test_a_guest_with_no_games_is_hidden_and_shown_again(saved_games):
    by_hand.save(saved_games, by_hand.duel("only", "Ann", "Guest"))
    saved_games.set_deleted("only", True)
    hands = Hands("/history?view=players").tap("Guest 0 games").tap("Hide")
    assert not hands.buttons(re.compile("^Guest"))
    assert not Hands("/jungle_race").buttons("Guest")
    hands.tap("Hidden (1)").tap("Guest 0 games").tap("Show again")
    assert Hands("/jungle_race").buttons("Guest")


def test_zoe_finds_zoe_with_her_accent(saves):
    by_hand.save(saves, *(by_hand.duel(f"g{n}", "Zoë", f"Guest {n}") for n in range(25)))
    hands = Hands("/history?view=players").type("Find a name", "zoe")
    assert [each.name for each in hands.buttons(re.compile("game"))] == ["Zoë 25 games"]
    assert len(people.everyone(saves)) == 30


def test_a_face_picked_in_history_is_worn_everywhere(saves):
    person(saves, "Cy").tap("Change the look of Cy").tap("Black").tap("Owl").tap("Done")
    pages = "", "?game=comeback", "?view=statistics", "?view=tonight"
    for link in (*(f"/history{page}" for page in pages), "/jungle_race?game=comeback"):
        worn = [n for n in Hands(link).page.walk() if n.has("who") and n.name == "Cy"]
        assert {("🦉" in n.text, "--paint:#15171a" in n.get("style")) for n in worn} == {
            (True, True)
        }


def test_a_players_page_opens_on_their_results(saves):
    hands = person(saves, "Ann")
    hands.sees("6 games 3 wins", "Jungle Race 2 wins in 4 games", "Joyride 1 win in 2 games")
    hands.sees("Ben 5 games, 1 with neither ahead 2 – 2")
    recent = [each.name.partition(": ")[2] for each in hands.buttons(re.compile("2026: "))]
    assert recent == ["Won", "Won", "2nd", "3rd", "Won", "Did not win"]
    assert next(form for form in hands.forms()).parent.parent.parent.tag == "details"
    assert hands.tap("Best stage 12 medals").screen.get("game") == "comeback"
    hands.tap("History").sees("Personal bests")
    assert len(tiles(hands.tap("See their games"))) == 7


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [("0026-03-01", "year in full"), ("26", "is not a day"), ("2162-03-01", "to come")],
)
def test_a_day_that_cannot_be_right_is_refused_in_plain_words(saves, typed, refusal):
    assert refusal in Hands("/history?game=tie").type("Played on", typed).notice
    assert saves.open("tie").row.started_at.startswith("2026-03-02")


@pytest.mark.parametrize("days", ["Today", "Last 7 days", "Last 30 days", "This year"])
def test_no_span_of_days_reaches_into_the_future(saved_games, days):
    def dated(name, moment):
        return by_hand.duel(name, name, "Bo", started_at=moment, finished_at=moment)

    now = datetime.now(UTC).isoformat()
    by_hand.save(saved_games, dated("Now", now), dated("Later", "2162-01-01T12:00:00Z"))
    hands = Hands("/history").tap("Any time").tap(days)
    assert ["Now wins" in tile for tile in tiles(hands)] == [True]
    assert hands.buttons(days)


def test_an_unreadable_game_is_listed_and_can_be_put_away(saves):
    by_hand.damage(saves, "tie")
    with saves.writing() as db:
        db.execute("UPDATE games SET kind = 'x', started_at = 'y' WHERE id = 'gum'")
        db.execute("UPDATE games SET location = CAST(x'ff' AS TEXT) WHERE id = 'quick'")
    hands = Hands("/history")
    assert len(tiles(hands)) == 8
    hands.tap(re.compile("share the win")).sees("is damaged and cannot be opened")
    assert len(tiles(hands.tap("Delete this game").tap("History"))) == 7
