"""Every screen, at every size, in light and dark, with the fewest and the most players."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from companion.table.table import Table
from tests import harness
from tests.screens import scenes
from tests.screens.device import Device

SIZES = [(1180, 820), (820, 1180), (390, 844)]
TABLES = {
    "fewest": scenes.FAMILY[:2],
    "most": scenes.FAMILY,
    "long-names": ["Maximiliana Featherstonehaugh-Cholmondel", "W" * 40, "Al"],
}
SCENES = {
    **{f"{s.name}-{name}": s for name, players in TABLES.items() for s in scenes.of_games(players)},
    **{scene.name: scene for scene in scenes.elsewhere()},
}

MEASURE = """(mustFit) => {
  const faults = [];
  const main = '.primary, .pilot-button, .huge, .counts .btn, .gears .btn, .option-button, .tally';
  for (const control of document.querySelectorAll('.rc :is(.btn, summary, .text-box input)')) {
    if (!control.checkVisibility() || control.closest('[inert]')) continue;
    const box = control.getBoundingClientRect(), name = control.textContent || control.name;
    if (box.width < 43.9 || box.height < 43.9) faults.push(`${name}: ${box.width} × ${box.height}`);
    if (box.right > innerWidth || box.left < 0) faults.push(`${name}: off the side`);
    const spills = control.textContent && control.scrollWidth > control.clientWidth + 2;
    if (spills) faults.push(`${name}: its words spill`);
    if (mustFit && control.matches(main) && box.bottom > innerHeight) faults.push(`${name}: low`);
  }
  for (const frame of document.querySelectorAll('html, [data-testid=stMain], .rc')) {
    if (frame.scrollWidth > frame.clientWidth) faults.push('the page scrolls sideways');
  }
  for (const chrome of document.querySelectorAll('[data-testid=stHeader], .stSidebar')) {
    if (chrome.checkVisibility()) faults.push('developer chrome shows');
  }
  return faults;
}"""


@pytest.fixture(scope="module")
def showroom(tmp_path_factory, browser):
    data = tmp_path_factory.mktemp("showroom")
    table = Table(data)
    with harness.Server(data) as server:
        page = harness.new_page(browser)
        yield table, server, page
        page.context.close()
        assert "Traceback" not in server.output, server.output


@pytest.mark.parametrize("name", SCENES)
def test_built_for_thumbs(showroom, name):
    table, server, page = showroom
    scene = SCENES[name]
    page.goto(server.url + scene.link(table))
    device = Device(page)
    assert ("We can't open this" in device.main.inner_text()) == (name == "unknown-game")
    faults = []
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(requestAnimationFrame)")
        found = page.evaluate(MEASURE, scene.fits and width > 600 and "long" not in name)
        faults += [f"{width}×{height}: {fault}" for fault in found]
    page.set_viewport_size({"width": 1180, "height": 820})
    for scheme in ("light", "dark") if not name.endswith(("fewest", "long-names")) else ():
        page.emulate_media(color_scheme=scheme)
        for violation in Axe().run(page, "main.rc").response["violations"]:
            if violation["impact"] in ("serious", "critical"):
                faults.append(f"{scheme}: {violation['id']} {violation['nodes'][0]['html']}")
    assert faults == []
