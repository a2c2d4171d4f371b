import pytest

from companion.hosts.browser.keeping import Facts, storage


@pytest.mark.parametrize(
    ("facts", "games", "on_home", "beside_backup"),
    [
        (Facts(), 0, True, False),
        (Facts(), 1, False, True),
        (Facts(safari=True), 1, True, False),
        (Facts(safari=True, installed=True), 0, False, False),
    ],
)
def test_the_seven_day_rule_is_told_first_and_while_it_applies(
    facts, games, on_home, beside_backup
):
    said = storage(facts, games, None)
    assert any("seven days" in line and "Home Screen" in line for line in said.warnings) == on_home
    assert any("seven days" in line for line in said.notes) == beside_backup


@pytest.mark.parametrize(
    ("games", "backed_up", "reminder"),
    [
        (4, None, ()),
        (5, None, ("5 games with no backup from here. History can make one.",)),
        (24, 20, ()),
        (3, 20, ()),
        (26, 20, ("6 games since your last backup. History can make one.",)),
    ],
)
def test_a_backup_is_suggested_every_five_games(games, backed_up, reminder):
    assert storage(Facts(installed=True, backed_up=backed_up), games, None).warnings == reminder


def test_it_says_whether_storage_is_persistent_and_the_app_is_kept():
    good = storage(Facts(persistent=True, installed=True, offline="ready"), 1, None)
    assert "is granted" in good.notes[0]
    assert (good.notes[1], good.warnings) == ("Ready for offline use.", ())
    bad = storage(Facts(persistent=False, installed=True, offline="failed"), 1, None)
    assert "is not granted" in bad.notes[0]
    assert bad.warnings[0].startswith("Not ready for offline use")
