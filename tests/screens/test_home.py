"""Home knows the table: how each open game stands, and who last played what."""

import re

from companion.screens.kit import line_up
from tests.history import by_hand
from tests.screens.hands import Hands


def test_a_resume_card_shows_the_score_or_the_round_and_the_token(saved_games):
    events = [{"type": "gator_attack", "target": "Bo"}, {"type": "end_round"}]
    setup = {"beetle_gator": True}
    by_hand.save(
        saved_games,
        by_hand.game("j", ["Ann", "Ben"], [by_hand.stage(Ann=4, Ben=9)], finished_at=None),
        by_hand.game("r", ["Al", "Bo"], events, 2, kind="joyride", setup=setup, finished_at=None),
    )
    cards = {card.get("data-tap"): card.name for card in Hands().buttons(re.compile("^Resume"))}
    assert "Stage 2 of 2 Ben 9 Ann 4" in cards["resume:j"]
    assert cards["resume:r"].count("Round 2") == 1
    assert "Bo has the token" in cards["resume:r"]


def test_each_game_offers_the_people_who_last_played_it(saved_games):
    club = by_hand.game("r", ["Al", "Bo"], [{"type": "finish", "winner": "Al"}], 2, kind="joyride")
    by_hand.save(saved_games, by_hand.duel("j", "Grandma", "Mia"), club)
    assert [each.name for each in Hands().buttons(re.compile("^Same players"))] == [
        "Same players again Grandma and Mia",
        "Same players again Al and Bo",
    ]
    for page, last in (("jungle_race", ("Grandma", "Mia")), ("joyride", ("Al", "Bo"))):
        assert line_up.last_players(Hands(f"/{page}").screen) == last


def test_the_language_is_changed_in_two_taps(saved_games):
    hands = Hands().tap("English").tap(re.compile("^Deutsch"))
    assert hands.buttons("Deutsch")
    assert Hands().buttons("English")
