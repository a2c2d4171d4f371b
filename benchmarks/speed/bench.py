"""What every part shares: a browser, the servers, and the rows of the report."""

import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import Browser, Page

from benchmarks.speed import games
from companion.saves.saves import Saves
from companion.transfer import importing
from tests import harness

HERE = Path(__file__).parent
BARE_BUTTON = "[data-testid=stButton] button"
FEW, MANY = 100, 10_000


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        cells = (self.measure, self.ours, self.beside, self.ratio, self.target, verdict)
        return f"| {' | '.join(cells)} |"


def compared(
    measure: str, ours: float, name: str, theirs: float, most: float | None = None, unit: str = "ms"
) -> Row:
    def shown(value: float) -> str:
        return f"{value:,.0f} {unit}" if value >= 10 else f"{value:.2f} {unit}"

    ratio = ours / theirs
    target, met = (f"≤ {most}×", ratio <= most) if most else ("", None)
    return Row(measure, shown(ours), f"{name} {shown(theirs)}", f"{ratio:.2f}×", target, met)


def p95(times: Sequence[float]) -> float:
    return quantiles(times, n=20, method="inclusive")[-1]


def button(key: str) -> str:
    return f'[data-tap="{key}"]'


def tap(page: Page, selector: str, until: str = "body") -> float:
    """Touch a button, and return the milliseconds until its answer was painted."""
    page.touchscreen.tap(*page.evaluate("aim => stopwatch.aim(...aim)", [selector, until]))
    return float(page.evaluate("stopwatch.read()"))


class Bench:
    """Servers and pages last until the end of the part that asked for them."""

    def __init__(self, browser: Browser, folder: Path, taps: int) -> None:
        self.browser, self.folder, self.taps = browser, folder, taps
        self.part = ExitStack()
        self.import_seconds: dict[int, float] = {}
        self._numbers = count()

    def history(self, size: int) -> Path:
        """A data folder with this many finished games, made once for the whole run."""
        folder = self.folder / f"history-{size}"
        if size not in self.import_seconds:
            data, saves = games.backup(size), Saves(folder)
            with closing(saves):
                began = time.perf_counter()
                importing.import_file(saves, data)
                self.import_seconds[size] = time.perf_counter() - began
        return folder

    def empty(self) -> Path:
        return self.folder / f"empty-{next(self._numbers)}"

    def saves(self, folder: Path) -> Saves:
        saves = Saves(folder)
        self.part.callback(saves.close)
        return saves

    def app(self, folder: Path, code: Path = harness.ROOT) -> harness.Server:
        return self.part.enter_context(harness.Server(folder, cwd=code))

    def bare(self) -> harness.Server:
        command = [sys.executable, str(HERE / "bare.py")]
        return self.part.enter_context(harness.Server(self.folder, command=command))

    def page(self, url: str | None = None, beside: Page | None = None) -> Page:
        """A new device, or one more tab `beside` a page, sharing its cache."""
        if beside:
            page = beside.context.new_page()
        else:
            page = harness.new_page(self.browser)
            self.part.callback(page.context.close)
        page.add_init_script(path=HERE / "stopwatch.js")
        return visit(page, url) if url else page


def visit(page: Page, url: str) -> Page:
    page.goto(url)
    usable(page)
    return page


def usable(page: Page) -> float:
    """Wait for a button to be painted, and return the time of day when it was, in seconds."""
    ready = f"[data-tap], {BARE_BUTTON}"
    return float(page.evaluate("ready => stopwatch.usable(ready)", ready)) / 1000
