"""What the offline site says about keeping games fits the browser."""

import pytest

from companion.hosts.browser.host import Facts, storage


def said(games=1, **facts):
    """On Home, and beside the backup."""
    told = storage(Facts(**facts), games)
    return tuple(" ".join(map(str, lines)) for lines in (told.warnings, told.notes))


@pytest.mark.parametrize("games", [0, 1])
@pytest.mark.parametrize(("browser", "way"), [("ios", "Home Screen"), ("safari", "Dock")])
def test_apples_browsers_are_told_of_the_seven_days_until_installed(browser, way, games):
    on_home, _ = said(games, browser=browser)
    assert "seven days" in on_home and f"Add to {way}" in on_home
    assert ("import the backup" in on_home) == bool(games)
    assert said(games, browser=browser, installed=True)[0] == ""


@pytest.mark.parametrize("browser", ["chromium", "other"])
def test_other_browsers_hear_nothing_of_safari(browser):
    on_home, beside_backup = said(0, browser=browser)
    assert on_home == ""
    assert "may clear games" in beside_backup and "Safari" not in beside_backup
    assert ("Installing" in beside_backup) == (browser == "chromium")
    assert "promised" in said(browser=browser, persistent=True)[1]


@pytest.mark.parametrize(
    ("games", "backed_up", "reminder"),
    [
        (4, None, ""),
        (5, None, "5 games with no backup from here. History can make one."),
        (24, 20, ""),
        (3, 20, ""),
        (26, 20, "6 games since your last backup. History can make one."),
    ],
)
def test_a_backup_is_suggested_every_five_games(games, backed_up, reminder):
    assert said(games, backed_up=backed_up)[0] == reminder


def test_it_says_whether_the_app_is_kept():
    assert said(offline="ready")[1].endswith("Ready for offline use.")
    assert said(offline="failed")[0].startswith("Not ready for offline use")
