"""The first visit, addresses, files going out and coming in, and browsers that will not do."""

import json
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from companion.core import language
from companion.hosts.browser import host
from companion.hosts.browser.builder import script_words
from companion.saves.saves import Saves
from companion.transfer import exporting, importing

RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1" / "backup.json"
_SPY = """
window.steps = [];
new MutationObserver((changes) => steps.push(...changes.map(({ target }) => target.value)))
  .observe(document, { subtree: true, attributeFilter: ["value"] });
navigator.storage.persist = async () => true;
navigator.wakeLock.request = async () => ((window.awake = true), { release() {} });
"""
_SHARE_SHEET = """() => {
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (window.shared) throw new DOMException("", "AbortError");
    window.shared = [file.name, await file.text()];
  };
}"""
# In a Python of its own, since the app leaves most imports until they are needed.
_IMPORT_EVERYTHING = """async (app) => {
  const { runtime, bundles } = document.documentElement.dataset;
  const inSite = (path) => new URL(`../${path}`, app).href;
  const files = { runtime: inSite(runtime), bundles: bundles.split(" ").map(inSite) };
  const python = `
import dis, importlib, pkgutil, types, companion
def imported(code):
    for step in dis.get_instructions(code):
        if step.opname == "IMPORT_NAME":
            yield step.argval
    for inner in code.co_consts:
        if isinstance(inner, types.CodeType):
            yield from imported(inner)
wanted, missing = set(), set()
for found in pkgutil.walk_packages(companion.__path__, "companion."):
    code = found.module_finder.find_spec(found.name).loader.get_code(found.name)
    wanted |= {found.name, *imported(code)}
for name in wanted:
    try:
        importlib.import_module(name)
    except ImportError as error:
        missing.add(error.name.partition(".")[0] if "companion" not in error.name else error.name)
" ".join(sorted(missing))`;
  const { startPython } = await import(new URL("python.js", app));
  return (await startPython(files, {})).runPython(python);
}"""


def test_a_first_visit_by_a_pages_address_and_then_no_network(first_visit, files):
    tablet = first_visit(_SPY, "history?view=backup").ready()
    page = tablet.page
    assert page.url == f"{files.url}/history?view=backup"
    assert len({step for step in page.evaluate("steps") if 0 < step < 1}) > 10
    assert sum("pyodide.asm.wasm" in path for path in files.asked) == 1
    tablet.sees("promised not to clear games")
    expect(page.locator('a[href*="xlsx"]')).to_have_count(0)
    files.stop()

    tablet.tap("Home")
    tablet.sees("New Joyride")
    tablet.lacks("Join")
    assert page.url == f"{files.url}/"
    page.go_back()
    tablet.sees("promised not to clear games")
    page.go_forward()
    tablet.sees("New Joyride")

    link = tablet.start_race().page.url
    assert page.evaluate("window.awake")
    tablet.end_turn()
    played = tablet.revision
    page.goto(link.replace("?", "/?"))
    tablet.settle()
    assert (page.url, tablet.revision) == (link, played)
    manifest = page.evaluate("document.querySelector('link[rel=manifest]').href")
    assert manifest == f"{files.url}/manifest.webmanifest"


def test_backups_go_both_ways_and_files_go_out(tablet, tmp_path):
    with closing(Saves(tmp_path / "first")) as laptop:
        importing.import_file(laptop, RELEASED.read_bytes())
        expected = json.loads(b"".join(exporting.backup(laptop, pytest.fail)))["games"]
    tablet.upload(RELEASED.read_bytes())
    tablet.start_race()
    tablet.go("")
    tablet.sees("5 games with no backup")
    tablet.go("history?view=backup")
    backup = tablet.download("backup")
    assert [game for game in json.loads(backup)["games"] if game["id"] != tablet.game] == expected
    with closing(Saves(tmp_path / "second")) as laptop:
        importing.import_file(laptop, backup)
        back = b"".join(exporting.backup(laptop, pytest.fail))
    assert json.loads(back)["games"] == json.loads(backup)["games"]

    tablet.page.evaluate(_SHARE_SHEET)
    tablet.press(tablet.link_to("results.csv"))
    name, text = tablet.page.wait_for_function("window.shared").json_value()
    assert name.endswith(".csv") and "Zoë" in text
    tablet.press(tablet.link_to("results.csv"))
    with tablet.page.expect_download():
        tablet.page.get_by_role("button", name="Download it instead").tap()

    tablet.go("")
    tablet.lacks("no backup")


def test_the_site_holds_every_module_that_the_app_may_import(tablet):
    missing = set(tablet.page.evaluate(_IMPORT_EVERYTHING, tablet.app).split())
    assert missing <= {"babel", "companion.cli", "pandas", "xlsxwriter"}


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ("delete window.WebAssembly", "This browser is too old"),
        ("delete Navigator.prototype.locks", "This browser is too old"),
        ("CSS.supports = () => false", "This browser is too old"),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "https://"),
    ],
)
def test_a_browser_that_will_not_do_is_told_plainly(open_page, files, lack, words):
    page = open_page(f"{files.url}/licences.txt")
    page.add_init_script(lack)
    page.goto(files.url)
    expect(page.get_by_text(words)).to_be_visible()


@pytest.mark.parametrize(("picked", "code"), [(None, "de"), ("it", "it")])
def test_the_language_is_the_devices_before_python_starts(open_page, files, picked, code):
    page = open_page(f"{files.url}/licences.txt")
    memory = f"race-companion {urlsplit(files.url).path}/ remembers"
    kept = json.dumps({"language": picked} if picked else {})
    page.evaluate("([name, kept]) => localStorage.setItem(name, kept)", [memory, kept])
    page.add_init_script("Object.defineProperty(navigator, 'languages', {value: ['fr', 'de-AT']})")
    page.goto(files.url)
    assert page.evaluate("shell.say('opening')") == script_words.by_language()[code]["opening"]
    expect(page.locator("html")).to_have_attribute("lang", code)
    with language.speaking(code):
        expect(page.locator("main.rc")).to_contain_text(str(host.READY))
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_times_are_in_the_devices_own_zone(first_visit):
    tablet = first_visit(timezone="Asia/Kathmandu").start_race()
    with (
        TemporaryDirectory() as scratch,
        closing(Saves(tablet.stored(Path(scratch, "a")))) as saves,
    ):
        touched = datetime.fromisoformat(saves.open(tablet.game).row.touched_at)
    tablet.go("")
    tablet.sees(f"{touched.astimezone(ZoneInfo('Asia/Kathmandu')):%H:%M}")
