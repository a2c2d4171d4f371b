"""The GitHub Pages workflow, under actionlint."""

import shutil
import subprocess

from tests.harness import ROOT


def test_actionlint_finds_nothing():
    assert shutil.which("actionlint"), "Install actionlint: conda-forge and Homebrew have it."
    workflows = list((ROOT / ".github" / "workflows").glob("*.yml"))
    assert workflows
    subprocess.run(["actionlint", *workflows], check=True)
