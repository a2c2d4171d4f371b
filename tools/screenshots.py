"""Retake the pictures in the docs: `python -m tools.screenshots`.

With `--sheet FOLDER`, make a contact sheet there instead: every screen, or those whose names
match `--only`, on a tablet and a phone, in light and dark.
"""

import argparse
import re
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests import harness
from tests.screens import scenes, showroom

ROOT = Path(__file__).parents[1]
SIZES = {"tablet": harness.TABLET, "phone": (390, 844)}
SHEET_STYLE = (
    "body { display: flex; flex-wrap: wrap; gap: 16px; background: #777; font: 20px sans-serif }"
    "figure { margin: 0; color: #fff } img { height: 410px; margin-right: 4px }"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="FOLDER")
    parser.add_argument("--only", default="", metavar="PATTERN")
    parser.add_argument("--language", default="en", metavar="CODE")
    options = parser.parse_args()
    everything = scenes.everything(scenes.FAMILY[:4])
    wanted = [scene for scene in everything if re.search(options.only, scene.name)]
    with sync_playwright() as playwright:
        browser = harness.chromium(playwright)
        if options.sheet:
            with showroom.opened(browser, *SIZES.values()) as pages:
                _contact_sheet(pages, wanted, options.sheet.resolve(), options.language)
        else:
            with showroom.opened(browser, harness.TABLET) as (page,):
                _retake(page, wanted)


def _retake(page: Page, wanted: list[scenes.Scene]) -> None:
    """Each picture that the docs show is named after its scene."""
    docs = " ".join(
        file.read_text("utf-8") for file in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    for scene in wanted:
        if f"images/{scene.name}.png" in docs:
            showroom.show([page], scene)
            _take(page, ROOT / "docs" / "images" / f"{scene.name}.png")


def _contact_sheet(
    pages: list[Page], wanted: list[scenes.Scene], folder: Path, language: str
) -> None:
    figures = []
    for scene in wanted:
        showroom.show(pages, scene, language)
        files = []
        for device, page in zip(SIZES, pages, strict=True):
            for scheme in ("light", "dark"):
                page.emulate_media(color_scheme=scheme)
                files.append(f"{scene.name}.{device}.{scheme}.png")
                _take(page, folder / files[-1])
        images = "".join(f'<img src="{file}" alt="">' for file in files)
        figures.append(f"<figure><figcaption>{scene.name}</figcaption>{images}</figure>")
    sheet = folder / "index.html"
    sheet.write_text(f"<!doctype html><style>{SHEET_STYLE}</style>{''.join(figures)}", "utf-8")
    print(sheet)


def _take(page: Page, file: Path) -> None:
    drawn = """[...document.querySelectorAll('.plot, rc-picture')].every(
        part => !part.checkVisibility() || (part.shadowRoot ?? part).firstChild)"""
    page.wait_for_function(f"() => {drawn}")
    page.wait_for_timeout(400 if page.locator(".plot").count() else 50)
    page.screenshot(path=file)


if __name__ == "__main__":
    main()
