"""The real app and a real browser, for the tests, the screenshots and the benchmark."""

import http.client
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from companion.saves import join_keys
from companion.saves.saves import Saves

ROOT = Path(__file__).resolve().parents[1]
TABLET = (1180, 820)
_START_SECONDS = 120


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Server:
    """`python -m companion` on a free port, with its own data folder."""

    def __init__(
        self, data: Path, lan: bool = False, *, command: list[str] | None = None, cwd: Path = ROOT
    ) -> None:
        self.data, self.lan, self.cwd = data, lan, cwd
        self.command = command or [sys.executable, "-m", "companion"]
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        # Still loopback, but not a name of the host's, so under --lan the gate sees a guest.
        self.guest_url = f"http://127.0.0.2:{self.port}"
        self._process = None
        self._log = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._log.close()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def output(self) -> str:
        """All that it has printed, over every restart."""
        self._log.seek(0)
        return self._log.read().decode("utf-8", "replace")

    @property
    def code(self) -> str:
        saves = Saves(self.data)
        try:
            return join_keys.keys(saves).code
        finally:
            saves.database.close()

    def arguments(self) -> list[str]:
        return ["--port", str(self.port), "--no-browser", *(["--lan"] if self.lan else [])]

    def start(self) -> Self:
        self._log = self._log or tempfile.TemporaryFile("a+b")  # noqa: SIM115
        self._process = subprocess.Popen(
            [*self.command, *self.arguments()],
            cwd=self.cwd,
            env={**os.environ, "COMPANION_DATA": str(self.data)},
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
        )
        deadline = time.monotonic() + _START_SECONDS
        while not self._answers():
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        return self

    def kill(self) -> None:
        """With no chance to tidy up, as in a power cut."""
        if self._process is not None:
            self._process.kill()
            self._process.wait()

    def restart(self) -> Self:
        self.kill()
        return self.start()

    def _answers(self) -> bool:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=10)
        try:
            connection.request("GET", "/_stcore/health")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()


def new_page(
    browser: Browser,
    size: tuple[int, int] = TABLET,
    dark: bool = False,
    timezone: str | None = None,
) -> Page:
    """A touch screen with cookies of its own: one more device."""
    context = browser.new_context(
        viewport={"width": size[0], "height": size[1]},
        has_touch=True,
        color_scheme="dark" if dark else "light",
        timezone_id=timezone,
    )
    return context.new_page()


def watch(page: Page, url: str) -> list[str]:
    """A list that grows with each script error, and each attempt to reach another host."""
    faults = []

    def requested(request):
        target = urlsplit(request.url)
        if target.scheme not in ("blob", "data") and target.hostname != urlsplit(url).hostname:
            faults.append(f"A request to another host: {request.url}")

    def logged(message):
        # A request that the policy blocks is never made, but is still a fault of ours.
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    page.on("pageerror", lambda error: faults.append(f"A script error: {error.stack or error}"))
    page.on("request", requested)
    page.on("websocket", requested)
    page.on("console", logged)
    return faults


def chromium(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(**launch_options(playwright))


def launch_options(playwright: Playwright) -> dict[str, Any]:
    """For a Chromium that is installed first if there is none. Raises if that fails."""
    path = _find_chromium(playwright) or _install_chromium(playwright)
    # The browser's own background requests go nowhere.
    only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.*"
    return {"executable_path": path, "args": [only_loopback]}


def _find_chromium(playwright: Playwright) -> str | None:
    if chosen := os.environ.get("COMPANION_CHROMIUM"):
        if found := shutil.which(chosen):
            return found
        raise RuntimeError(f"COMPANION_CHROMIUM is {chosen}, which is not a program.")
    windows = filter(
        None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
    )
    programs = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
    macos = ("Chromium", "Google Chrome", "Microsoft Edge")
    places = [
        playwright.chromium.executable_path,
        *("chromium", "google-chrome", "google-chrome-stable", "chromium-browser", "chrome"),
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in macos),
        *(str(Path(folder, program)) for folder in windows for program in programs),
    ]
    return next(filter(None, map(shutil.which, places)), None)


def _install_chromium(playwright: Playwright) -> str:
    ways = [[[sys.executable, "-m", "playwright", "install", "chromium", "--no-shell"]]]
    if shutil.which("apt-get"):
        # Debian's package brings the system libraries too, but only root may install it.
        root = os.geteuid() == 0
        apt = ["apt-get", "-qq"] if root else ["sudo", "-n", "apt-get", "-qq"]
        debian = [[*apt, "update"], [*apt, "install", "-y", "chromium", "fonts-noto-color-emoji"]]
        ways.insert(0 if root else 1, debian)
    for commands in ways:
        for command in commands:
            if shutil.which(command[0]):
                print("Getting a Chromium:", *command, flush=True)
                subprocess.run(command, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
        if found := _find_chromium(playwright):
            return found
    raise RuntimeError(
        "The browser tests need Chromium, Chrome or Edge, and none could be found or installed. "
        "Install one, or set COMPANION_CHROMIUM to its path."
    )


if __name__ == "__main__":
    with sync_playwright() as driver:
        print("Browser tests use Chromium", chromium(driver).version)
