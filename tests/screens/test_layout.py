"""Every screen, at every size, in light and dark, with the fewest and the most players."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from companion.core import language
from companion.core.text import Text
from companion.games.registry import GAMES
from tests.screens import scenes, showroom

GAME_PAGES = {game.page for game in GAMES.values()}
SIZES = [(1180, 820), (820, 1180), (390, 844)]
LONG_NAMES = ["Maximiliana Featherstonehaugh-Cholmondel", "W" * 40]
# The fullest table in English and in German, the longest language; the emptiest in Italian.
TABLES = {"en": scenes.FAMILY, "de": scenes.FAMILY, "it": LONG_NAMES}
CASES = [
    pytest.param(scene, code, id=f"{scene.name}-{code}")
    for code, players in TABLES.items()
    for scene in (scenes.of_games if code == "it" else scenes.everything)(players)
]

MEASURE = r"""({mustFit, fills, names}) => {
  const faults = [];
  const seen = (part) => part.checkVisibility() && !part.closest('[inert]');
  const main = '.primary, .pilot-button, .huge, .counts .btn, .gears .btn, .option-button, .tally';
  const controls = '.rc :is(.btn, summary, .text-box input, [role=button])';
  for (const control of [...document.querySelectorAll(controls)].filter(seen)) {
    const box = control.getBoundingClientRect(), name = control.ariaLabel || control.textContent;
    if (box.width < 43.9 || box.height < 43.9) faults.push(`${name}: ${box.width} × ${box.height}`);
    let frame = control.parentElement;
    while (frame.matches('.rc *') && !/auto|scroll/.test(getComputedStyle(frame).overflowX)) {
      frame = frame.parentElement;
    }
    const pans = frame.matches('.rc *');
    if (!pans && (box.right > innerWidth + 1 || box.left < -1)) faults.push(`${name}: outside`);
    const spills = control.textContent && control.scrollWidth > control.clientWidth + 2;
    if (spills && control instanceof HTMLElement) faults.push(`${name}: its words spill`);
    if (mustFit && control.matches(main) && box.bottom > innerHeight) faults.push(`${name}: low`);
  }
  for (const frame of document.querySelectorAll('html, [data-testid=stMain], .rc')) {
    if (frame.scrollWidth > frame.clientWidth) faults.push('the page scrolls sideways');
  }
  if (document.querySelector('[inert] .overlay')) faults.push('a dialog takes no taps');
  for (const chrome of document.querySelectorAll('[data-testid=stHeader], .stSidebar')) {
    if (chrome.checkVisibility()) faults.push('developer chrome shows');
  }
  const bottoms = [...document.querySelectorAll('.rc :is(.card, .btn, .banner, svg, p, li)')]
    .filter((part) => part.checkVisibility()).map((part) => part.getBoundingClientRect().bottom);
  const used = Math.max(...bottoms) / innerHeight;
  if (fills && used < 0.8) faults.push(`only ${Math.round(used * 100)}% of the height is used`);
  const tops = [...document.querySelectorAll('.rc .bar .btn')].filter(seen)
    .map((button) => button.getBoundingClientRect().top);
  if (Math.max(...tops) - Math.min(...tops) > 20) faults.push('the bar has more than one row');
  const words = /(?<![\p{sc=Latin}\d])[\p{sc=Latin}\d]{2,16}(?![\p{sc=Latin}\d])/gu;
  for (const part of document.querySelectorAll('.rc *')) {
    const cut = part.scrollWidth > part.clientWidth + 1 && part.clientWidth > 1;
    if (!cut || getComputedStyle(part).textOverflow !== 'ellipsis' || !seen(part)) continue;
    const text = part.textContent;
    if (names.some((name) => text.includes(name))) faults.push(`${text}: cut short`);
  }
  const texts = document.createTreeWalker(document.querySelector('.rc'), NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    for (const word of text.data.matchAll(words)) {
      const range = new Range();
      range.setStart(text, word.index), range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.top)));
      if (lines.size > 1 && seen(text.parentElement)) faults.push(`${word[0]}: broken mid-word`);
    }
  }
  return [...new Set(faults)];
}"""

# In the dark, only the colours differ.
AXE = """async (dark) => {
  const only = dark ? { runOnly: ['color-contrast'] } : {};
  document.documentElement.style.opacity = 1;
  const { violations } = await axe.run('main.rc', { resultTypes: ['violations'], ...only });
  document.documentElement.style.opacity = 0;
  return violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id} ${nodes[0].html.slice(0, 200)}`);
}"""


@pytest.fixture(scope="module")
def pages(browser):
    """Laid out but not painted, which is most of the work. Charts are checked by their data."""
    with showroom.opened(browser, *SIZES) as pages:
        for page in pages:
            page.route("**/plotly.js*", lambda route: route.fulfill(body="Plotly = { react() {} }"))
            page.evaluate("document.documentElement.style.opacity = 0")
        pages[0].evaluate(Axe().axe_script)
        yield pages


def chart_faults(hands):
    """A chart says who is who with no hovering, and marks whole numbers only."""
    for node in hands.page.walk():
        if figure := json.loads(node.get("data-figure") or "{}"):
            traces, layout = figure["data"], figure["layout"]
            axes = layout["xaxis"], layout["yaxis"]
            labelled = any("ticktext" in axis for axis in axes)
            if not (labelled or any(trace["showlegend"] for trace in traces)):
                yield f"{node.name}: who is who?"
            if any(axis.get("dtick", 1) % 1 for axis in axes):
                yield f"{node.name}: fractions"


@pytest.mark.parametrize(("scene", "code"), CASES)
def test_built_for_thumbs(pages, scene, code):
    names, unknown = TABLES[code], scene.name == "unknown-game"
    pages[0].emulate_media(color_scheme="dark" if code == "de" else "light")
    hands = showroom.show(pages, scene, code)
    with language.speaking(code):
        assert (str(Text("We can't open this")) in hands.text) == unknown
    address = hands.screen.address
    playing = "game" in address and scene.page in GAME_PAGES and not unknown
    playing = playing and address.keys().isdisjoint({"view", "fix", "rule", "why"})
    faults = re.findall(r"\b[A-Z]{2}-\d+\b", hands.text) if playing else []
    faults += chart_faults(hands)
    for page, (width, height) in zip(pages, SIZES, strict=True):
        tablet = width > 600
        must = {
            "mustFit": tablet and scene.fits and names != LONG_NAMES,
            "fills": tablet and (playing or scene.name == "home"),
            "names": names,
        }
        faults += [f"{width}×{height}: {fault}" for fault in page.evaluate(MEASURE, must)]
    if names != LONG_NAMES:
        faults += pages[0].evaluate(AXE, code == "de")
    assert not faults, "\n".join(faults)


def test_our_background_does_not_wait_for_streamlits_theme(pages):
    """Streamlit repaints a moment after the scheme changes, and text would be light on light."""
    page = pages[0]
    showroom.show([page], scenes.Scene("home", ""))
    for scheme, paper in (("dark", "rgb(17, 26, 22)"), ("light", "rgb(246, 242, 231)")):
        page.emulate_media(color_scheme=scheme)
        assert (
            page.evaluate("getComputedStyle(document.querySelector('.rc')).backgroundColor")
            == paper
        )


def test_a_brief_message_covers_no_button_of_the_bar(pages):
    scene = next(each for each in scenes.of_games(scenes.FAMILY) if each.name == "jungle-log")
    showroom.show(pages, scene)
    covered = """() => {
      raceCompanion.status.say(raceCompanion.words.doubleTap, 1);
      const a = document.querySelector('.rc-status').getBoundingClientRect();
      return [...document.querySelectorAll('.bar .btn')].map((each) => each.getBoundingClientRect())
        .filter((b) => b.left < a.right && b.right > a.left && b.top < a.bottom).length;
    }"""
    assert [page.evaluate(covered) for page in pages] == [0, 0, 0]
