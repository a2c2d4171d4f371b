"""What Joyride brings to the rules desk: the way into its tools, and a move worked out."""

from companion.core.text import Joined, Text
from companion.games.joyride import effects as fx
from companion.games.joyride import events as e
from companion.games.joyride import movement
from companion.games.joyride.game import JOYRIDE
from companion.rulebook.examples import House, own_rules
from companion.rulebook.worked import Worked
from companion.screens.joyride import art, how_far
from companion.screens.kit import as_read
from companion.screens.kit.cover import Shortcut
from companion.screens.kit.house import in_force
from companion.screens.kit.icons import icon
from companion.screens.kit.markup import Child, div
from companion.screens.kit.screen import Screen


def resolver(wanted: str | Worked, house: House) -> Shortcut:
    if wanted == "gator":
        return Shortcut(art.GATOR, Text("Work out a Beetle-Gator turn"), {"tool": "gator"})
    rules = own_rules(house, e.House)
    if isinstance(wanted, str):
        return Shortcut(icon("ruler"), Text("Work out a move"), how_far.address(None, rules))
    address = how_far.address(wanted.facts, rules, unsure=wanted.amount is None)
    return Shortcut(icon("ruler"), Text("Work out this move"), address)


def working(screen: Screen, worked: Worked) -> Child:
    move: e.Move = worked.facts
    house = in_force(screen, JOYRIDE.key).settings
    rules, calculator = own_rules(house, e.House), resolver(worked, house)
    rolled, sure = sum(move.dice) if move.dice else move.spaces, worked.amount is not None
    parts = []
    if rolled is not None:
        roll = Text("Rolled {n}", n=Joined(move.dice or [rolled], " + "))
        parts.append(Shortcut(icon("dices"), roll, calculator.address))
    if move.reverse:
        parts.append(Shortcut(icon("undo-2"), Text("In reverse"), calculator.address))
    for effect in move.effects:
        parts.append(Shortcut(None, _told(effect, move.reverse), calculator.address))
    if sure and not move.effects:
        parts.append(Shortcut(icon("move-right"), Text("Nothing in the way"), calculator.address))
    if rolled is None or worked.amount is None:
        ask = (
            Text("What did you roll?") if rolled is None else Text("What did you meet, and where?")
        )
        return as_read.view(
            screen, JOYRIDE.page, worked, parts=parts, calculator=calculator, missing=ask
        )
    route = movement.as_far_as_it_gets(rolled, move.effects, rules, move.reverse)
    met = move.effects[: len(route.legs)]
    return as_read.view(
        screen,
        JOYRIDE.page,
        worked,
        parts=parts,
        calculator=calculator._replace(label=Text("Add something it met")),
        picture=div("joy", how_far.strip(route)),
        otherwise=movement.other_readings(rolled, met, rules, move.reverse),
    )


def _told(effect: fx.Effect, reverse: bool) -> Text:
    return movement.placed(
        effect, Text("Gum Trap") if isinstance(effect, fx.GumTrap) else Text("Rear-End")
    )
