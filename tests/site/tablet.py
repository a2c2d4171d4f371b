"""A tablet that runs the offline site, and ways to see what its browser has stored."""

import base64
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from playwright.sync_api import expect

from benchmarks.speed import games
from companion.saves.saves import Saves
from companion.transfer import exporting
from tests import harness
from tests.screens.device import Device

# The one tap that these tests rely on. It can be made any number of times, and always saves.
END_TURN = 'main.rc [data-tap^="end-turn"]'
FOLLOW = "document.addEventListener('rc:paint', (event) => (window.frame = event.detail))"
STORAGE = """
const stored = async () => {
  const request = indexedDB.open((await indexedDB.databases())[0].name);
  return new Promise((done) => (request.onsuccess = () => done(request.result)));
};"""
_FILES = """async (app) => {
  const { Blocks } = await import(new URL("blocks.js", app));
  const blocks = new Blocks((await indexedDB.databases())[0].name);
  const text = (file) => new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
    reader.readAsDataURL(new Blob(file.blocks));
  });
  const state = await blocks.load();
  blocks.disconnect();
  return Promise.all([...state].map(async ([name, file]) => [name, await text(file)]));
}"""


def a_race() -> tuple[str, bytes]:
    """The id and the game file of a Joyride that has just begun."""
    with TemporaryDirectory() as folder, closing(Saves(Path(folder))) as saves:
        game = games.joyride(saves, 1)
        return game, exporting.game_bytes(saves, game)


def with_profile(browser, folder: Path):
    """A browser with storage on disk, where an ordinary test's browser keeps it in memory."""
    size = dict(zip(("width", "height"), harness.TABLET, strict=True))
    kind = browser.browser_type
    options = harness.launch_options(SimpleNamespace(chromium=kind))
    return kind.launch_persistent_context(folder, has_touch=True, viewport=size, **options)


class Tablet(Device):
    def __init__(self, page, url: str, link: str = ""):
        self.url = url
        page.add_init_script(FOLLOW)
        page.goto(f"{url}/{link}")
        super().__init__(page)

    @property
    def revision(self) -> int:
        return self.page.evaluate("frame.revision")

    @property
    def app(self) -> str:
        """The address of a file of the version that is running."""
        return self.page.evaluate("document.querySelector('script[src$=\"page.js\"]').src")

    def go(self, link: str):
        """As the Back button would, which is far quicker than opening the app again."""
        self.page.evaluate(
            """(link) => new Promise((done) => {
                document.addEventListener("rc:paint", done, { once: true });
                history.pushState(null, "", link);
                dispatchEvent(new PopStateEvent("popstate"));
            }).then(() => null)""",
            f"{self.url}/{link}",
        )

    def ready(self):
        expect(self.page.get_by_text("Ready for offline use").first).to_be_visible()
        return self

    def upload(self, data: bytes):
        self.go("history?view=backup")
        file = {"name": "games.json", "mimeType": "application/json", "buffer": data}
        before = self.page.evaluate("frame.handled")
        self.main.locator("input[type=file]").set_input_files(file)
        self.page.wait_for_function(
            """(before) => frame.handled > before && !frame.working && !raceCompanion.waiting()
                && !document.getElementById("rc-upload")""",
            arg=before,
            timeout=600_000,
        )

    def link_to(self, file: str):
        return self.main.locator(f'a[href*="_download/{file}?"]').first

    def download(self, file: str) -> bytes:
        with self.page.expect_download() as download:
            self.press(self.link_to(file))
        return download.value.path().read_bytes()

    def start_race(self):
        self.game, data = a_race()
        self.upload(data)
        self.go(f"joyride?game={self.game}")
        return self

    def end_turn(self):
        self.press(self.page.locator(END_TURN).first)

    def stored(self, folder: Path) -> Path:
        """A data folder made of what is in the browser's storage, checked by another SQLite."""
        folder.mkdir()
        for name, address in self.page.evaluate(_FILES, self.app):
            (folder / name).write_bytes(base64.b64decode(address.partition(",")[2]))
        with closing(sqlite3.connect(folder / "companion.sqlite3")) as db:
            assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return folder

    def stored_revision(self) -> int:
        with (
            TemporaryDirectory() as scratch,
            closing(Saves(self.stored(Path(scratch, "games")))) as saves,
        ):
            return saves.open(self.game).row.revision
