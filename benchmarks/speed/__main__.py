"""Measure the real app in Chromium, and print a Markdown table."""

import argparse
import os
import platform
import sys
import tempfile
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.speed import desk, footprint, history, load, repaint
from benchmarks.speed.bench import Bench
from tests import harness

PARTS = {
    "taps": repaint.taps,
    "language": repaint.language,
    "scene": repaint.scene,
    "start": footprint.start,
    "memory": footprint.memory,
    "burst": load.burst,
    "tables": load.tables,
    "search": desk.search,
    "history": history.opening,
    "transfer": history.growth,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--taps", type=int, default=100, help="timed taps of each kind")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}; choose from {', '.join(PARTS)}")
    if options.taps < 2:
        parser.error("a percentile needs at least 2 taps")

    assert isinstance(sys.stdout, TextIOWrapper)
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        bench = Bench(harness.chromium(playwright), Path(folder), options.taps)
        print(
            f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
            f"Python {platform.python_version()}, Streamlit {version('streamlit')}, "
            f"Chromium {bench.browser.version}.\n\n"
            "| Measure | Race Companion | Beside | Ratio | Target | Met |\n"
            "|---|---|---|---|---|---|"
        )
        for name in options.parts or PARTS:
            with bench.part:
                for row in PARTS[name](bench):
                    print(row)


if __name__ == "__main__":
    main()
