"""A stand-in for an old tablet.

Chromium's own CPU throttling leaves workers alone, and the app runs in one. So this stops the
tabs' whole processes for three milliseconds in every four.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.site import processes

_RUNS, _RESTS = 0.001, 0.003


@contextmanager
def slowed(profile: Path) -> Iterator[None]:
    """Applies to the tabs that are open now."""
    tabs, over = processes.of_tabs(profile), threading.Event()

    def stutter() -> None:
        while not over.is_set():
            for change, wait in ((psutil.Process.suspend, _RESTS), (psutil.Process.resume, _RUNS)):
                until = time.perf_counter() + wait
                for tab in tabs:
                    with suppress(psutil.NoSuchProcess):
                        change(tab)
                time.sleep(max(0, until - time.perf_counter()))

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
