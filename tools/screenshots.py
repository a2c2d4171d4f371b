"""Retake the pictures in the README and the guide: `python -m tools.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.history import samples
from companion.table.table import Table
from tests import harness
from tests.screens import scenes
from tests.screens.device import Device

PICTURES = Path(__file__).parents[1] / "docs" / "images"
WANTED = ("home", "score", "live", "turn", "scene-pile-up", "answer")


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        table = Table(Path(folder))
        with harness.Server(Path(folder)) as server:
            page = harness.new_page(harness.chromium(playwright))

            def take(name: str, link: str) -> None:
                page.goto(server.url + link)
                Device(page)
                page.screenshot(path=PICTURES / f"{name}.png")

            samples.add(table)
            take("statistics", "/history?view=statistics")
            for scene in scenes.everything(scenes.FAMILY[:4]):
                if scene.name in WANTED:
                    take(scene.name, scene.link(table))
        table.close()


if __name__ == "__main__":
    main()
