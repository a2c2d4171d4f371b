"""Firefox and WebKit as a test's device. Playwright drives only its own builds of them."""

import base64
import http.client
import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress

from tests.harness import TABLET, free_port

PROGRAMS = {"Firefox": ("geckodriver", "firefox"), "WebKit": ("WebKitWebDriver", "Xvfb")}
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
_ENTER = "\ue007"
_PATIENCE_SECONDS = 150
_NOTE_FAULTS = """
window.faults ??= [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
"""


def missing(engine):
    return [program for program in PROGRAMS[engine] if not shutil.which(program)]


class WebDriverDevice:
    def __init__(self, port, capabilities):
        self._port, self._session = port, ""
        _eventually(lambda: self._ask("GET", "/status"))
        made = self._ask("POST", "/session", capabilities={"alwaysMatch": capabilities})
        self._session = f"/session/{made['sessionId']}"
        self._ask("POST", "/window/rect", width=TABLET[0], height=TABLET[1] + 80)

    def open(self, url):
        self._ask("POST", "/url", url=url)
        self.watch()

    def reload(self):
        assert self.faults() == []
        # Firefox's driver would refresh as Shift does, past the service worker.
        self.run("window.old = true; location.reload()")
        _eventually(lambda: self.run("return !window.old"))
        self.watch()

    def watch(self):
        self.run(_NOTE_FAULTS)

    def faults(self):
        """Script errors and blocked requests, since `watch` was called on this page."""
        return self.run("return window.faults ?? []")

    def run(self, script):
        return self._ask("POST", "/execute/sync", script=script, args=[])

    def find(self, selector):
        query = {"using": "css selector", "value": selector}
        return f"/element/{_eventually(lambda: self._ask('POST', '/element', **query))[_ELEMENT]}"

    def click(self, selector):
        self.find("main.rc[aria-busy=false]")
        self.run("raceCompanion.touches.forget()")  # These come faster than a finger's.
        _eventually(lambda: self._ask("POST", f"{self.find(selector)}/click") is None)
        self.find("main.rc[aria-busy=false]")

    def click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": x, "y": y}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._ask("POST", "/actions", actions=[{"type": "pointer", "id": "hand", "actions": steps}])

    def enter(self, selector, text):
        self._ask("POST", f"{self.find(selector)}/value", text=text + _ENTER)

    def text(self):
        return " ".join(self.run("return document.body.innerText").split())

    def sees(self, *texts):
        for text in texts:
            with suppress(TimeoutError):
                _eventually(lambda text=text: text in self.text())
            assert text in self.text()

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._ask("GET", "/screenshot")))

    def close(self):
        self._ask("DELETE", "")

    def _ask(self, method, path, **body):
        connection = http.client.HTTPConnection("127.0.0.1", self._port, _PATIENCE_SECONDS)
        with closing(connection):
            sent = json.dumps(body) if method == "POST" else None
            connection.request(method, self._session + path, sent)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise LookupError(value["message"] or value["error"], body)
        return value


@contextmanager
def started(engine, folder):
    """A browser that keeps all its files in `folder`."""
    port = free_port()
    env = os.environ | {f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "CONFIG", "DATA")}
    with ExitStack() as stack:
        if engine == "Firefox":
            driver = ["geckodriver", f"--port={port}", "--websocket-port=0"]
            driver += ["--profile-root", folder, "--log=error"]
            # With no names to look up, the browser's own background requests go nowhere.
            options = {"args": ["-headless"], "prefs": {"network.dns.disabled": True}}
            capabilities = {"moz:firefoxOptions": options}
        else:
            screen = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1100x24", "-nolisten", "tcp"]
            display = stack.enter_context(_running(screen, stdout=subprocess.PIPE))
            env["DISPLAY"] = f":{int(display.stdout.readline())}"
            driver, capabilities = ["WebKitWebDriver", f"--port={port}"], {}
        stack.enter_context(_running(driver, env=env))
        yield stack.enter_context(closing(WebDriverDevice(port, capabilities)))


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            if os.name == "nt":
                process.terminate()
            else:  # With the browser that it started, if that has not closed.
                os.killpg(process.pid, signal.SIGTERM)


def _eventually(attempt):
    deadline, failure = time.monotonic() + _PATIENCE_SECONDS, None
    while time.monotonic() < deadline:
        try:
            if result := attempt():
                return result
        except (LookupError, ConnectionError) as error:
            failure = error
        time.sleep(0.1)
    raise TimeoutError(failure)
