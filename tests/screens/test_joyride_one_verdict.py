"""What happens on the board, told to the pads through their buttons, gets the board's verdict."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from companion.core.errors import Refusal
from companion.games.joyride import events as e
from companion.games.joyride.game import JOYRIDE
from tests.scenes import support
from tests.screens.joyride_table import Racing

SEEDS = range(900)
EACH_STORY = 3
TILES = {"beetle_gator": "gator", "gum_trap": "gum"}


def stories(kind):
    """A few random scenes of each shape, so that the rare shapes are told too."""
    seen = Counter()
    for seed in SEEDS:
        with suppress(Refusal):
            board = support.resolved(file := support.crowded(seed))
            event = board["event"]
            shape = (event.get("using"), *(x["kind"] for x in event.get("effects", ())[-2:]))
            shape = shape if kind == "move" else tuple(x["kind"] for x in board["contacts"])
            if event["type"] == kind and (kind == "move" or not board["damaged"]):
                seen[shape] += 1
                if seen[shape] <= EACH_STORY:
                    yield Random(seed), file, board


def at_the_table(saves, file):
    house = e.House(**file["house"])
    setup = e.Setup({"Ana": "safari-4x4"}, beetle_gator=True, house=house, follow="disputes")
    hands = Racing(saves, saves.start(JOYRIDE, tuple(file["cars"]), setup))
    return hands.log(e.SetToken(file["token"]))


def offers(hands, key):
    return any(button.get("data-tap") == key for button in hands.buttons())


def tap(hands, *keys):
    for key in keys:
        assert not hands.key(key).refused, (key, hands.text)


def tell(hands, chance, effects, place):
    effect, earlier = effects[place], [each["kind"] for each in effects[:place]]
    kind, after = effect["kind"], effect.get("after", 0)
    if kind == "gum_trap" and kind not in earlier:
        return tap(hands, f"gum:{after}")
    pushing = {"rear_end", "head_on", "beetle_gator"} & {*earlier[-1:]}
    if kind == "pile_up" and pushing and chance.random() < 0.5:
        kind = "smash"  # As the table would say it: "and then it hit the wall".
    tap(hands, "more", f"meet:{TILES.get(kind, kind.replace('_', '-'))}")
    if kind != "anchor":
        tap(hands, f"after:{after}")
    if kind == "head_on":
        tap(hands, f"car:{effect['car']}", f"choice:{effect['choice']}")


def answer_questions(hands, board):
    """Truthfully, and only what is asked."""
    if offers(hands, "driver:Ana"):
        tap(hands, "driver:Ana")
    if "Whose car did it hit?" in hands.text:
        tap(hands, f"car:{board['contacts'][-1]['car']}")
    if "Tap every piece that was blocked" in hands.text:
        blocked = [f"also:{player}" for player in board["damaged"]]
        blocked += ["also-gator"] * board["event"]["effects"][-1].get("gator", False)
        tap(hands, *(key for key in blocked if offers(hands, key)), "piled")


def same_verdict(hands, board):
    cars = hands.race.cars
    damaged = sorted(player for player, car in cars.items() if car.damage)
    ours = cars["Ana"].distance, damaged, hands.race.token
    return ours == (board.get("travelled", 0), board["damaged"], board["token"])


@pytest.mark.slow
def test_any_drive(saved_games):
    stops = Counter()
    for chance, file, board in stories("move"):
        move, effects = board["event"], board["event"].get("effects", [])
        if not move["spaces"]:
            continue
        hands = at_the_table(saved_games, file)
        tap(hands, "roll", *["sloth"] * ("using" in move), *["long"] * (move["spaces"] > 15))
        tap(hands, f"total:{move['spaces']}", *["reverse"] * move.get("reverse", False))
        for place in range(len(effects)):
            tell(hands, chance, effects, place)
        answer_questions(hands, board)
        tap(hands, "save")
        assert same_verdict(hands, board), file
        stops[board["stop"]] += 1
    assert min(stops[stop] for stop in ("spent", "smash", "pile_up")) >= 10


def test_any_charge_that_damages_nobody(saved_games):
    touches = Counter()
    for _, file, board in stories("gator_move"):
        hands, contacts = at_the_table(saved_games, file), board["contacts"]
        tap(hands, "gator-move", f"touched:{contacts[-1]['car']}" if contacts else "touched-none")
        assert same_verdict(hands, board), file
        touches[len(contacts)] += 1
    assert {0, 1, 2} <= set(touches)
