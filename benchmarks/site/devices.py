"""A browser with the offline site installed, and its storage on disk as a tablet's is."""

import base64
import time
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.speed import repaint
from benchmarks.speed.bench import HERE, Bench, usable
from companion.store.database import FILE_NAME
from companion.transfer import exporting
from tests.site.tablet import FOLLOW, Tablet, with_profile

_STORE = """async ([app, name, file, text]) => {
  const { BLOCK, Blocks } = await import(new URL("blocks.js", app));
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const length = Math.ceil(bytes.length / BLOCK);
  const blocks = Array.from({ length }, (_, at) => bytes.slice(at * BLOCK, (at + 1) * BLOCK));
  const storage = new Blocks(name);
  await storage.load();
  await storage.save(new Map([[file, { size: bytes.length, blocks }]]));
}"""


class Installed:
    def __init__(self, bench: Bench, url: str, games: Path | None = None) -> None:
        """`games` is a data folder to start from, which is quicker than importing it."""
        self.bench, self.url, self.profile = bench, url, bench.empty()
        self.context = bench.part.enter_context(with_profile(bench.browser, self.profile))
        self.context.add_init_script(path=HERE / "stopwatch.js")
        self.context.add_init_script(FOLLOW)
        self.tablet = Tablet(self.context.pages[0], url).ready()
        if games:
            app, page = self.tablet.app, self.tablet.page
            page.goto(f"{url}/licences.txt")
            data = base64.b64encode((games / FILE_NAME).read_bytes()).decode()
            page.evaluate(_STORE, [app, f"race-companion {urlsplit(url).path}/", FILE_NAME, data])

    def shut(self) -> None:
        """Leaves an empty tab, with nothing of the app running."""
        old, self.page = self.context.pages, self.context.new_page()
        for page in old:
            page.close()
        tools = self.context.new_cdp_session(self.page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")

    def open(self) -> float:
        """The seconds from asking for the address to a painted button."""
        began = time.time()
        self.page.goto(f"{self.url}/", wait_until="commit")
        took = usable(self.page) - began
        self.tablet.page = self.page
        return took

    def side(self) -> repaint.Side:
        saves = self.bench.saves(self.bench.empty())
        return _Side(self.page, self.url, saves, tablet=self.tablet)


@dataclass(frozen=True, kw_only=True)
class _Side(repaint.Side):
    tablet: Tablet

    def open(self, page: str, game: str, query: str = "") -> None:
        self.tablet.upload(exporting.game_bytes(self.saves, game))
        self.tablet.go(f"{page}?game={game}{query}")

    def tap(self, key: str) -> float:
        self.page.evaluate("raceCompanion.touches.forget()")  # These come faster than a finger's.
        return super().tap(key)
