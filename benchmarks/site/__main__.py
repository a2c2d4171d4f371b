"""Measure the offline site in Chromium, beside a bare Streamlit app, and print a Markdown table."""

import argparse
import gzip
import io
import os
import platform
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from playwright.sync_api import expect, sync_playwright

from benchmarks.site.devices import Installed
from benchmarks.site.slowing import slowed
from benchmarks.speed.bench import BARE_BUTTON, Bench, Row, compared, tap
from benchmarks.speed.footprint import time_start
from benchmarks.speed.repaint import TAPS, in_turn
from companion.hosts.browser.builder.site import build
from tests import harness
from tests.site.support import FileServer

_SPIN = """() => {
  const began = performance.now();
  let x = 1;
  for (let i = 0; i < 5e7; i++) x = (Math.imul(x, 31) + i) | 0;
  self.spun = x;
  return performance.now() - began;
}"""
# For each tap that saves: the time in Python, and the time until its blocks are durable.
_PROFILE = """() => {
  const { transaction } = IDBDatabase.prototype;
  const handle = self.onmessage;
  let asked;
  self.parts = [];
  self.onmessage = (event) => ((asked = performance.now()), handle(event));
  IDBDatabase.prototype.transaction = function (...how) {
    const began = performance.now();
    const made = transaction.apply(this, how);
    made.addEventListener("complete", () => parts.push([began - asked, performance.now() - began]));
    return made;
  };
}"""


def size(site: Path) -> Iterator[Row]:
    files = [path.read_bytes() for path in site.rglob("*") if path.is_file()]
    packed = sum(len(gzip.compress(data, 6)) for data in files) / 1e6
    yield Row("Everything downloaded, gzip", f"{packed:.2f} MB", "", "", "≤ 10 MB", packed <= 10)
    yield Row("From a server that does not compress", f"{sum(map(len, files)) / 1e6:.2f} MB")


def speed(bench: Bench, site: Path, games: int, starts: int) -> Iterator[Row]:
    with FileServer(site) as files:
        usual, full = Installed(bench, files.url), Installed(bench, files.url, bench.history(games))
    bare, many = bench.bare(), f"{games:,} games saved"
    rounds = [(time_start(bench, bare), _open(usual), _open(full)) for _ in range(starts)]
    yardstick, opening, long = map(median, zip(*rounds, strict=True))
    yield compared("Opening from the cache, offline", opening, "bare", yardstick, 0.85, "s")
    yield compared(f"The same with {many}", long, "bare", yardstick, unit="s")
    for key in ("new:jungle-race", "new:joyride", "history", "rules"):
        _open(usual)
        took = tap(usual.page, f'[data-tap="{key}"]')
        yield Row(f"The first tap, 2 s after Home: {key}", f"{took:.0f} ms")

    bare_page, medians = bench.page(bare.url), {}
    in_worker = usual.page.workers[0].evaluate
    in_worker(_PROFILE)
    for name, job in TAPS.items():
        bare_taps = (tap(bare_page, BARE_BUTTON) for _ in count())
        laps = in_turn(bench, bare_taps, job(usual.side()), job(full.side()))
        theirs, medians[name], long = map(median, laps)
        yield compared(f"{name}, median", medians[name], "bare", theirs, 1)
        yield compared(f"{name}, {many}", long, "usual", medians[name], 1.3)
        python, saving = map(median, zip(*in_worker("parts.splice(0)"), strict=True))
        yield Row(f"{name}: Python, saving", f"{python:.0f} ms, {saving:.0f} ms")

    name, job = next(iter(TAPS.items()))
    quick = min(in_worker(_SPIN), in_worker(_SPIN))
    with slowed(usual.profile):
        yield compared("Slowed: a loop in the worker, as a check", in_worker(_SPIN), "usual", quick)
        (slow,) = in_turn(bench, job(usual.side()))
    yield compared(f"Slowed: {name.lower()}, median", median(slow), "usual", medians[name])
    usual.shut()
    usual.page.goto(f"{usual.url}/licences.txt")  # So that the site's process is there to slow.
    with slowed(usual.profile):
        took = usual.open()
    yield compared("Slowed: opening", took, "usual", opening, unit="s")


def _open(installed: Installed) -> float:
    installed.shut()
    took = installed.open()
    installed.page.wait_for_timeout(2000)  # The other screens are being imported.
    return took


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.site", description=__doc__)
    parser.add_argument("--taps", type=int, default=20, help="timed taps of each kind")
    parser.add_argument("--starts", type=int, default=3, help="timed openings")
    parser.add_argument("--games", type=int, default=1000, help="games in the long history")
    options = parser.parse_args()
    if min(options.taps, options.starts, options.games) < 1:
        parser.error("each number must be at least 1")

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        bench, site = (
            Bench(harness.chromium(playwright), Path(folder), options.taps),
            Path(folder, "site"),
        )
        build(site)
        print(
            f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
            f"Chromium {bench.browser.version}.\n\n"
            "| Measure | Offline site | Beside | Ratio | Target | Met |\n"
            "|---|---|---|---|---|---|"
        )
        with bench.part:
            for rows in (size(site), speed(bench, site, options.games, options.starts)):
                for row in rows:
                    print(row)


if __name__ == "__main__":
    main()
