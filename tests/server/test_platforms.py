"""Systems that the tests do not run on, as far as each can be imitated here."""

import ast
import asyncio
import json
import os
import shutil
import socket
import sys
import sysconfig
from types import SimpleNamespace

import pytest
import uvicorn
from playwright.sync_api import expect

import run
from companion.hosts.streamlit.host import describe_folder
from companion.hosts.streamlit.launch import run as run_server
from tests.data_layer.test_compatibility import FORMAT_1
from tests.harness import ROOT, Server, new_page, watch
from tests.server.client import host

SAFARI_17 = """
const iterators = Object.getPrototypeOf(Object.getPrototypeOf([].keys()));
for (const name of Object.getOwnPropertyNames(iterators)) delete iterators[name];
for (const [owner, names] of [
  [window, "Iterator requestIdleCallback Float16Array"],
  [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [URL, "parse"],
  [RegExp, "escape"], [AbortSignal, "any"], [Element.prototype, "checkVisibility"],
  [Document.prototype, "startViewTransition"],
  [Set.prototype, "union intersection difference isSubsetOf isSupersetOf isDisjointFrom"],
]) for (const name of names.split(" ")) delete owner[name];
"""
SAFARI_16 = """
window.RegExp = new Proxy(RegExp, { construct(real, [pattern, flags]) {
  if (flags?.includes("v")) throw new SyntaxError("Invalid flags");
  return new real(pattern, flags);
} });
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    data = tmp_path_factory.mktemp("platforms")
    shutil.copy(FORMAT_1 / "companion.sqlite3", data)
    with Server(data) as server:
        yield server


@pytest.fixture
def page(browser):
    page = new_page(browser)
    yield page
    page.context.close()


def test_the_app_runs_without_what_safari_17_lacks(app, page):
    faults = watch(page, app.url)
    page.add_init_script(SAFARI_17)
    page.goto(app.url)
    assert page.evaluate("typeof Iterator + typeof [].keys().map") == "undefinedundefined"
    page.get_by_role("button", name="New Jungle Race").first.tap()
    expect(page.get_by_label("Player's name")).to_be_visible()
    page.goto(f"{app.url}/jungle_race?game=family&view=charts")
    expect(page.locator(".js-plotly-plot .main-svg").first).to_be_attached()
    assert faults == []


def test_an_older_browser_is_told_so(app, page):
    page.add_init_script(SAFARI_16)
    page.goto(app.url)
    expect(page.get_by_role("alert")).to_contain_text("needs Safari 17")


def test_a_home_screen_app_is_never_sent_to_a_download_that_it_cannot_leave(app, page):
    assert json.loads(host(app).get("/manifest.webmanifest").body)["display"] == "browser"
    page.add_init_script("navigator.standalone = true")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{app.url}/history?view=backup")
    page.locator('a[href*="_download/backup"]').first.tap()
    expect(page.get_by_role("dialog")).to_contain_text(f"download it there: 127.0.0.1:{app.port}")
    page.get_by_role("dialog").get_by_role("button", name="Close").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert [url for url in asked if "_download" in url] == []

    page.goto(f"{app.url}/_download/sheet?game=family")
    page.get_by_role("link", name="Back to the game").tap()
    expect(page).to_have_url(f"{app.url}/history?game=family")
    expect(page.locator("main.rc")).to_contain_text("Zoë wins")


def test_windows_gets_the_loop_that_survives_a_failed_accept(monkeypatch):
    loops = []

    def server(options):
        with monkeypatch.context() as windows:
            windows.setattr(sys, "platform", "win32")
            windows.setattr(asyncio, "ProactorEventLoop", object, raising=False)
            loops.append(options.get_loop_factory())
        return SimpleNamespace(run=lambda sockets: None)

    monkeypatch.setattr(uvicorn, "Server", server)
    with socket.socket() as unbound:
        run_server(None, unbound)
    assert loops == [asyncio.SelectorEventLoop]


@pytest.mark.skipif(os.name != "posix", reason="needs a symbolic link")
def test_a_redirected_folder_is_shown_where_it_is_with_a_warning(tmp_path):
    real = tmp_path.resolve() / "Packages/PythonSoftwareFoundation.Python.3.13_q/LocalCache/Local"
    real.mkdir(parents=True)
    (tmp_path / "Local").symlink_to(real)
    where, warning = describe_folder(tmp_path / "Local")
    assert (where, "Microsoft Store" in str(warning)) == (str(real), True)
    assert describe_folder(tmp_path) == (str(tmp_path.resolve()), None)


NO_WHEEL = "ERROR: No matching distribution found for pyarrow!=25.0.0,<27,>=12.0.0"
OFFLINE = "WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\n"


@pytest.mark.parametrize(
    ("platform", "said", "advice"),
    [
        ("win-arm64", NO_WHEEL, r"pyarrow is not ready-made .* win-arm64.*installer \(64-bit\)"),
        ("win32", NO_WHEEL.replace("pyarrow", "pandas"), r"pandas is not .*installer \(64-bit\)"),
        ("linux-armv7l", "ERROR: Failed building wheel for msgspec", "A package is .* 64-bit"),
        ("win32", OFFLINE + NO_WHEEL, "Check the connection"),
        ("win-amd64", "OSError: [Errno 28] No space left on device", "The disk is full"),
        ("win-amd64", "OSError: [WinError 5] Access is denied: 'numpy'", "lines above"),
    ],
)
def test_a_failed_set_up_names_its_real_cause(tmp_path, monkeypatch, platform, said, advice):
    (tmp_path / "pip.py").write_text(f"raise SystemExit({said!r})", encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / "env")
    monkeypatch.setattr(run, "PYTHON", sys.executable)
    monkeypatch.setattr(run, "succeeds", lambda *_: run.VENV.exists())
    monkeypatch.setattr(run, "create", lambda clear: run.VENV.mkdir())
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    with pytest.raises(SystemExit, match=advice):
        run.set_up([run.APP])
    assert not run.VENV.exists()


def test_an_old_python_can_read_run_py_and_evaluates_no_new_annotation():
    tree = ast.parse((ROOT / "run.py").read_bytes(), feature_version=(3, 6))
    nodes = list(ast.walk(tree))
    hints = [getattr(node, part, None) for node in nodes for part in ("annotation", "returns")]
    assert {type(hint) for hint in hints if hint} == {ast.Constant, ast.Name}
