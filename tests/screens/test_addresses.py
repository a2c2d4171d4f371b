"""The page addresses are public: each that the manual lists keeps opening its screen."""

import pytest

from companion.history import samples
from tests.screens.hands import Hands


@pytest.mark.parametrize(
    ("address", "shows"),
    [
        ("/", "New Jungle Race"),
        ("/jungle_race", "Who is playing?"),
        ("/joyride", "How much should the app do?"),
        ("/jungle_race?tool=learn", "How to play Jungle Race"),
        ("/joyride?tool=learn", "How to play Joyride"),
        ("/jungle_race?tool=score", "Score one stage"),
        ("/joyride?tool=move", "What did the dice add up to?"),
        ("/joyride?tool=gum", "What did the dice add up to?"),
        ("/joyride?tool=scene", "Who moves?"),
        ("/joyride?tool=gator", "Who moves?"),
        ("/rules", "Ask a rules question"),
        ("/rules?q=do+we+round+up+on+gum", "Halves round up"),
        ("/rules?rule=GT-7", "Halves round up"),
        ("/history", "Kitchen table"),
        ("/history?view=statistics", "Who wins"),
        ("/history?view=tonight", "tonight"),
        ("/history?view=players", "sample games"),
        ("/history?view=backup", "Back up everything"),
    ],
)
def test_an_address_opens_its_screen(saved_games, address, shows):
    samples.add(saved_games)
    Hands(address).sees(shows)
