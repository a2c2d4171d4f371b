"""History in a real browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.games.jungle_race.events import Setup
from companion.games.jungle_race.game import JUNGLE_RACE
from companion.history import samples
from companion.table.table import Table
from tests import harness
from tests.history import by_hand

TOO_SMALL = """() => [...document.querySelectorAll("button, a.btn, .rc input, .rc textarea")]
    .filter((control) => control.checkVisibility())
    .filter((control) => Math.min(control.offsetWidth, control.offsetHeight) < 44)
    .map((control) => control.outerHTML)"""
SIDEWAYS = """() => [document.documentElement, document.querySelector("[data-testid=stMain]")]
    .some((frame) => frame.scrollWidth > frame.clientWidth)"""


@pytest.fixture
def table(server):
    table = Table(server.data)
    yield table
    table.database.close()


def tap(page, name):
    page.get_by_role("button", name=name).first.tap()
    expect(page.locator(".rc")).to_have_attribute("aria-busy", "false")


def see(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def tiles(page):
    return page.locator(".game-tiles .tile")


def test_a_finished_game_is_found_backed_up_and_restored_elsewhere(
    server, table, open_page, tmp_path
):
    game_id = table.start(JUNGLE_RACE, ["Zoë", "<b>Al</b>"], Setup(stages=1))
    page = open_page(f"{server.url}/jungle_race?game={game_id}")
    for pilot in by_hand.TRACK:
        tap(page, pilot.title())
    for cards, then in (("3", "Next:"), ("1", "Score stage 1")):
        page.get_by_role("group", name="Turtle cards").get_by_role("button", name=cards).tap()
        tap(page, then)
    see(page, "wins!")
    tap(page, "Home")
    tap(page, "History")
    expect(tiles(page)).to_have_text([re.compile("Zoë wins.*Zoë 9 <b>Al</b> 3")])
    tap(page, "Backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the backup").tap()
    backup = tmp_path / download.value.suggested_filename
    download.value.save_as(backup)
    broken = tmp_path / "broken.json"
    broken.write_bytes(backup.read_bytes().replace(b'"turtle"', b'"tortoise"'))

    with harness.Server(tmp_path / "fresh") as fresh:
        page = open_page(f"{fresh.url}/history")
        tap(page, "Restore a backup")
        for file, outcome in (
            (broken, re.compile(f"Nothing was added.*{game_id}.*tortoise")),
            (backup, "Added 1 game."),
            (backup, "Added 0 games; 1 was already saved."),
        ):
            page.locator("input[type=file]").set_input_files(file)
            see(page, outcome)
            expect(page.locator(".st-key-restore")).not_to_contain_text(file.name)
        tap(page, "Games")
        expect(tiles(page)).to_have_text([re.compile("Zoë wins.*Zoë 9 <b>Al</b> 3")])
        tap(page, "Statistics")
        see(page, "1 win in 1 game · chance 50%")
        tap(page, "Tonight")
        see(page, "Zoë leads tonight")


def test_samples_come_and_go_in_one_tap(server, open_page):
    page = open_page(f"{server.url}/history")
    tap(page, "Look around with sample games")
    expect(tiles(page).filter(has_text="Sample")).to_have_count(12)
    tap(page, "Statistics")
    see(page, "From 6 finished sample games")
    tap(page, "Remove the samples")
    see(page, "No games yet")


def test_filtering_annotating_replaying_and_deleting(server, table, open_page):
    by_hand.fill(table)
    page = open_page(f"{server.url}/history", timezone="Asia/Tokyo")
    expect(tiles(page).first).to_contain_text("07:40")
    tap(page, "Anyone")
    tap(page, re.compile("^Cy$"))
    tap(page, "Any time")
    page.get_by_label("Last day").fill("2026-03-02")
    tap(page, "Show these days")
    expect(tiles(page)).to_have_count(1)
    tap(page, "Ann wins")
    page.get_by_label("Place", exact=True).fill("O'Neil's")
    tap(page, "Save")
    tap(page, "Replay")
    tap(page, "Next step")
    expect(page.locator(".standings li").first).to_have_text(re.compile("Ben.*9"))
    tap(page, "Result")
    tap(page, "Delete this game")
    tap(page, "‹ History")
    see(page, "No games match.")
    tap(page, "Deleted games (2)")
    tap(page, "O'Neil's")
    tap(page, "Bring it back")
    tap(page, "Share")
    page.context.grant_permissions(["clipboard-read"])
    tap(page, "Copy")
    assert "O'Neil's\n🏆 Ann wins\n1. Ann: 14" in page.evaluate("navigator.clipboard.readText()")
    tap(page, "Result")
    tap(page, "Play again")
    expect(page).to_have_url(re.compile(r"/jungle_race\?game="))
    assert table.open("comeback").row.deleted_at is None
    assert table.open(table.latest()).names == ("Ann", "Ben", "Cy")


def test_renaming_and_merging_say_why_not_and_can_be_undone(server, table, open_page):
    by_hand.fill(table)
    page = open_page(f"{server.url}/history?view=players")
    tap(page, "also Benny")
    page.get_by_label("Name", exact=True).fill("ANN")
    tap(page, "Rename")
    see(page, "There is already a player called Ann.")
    tap(page, re.compile("^Cy$"))
    see(page, "cannot be one person")
    tap(page, "Undo the merge of Benny")
    assert table.open("tie").names == ("Ann", "Benny")
    tap(page, "‹ Players")
    tap(page, "Benny")
    tap(page, re.compile("^Cy$"))
    see(page, "Benny's games now count as Cy's.")
    assert table.open("tie").names == ("Ann", "Cy")


def test_an_unreadable_game_is_listed_and_can_be_put_away(server, table, open_page):
    by_hand.fill(table)
    by_hand.damage(table, "tie")
    with table.database.writing() as db:
        db.execute("UPDATE games SET kind = 'x', started_at = 'y' WHERE id = 'gum'")
        db.execute("UPDATE games SET location = CAST(x'ff' AS TEXT) WHERE id = 'quick'")
    page = open_page(f"{server.url}/history")
    expect(tiles(page)).to_have_count(8)
    tap(page, "share the win")
    see(page, "is damaged and cannot be opened")
    tap(page, "Delete this game")
    tap(page, "‹ History")
    expect(tiles(page)).to_have_count(7)


@pytest.mark.parametrize(("size", "dark"), [((390, 844), True), (harness.TABLET, False)])
def test_every_view_suits_a_finger_and_a_screen_reader(server, table, open_page, size, dark):
    by_hand.fill(table)
    by_hand.save(table, by_hand.duel("long", "W" * 40, ":red[x]", day=9, location="M" * 200))
    samples.add(table)
    page = open_page(f"{server.url}/history", size, dark)
    for name in (
        *("Anyone", "Any time", "Statistics", "Joyride", "Tonight", "Backup", "Players"),
        *("WWW", "See their games", "WWW.* wins", "Replay", "Next step", "Share"),
    ):
        tap(page, re.compile(name))
        if name == "Backup":
            see(page, "Restore or import")
        assert page.get_by_text("We can't open this").count() == 0, name
        assert page.evaluate(TOO_SMALL) == [], name
        assert not page.evaluate(SIDEWAYS), name
        faults = Axe().run(page).response["violations"]
        assert [f for f in faults if f["impact"] in ("serious", "critical")] == [], name
