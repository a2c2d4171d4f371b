"""The site as an app, with no browser around it.

Safari cannot be run here. Its faults are played by stand-ins in Chromium, which behave as WebKit's
source and bug reports say that it does.
"""

import sqlite3
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from benchmarks.speed import games
from tests.site.tablet import STORAGE, Tablet, with_profile

_IPAD_APP = """
for (const [name, value] of Object.entries({
  vendor: "Apple Computer, Inc.", platform: "MacIntel", maxTouchPoints: 5, standalone: true,
})) Object.defineProperty(navigator, name, { value });
navigator.canShare = () => true;
navigator.share = async ({ files }) => {
  if (!window.accepts) throw new DOMException("", "AbortError");
  window.shared = files[0].name;
};
"""
# Opening it again does not help: only a new page gets a new connection.
_LOSE_THE_STORAGE_PROCESS = """() => {
  IDBDatabase.prototype.transaction = IDBFactory.prototype.open = () => {
    throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
  };
}"""
_DAMAGE = f"""async (how) => {{ {STORAGE}
  const db = await stored();
  const change = db.transaction("blocks", "readwrite");
  const [store, first] = [change.objectStore("blocks"), ["companion.sqlite3", 0]];
  if (how === "the index is lost") store.delete("index");
  else for (const key of [first, ["companion.sqlite3-wal", 0]]) {{
    store.get(key).onsuccess = ({{ target }}) => store.put(target.result.fill(7, 0, 100), key);
  }}
  await new Promise((done) => (change.oncomplete = done));
  db.close();
}}"""


def button(tablet, name):
    return tablet.page.get_by_role("button", name=name, exact=True)


def test_chromium_can_install_it_from_a_sub_folder(browser, files, tmp_path):
    with with_profile(browser, tmp_path / "profile") as context:
        page = Tablet(context.new_page(), files.url, "history/").ready().page
        tools = context.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = tools.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == f"{files.url}/"


def test_an_ipad_app_says_truly_whether_its_backup_was_saved(first_visit):
    tablet = first_visit(_IPAD_APP).ready()
    page, downloads = tablet.page, []
    page.on("download", lambda download: downloads.append(download))
    assert page.workers[0].evaluate("navigator.maxTouchPoints") == 5
    tablet.upload(games.backup(5))
    tablet.press(tablet.link_to("backup"))
    expect(page.get_by_role("dialog")).to_contain_text("The file was not saved")
    button(tablet, "Close").tap()
    tablet.go("")
    tablet.sees("5 games with no backup")
    tablet.lacks("seven days")

    tablet.go("history?view=backup")
    tablet.press(tablet.link_to("backup"))
    expect(button(tablet, "Try again")).to_be_visible()
    page.evaluate("window.accepts = true")
    button(tablet, "Try again").tap()
    tablet.sees("The file has gone to the app or folder that you chose")
    tablet.lacks("no backup")
    assert "backup" in page.evaluate("shared")
    assert downloads == []


def test_when_storage_is_lost_there_is_a_way_to_reload(tablet):
    before = tablet.start_race().revision
    tablet.page.workers[0].evaluate(_LOSE_THE_STORAGE_PROCESS)
    for _ in range(2):
        tablet.end_turn()
        tablet.sees("Not saved", "Tap Reload")
    with tablet.page.expect_navigation():
        button(tablet, "Reload").tap()
    tablet.settle()
    tablet.end_turn()
    assert tablet.revision == tablet.stored_revision() == before + 1
    expect(button(tablet, "Reload")).to_be_hidden()


@pytest.mark.parametrize("how", ["the index is lost", "blocks are overwritten"])
def test_damaged_games_can_be_copied_and_then_left_behind(tablet, how, tmp_path):
    page = tablet.start_race().page
    page.goto(f"{tablet.url}/licences.txt")
    page.evaluate(_DAMAGE, how)
    page.goto(f"{tablet.url}/")
    expect(page.get_by_text("The games in this browser are damaged")).to_be_visible()
    button(tablet, "Start again").tap()
    button(tablet, "Close").tap()
    with page.expect_download() as copy:
        button(tablet, "Save a copy").tap()
    ZipFile(copy.value.path()).extractall(tmp_path)
    assert any(b"Ana" in file.read_bytes() for file in tmp_path.glob("companion.sqlite3*"))
    if how == "the index is lost":
        db = sqlite3.connect(tmp_path / "companion.sqlite3")
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        db.close()

    button(tablet, "Start again").tap()
    button(tablet, "Yes, erase them").tap()
    tablet.settle()
    assert page.url == f"{tablet.url}/history?view=backup"
    assert tablet.start_race().revision == tablet.stored_revision()


def test_the_score_sheet_prints_alone_and_back_closes_it(tablet):
    page = tablet.start_race().page
    tablet.go(f"history?game={tablet.game}&tool=share")
    link = page.url
    tablet.press(tablet.link_to("sheet"))
    expect(page.frame_locator("dialog iframe").locator("body")).to_contain_text("Ana")
    expect(button(tablet, "Print")).to_be_in_viewport(ratio=1)
    page.emulate_media(media="print")
    expect(page.locator("#printed").get_by_text("Ana").first).to_be_visible()
    for part in ("dialog", "main.rc"):
        expect(page.locator(part)).to_be_hidden()
    page.emulate_media(media="screen")
    page.evaluate("history.back()")
    expect(page.locator("dialog, #printed")).to_have_count(0)
    tablet.settle()
    assert page.url == link
