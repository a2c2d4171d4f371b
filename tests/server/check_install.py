"""Installing as a user would. Slow and in need of a package index, so only .ci/run names it."""

import os
import re
import subprocess
import sys
import venv

import pytest
from playwright.sync_api import expect

from tests.data_layer.support import as_bytes, game_json
from tests.harness import ROOT, Server
from tests.screens.device import Device


def wheel(folder):
    # By way of the source archive, so that a file missing from either is noticed.
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_starts_the_whole_app(source, tmp_path, open_page, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    install = [programs / "pip", "install", "--quiet", "--no-compile", source(tmp_path / "dist")]
    subprocess.run(install, cwd=tmp_path, check=True)

    with Server(tmp_path / "data", command=[programs / "race-companion"], cwd=tmp_path) as server:
        page = open_page(server.url)
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(246, 242, 231)")
        assert page.request.get(f"{server.url}/apple-touch-icon.png").body()[1:4] == b"PNG"
        tablet = Device(page)
        tablet.tap("New Jungle Race")
        tablet.add_players(["Ana", "Ben"])
        tablet.tap("Start the race")
        tablet.count()
        tablet.order()
        tablet.hand(turtle=2, gorilla=3)
        tablet.tap(re.compile("^Done"))
        tablet.hand(turtle=1)
        tablet.tap("Score stage 1")
        tablet.sees("+12")
        tablet.key("view:charts")
        expect(page.locator(".js-plotly-plot").first).to_be_visible()

        for link, words in (
            ("rules?q=stuck+in+gum", "Gum"),
            ("joyride", "Joyride"),
            ("history", "History"),
        ):
            page.goto(f"{server.url}/{link}")
            expect(page.locator("main.rc")).to_contain_text(words)
        assert "Traceback" not in server.output, server.output

    # These load their libraries late, so only running them shows that they were installed.
    (tmp_path / "game.json").write_bytes(as_bytes(game_json()))
    data = ["--data", server.data]
    for arguments in (
        ["export", "-o", "all.json", *data],
        ["export", "--as", "xlsx", "-o", "all.xlsx", *data],
        ["replay", "game.json"],
    ):
        subprocess.run([programs / "race-companion", *arguments], cwd=tmp_path, check=True)
