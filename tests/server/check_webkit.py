"""Joining, scoring and reconnecting in WebKit, the engine of Safari.

Needs Debian's webkit2gtk-driver and xvfb, so it runs only when named:

    xvfb-run -s "-screen 0 1400x1100x24" python run.py test tests/server/check_webkit.py

It leaves screenshots in pytest's temporary folder.
"""

import base64
import http.client
import json
import subprocess
import time
from contextlib import closing, suppress

import pytest

from companion.hosts.streamlit import lan
from companion.table.table import Table
from tests.harness import TABLET, Server, free_port

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
"""


class WebKit:
    """The few WebDriver commands that this check needs."""

    def __init__(self, port):
        self.port, self.session = port, ""
        eventually(lambda: self.ask("GET", "/status"))
        self.session = "/session/" + self.ask("POST", "/session", capabilities={})["sessionId"]
        self.ask("POST", "/window/rect", width=TABLET[0], height=TABLET[1] + 40)

    def ask(self, method, path, **body):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=90)) as connection:
            connection.request(
                method, self.session + path, json.dumps(body) if method == "POST" else None
            )
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise LookupError(value)
        return value

    def run(self, script):
        return self.ask("POST", "/execute/sync", script=script, args=[])

    def find(self, selector):
        found = eventually(
            lambda: self.ask("POST", "/element", using="css selector", value=selector)
        )
        return f"/element/{found[_ELEMENT]}"

    def type(self, selector, text):
        self.ask("POST", self.find(selector) + "/value", text=text + "\ue007")

    def tap(self, *keys):
        for key in keys:
            time.sleep(0.4)  # Any sooner may count as a double tap.
            start, _, end = key.partition("*")
            button = f'[data-tap^="{start}"]' + (f'[data-tap$="{end}"]' if end else "")
            self.ask("POST", self.find(f"{button}:enabled") + "/click")
            self.find("main.rc[aria-busy=false]")

    def sees(self, words):
        return eventually(
            lambda: words in " ".join(self.run("return document.body.innerText").split())
        )

    def screenshot(self, path):
        time.sleep(0.5)  # Animations end.
        path.write_bytes(base64.b64decode(self.ask("GET", "/screenshot")))


def eventually(attempt):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        with suppress(LookupError, ConnectionError):
            if result := attempt():
                return result
        time.sleep(0.1)
    result = attempt()
    assert result
    return result


@pytest.fixture
def webkit():
    port = free_port()
    with subprocess.Popen(["WebKitWebDriver", f"--port={port}"]) as driver:
        try:
            browser = WebKit(port)
            yield browser
            print("The page ended as:", browser.run("return document.body.innerText"))
            browser.ask("DELETE", "")
        finally:
            driver.terminate()


def test_a_guest_joins_scores_and_reconnects(webkit, tmp_path):
    with Server(tmp_path / "data", lan=True) as server:
        webkit.ask("POST", "/url", url=f"{server.guest_url}/jungle_race")
        assert webkit.sees("Join the table")
        webkit.screenshot(tmp_path / "join.png")
        webkit.type("#join", server.code.lower())
        assert webkit.sees("Who is playing?")
        webkit.run(_NOTE_FAULTS)
        for name in ("Ana", "Ben"):
            webkit.type("input[name=name]", name)
            webkit.find(f'[data-tap="out:{name}"]')
        webkit.screenshot(tmp_path / "players.png")
        webkit.tap("start", "place:turtle", "place:gorilla", "place:giraffe", "place:rabbit")
        webkit.tap("cards:*:turtle:2")

        server.kill()
        assert webkit.sees("Can't reach the computer")
        server.start()
        webkit.tap("cards:*:gorilla:3")
        assert webkit.sees("= 12")
        webkit.screenshot(tmp_path / "hand.png")
        webkit.tap("next:", "score")
        assert webkit.sees("Ana takes 12")
        webkit.screenshot(tmp_path / "results.png")
        webkit.tap("mode:live", "play:rabbit")
        webkit.screenshot(tmp_path / "live.png")
        webkit.tap("view:charts")
        webkit.find(".js-plotly-plot .main-svg")
        webkit.screenshot(tmp_path / "charts.png")
        assert webkit.run("return faults") == []

        webkit.ask("POST", "/refresh")
        assert webkit.sees("Score sheet")
        webkit.tap("home")
        assert webkit.sees("Resume")
        webkit.screenshot(tmp_path / "home.png")
        table = Table(server.data)
        with closing(table):
            lan.change_code(table)
        assert webkit.sees("Join the table")
