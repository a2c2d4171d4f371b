"""A tap is shown only once it is stored, and one that cannot be stored never happened."""

import json
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.speed import games
from tests.site.tablet import END_TURN, FOLLOW, STORAGE, Tablet, a_race, with_profile

_HOLD_UP_SAVES = f"""async () => {{ {STORAGE}
  const db = await stored();
  const store = db.transaction("blocks", "readwrite").objectStore("blocks");
  const again = () => (window.letGo ? db.close() : (store.get("index").onsuccess = again));
  again();
}}"""
_WEIGH_SAVES = """() => {
  const { put } = IDBObjectStore.prototype;
  const { transaction } = IDBDatabase.prototype;
  self.saves = [];
  IDBDatabase.prototype.transaction = function (...how) {
    const made = transaction.apply(this, how);
    saves.push({ bytes: 0, durability: made.durability });
    return made;
  };
  IDBObjectStore.prototype.put = function (value, key) {
    saves.at(-1).bytes += value.buffer?.byteLength ?? 0;
    return put.call(this, value, key);
  };
}"""


def storage_of(page, url):
    """Commands to the browser itself, so that its storage fails as it really would."""
    tools, origin = page.context.new_cdp_session(page), f"http://{urlsplit(url).netloc}"
    return lambda command, **more: tools.send(f"Storage.{command}", {"origin": origin, **more})


def test_a_tap_waits_for_its_save_which_is_small_however_many_games_there_are(tablet, tmp_path):
    tablet.upload(games.backup(150))
    tablet.start_race()
    before, words = tablet.revision, tablet.main.inner_text()
    tablet.page.evaluate(_HOLD_UP_SAVES)
    tablet.page.locator(END_TURN).first.tap()
    expect(tablet.page.get_by_text("Your last tap is not saved yet")).to_be_visible()
    assert (tablet.revision, tablet.main.inner_text()) == (before, words)
    tablet.page.evaluate("window.letGo = true")
    tablet.settle()
    assert tablet.revision == tablet.stored_revision() == before + 1

    worker = tablet.page.workers[0]
    worker.evaluate(_WEIGH_SAVES)
    for _ in range(3):
        tablet.end_turn()
    saves = worker.evaluate("saves")
    assert [save["durability"] for save in saves] == ["strict"] * 3
    whole = (tablet.stored(tmp_path / "games") / "companion.sqlite3").stat().st_size
    assert 0 < sorted(save["bytes"] for save in saves)[1] < 100_000 < whole / 10


def test_full_storage_says_not_saved_and_takes_the_tap_back(browser, files, tmp_path):
    with with_profile(browser, tmp_path / "profile") as context:
        game = Tablet(context.new_page(), files.url).ready().start_race().game
    files.stop()
    # Chromium remembers how much room there was, so it has to start with none.
    with with_profile(browser, tmp_path / "profile") as context:
        page = context.new_page()
        storage = storage_of(page, files.url)
        storage("overrideQuotaForOrigin", quotaSize=1)
        tablet = Tablet(page, files.url, f"joyride?game={game}")
        tablet.game, before = game, tablet.revision
        tablet.end_turn()
        tablet.sees("Not saved: this device's storage is full")
        assert tablet.revision == tablet.stored_revision() == before
        tablet.upload(games.backup(3))
        tablet.sees("Not saved: this device's storage is full")
        tablet.lacks("Added")
        assert len(json.loads(tablet.download("backup"))["games"]) == 1

        storage("overrideQuotaForOrigin")
        tablet.go(f"joyride?game={game}")
        tablet.end_turn()
        tablet.lacks("Not saved")
        assert tablet.revision == tablet.stored_revision() == before + 1


def test_cleared_storage_says_not_saved_and_the_next_tap_stores_everything(tablet):
    before = tablet.start_race().revision
    storage_of(tablet.page, tablet.url)("clearDataForOrigin", storageTypes="indexeddb")
    tablet.end_turn()
    tablet.sees("Not saved: this browser's storage was cleared")
    assert tablet.revision == before
    expect(tablet.page.get_by_role("button", name="Reload")).to_be_hidden()  # It would lose them.
    tablet.go("")
    tablet.sees("storage was cleared")
    tablet.go(f"joyride?game={tablet.game}")
    tablet.end_turn()
    assert tablet.revision == tablet.stored_revision() == before + 1

    # Whatever got past the lock, nothing is written over another's save.
    tablet.page.evaluate(
        f"""async () => {{ {STORAGE}
          const store = (await stored()).transaction("blocks", "readwrite").objectStore("blocks");
          store.get("index").onsuccess = ({{ target }}) =>
            store.put({{ ...target.result, stamp: "another" }}, "index");
        }}"""
    )
    tablet.end_turn()
    tablet.sees("Not saved: this screen is behind the saved games")
    assert tablet.stored_revision() == before + 1


def test_blocked_storage_says_so_and_never_pretends(browser, files, tmp_path):
    settings = tmp_path / "profile" / "Default" / "Preferences"
    settings.parent.mkdir(parents=True)
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    settings.write_text(json.dumps(blocked), "utf-8")
    with with_profile(browser, tmp_path / "profile") as context:
        tablet = Tablet(context.new_page(), files.url)
        tablet.sees("new ones are not saved", "Not ready for offline use")
        tablet.upload(a_race()[1])
        tablet.sees("Not saved: this browser's storage is blocked")
        tablet.go("")
        expect(tablet.main.locator('[data-tap^="resume"]')).to_have_count(0)


def test_a_second_tab_waits_its_turn_or_takes_it(tablet):
    link = tablet.start_race().page.url
    second = tablet.page.context.new_page()
    second.add_init_script(FOLLOW)
    second.goto(link)
    elsewhere = "Race Companion is open elsewhere"
    expect(second.get_by_text(elsewhere)).to_be_visible()
    assert second.workers == []
    tablet.end_turn()
    played = tablet.revision

    second.get_by_role("button", name="Use it here instead").tap()
    first, tablet.page = tablet.page, second
    tablet.settle()
    expect(first.get_by_text(elsewhere)).to_be_visible()
    assert tablet.revision == played
    tablet.end_turn()

    second.close()
    tablet.page = first
    tablet.settle()
    assert tablet.revision == tablet.stored_revision() == played + 1
