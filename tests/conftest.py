import logging
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.core import words
from companion.saves import current
from tests import harness

PATIENCE_MS = 60_000


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = {report.longrepr[2] for report in skipped if "test_engines" in report.nodeid}
    for reason in sorted(reasons):
        terminalreporter.write_line(reason.removeprefix("Skipped: "))


@pytest.fixture(autouse=True)
def ticking_clock(monkeypatch):
    """People never act twice in one millisecond. A test can, above all on a coarse clock."""

    class Clock(words.datetime):
        last = datetime.min.replace(tzinfo=UTC)

        @classmethod
        def now(cls, tz):
            cls.last = max(super().now(tz), cls.last + timedelta(milliseconds=1))
            return cls.last

    monkeypatch.setattr(words, "datetime", Clock)


@pytest.fixture
def saved_games(tmp_path, monkeypatch, caplog):
    """The `Saves` of screens with no browser. A screen or a tap that fails, fails the test."""
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path / "data"))
    saves = current.saves()
    yield saves
    saves.close()
    failures = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not failures, logging.Formatter().format(failures[0])


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        running = harness.chromium(playwright)
        yield running
        running.close()


@pytest.fixture
def server(tmp_path):
    with harness.Server(tmp_path / "data") as running:
        yield running
        assert "Traceback" not in running.output, running.output


@pytest.fixture
def open_page(browser):
    """Opens a link on a new device. A script error or an outside request fails the test."""
    opened = []

    def open_page(url, size=harness.TABLET, dark=False, timezone=None):
        page = harness.new_page(browser, size, dark, timezone)
        opened.append((page, harness.watch(page, url)))
        page.goto(url)
        return page

    yield open_page
    for page, _ in opened:
        page.context.close()
    assert [fault for _, faults in opened for fault in faults] == []
