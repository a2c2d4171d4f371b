"""A new version installs whole or not at all, and waits to be asked."""

from playwright.sync_api import expect

from companion.hosts.browser.builder import folder
from companion.hosts.browser.builder.site import assemble

_LOOK_FOR_AN_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  const found = new Promise((done) => (registration.onupdatefound = done));
  await registration.update();
  await found;
  const worker = registration.installing;
  while (worker.state === "installing") await new Promise((done) => (worker.onstatechange = done));
  return worker.state;
}"""


def second_build(site, target):
    runtime, app = (
        {file.name: file.read_bytes() for file in site.glob(f"{part}-*/*")}
        for part in ("runtime", "app")
    )
    app["screen.js"] += b"\nwindow.build = 2;"
    folder.write(target, assemble(runtime, app))
    return target


def test_an_update(tablet, files, site, tmp_path):
    page, new = tablet.start_race().page, second_build(site, tmp_path / "second")
    page.evaluate("window.neverReloaded = true")
    caches = page.evaluate("caches.keys()")
    code = next(new.glob("app-*/companion.bin"))
    whole = code.read_bytes()
    files.serve(new)
    for damage in (code.unlink, lambda: code.write_bytes(whole[:-1])):
        damage()
        assert page.evaluate(_LOOK_FOR_AN_UPDATE) == "redundant"
        assert page.evaluate("caches.keys()") == caches

    code.write_bytes(whole)
    assert page.evaluate(_LOOK_FOR_AN_UPDATE) == "installed"
    files.stop()
    assert sum("pyodide.asm.wasm" in path for path in files.asked) == 1
    update = page.get_by_role("button", name="Update now")
    tablet.end_turn()
    expect(update).to_be_hidden()
    assert page.evaluate("[window.neverReloaded, window.build]") == [True, None]
    played = tablet.revision

    tablet.go("")
    with page.expect_navigation():
        update.tap()
    tablet.settle()
    expect(update).to_be_hidden()
    tablet.go(f"joyride?game={tablet.game}")
    assert (page.evaluate("window.build"), tablet.revision) == (2, played)
    (kept,) = page.evaluate("caches.keys()")
    assert kept not in caches
