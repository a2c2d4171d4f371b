"""Why the pieces met and gave way as they did."""

from collections.abc import Iterable

from companion.core.replay import Why, why
from companion.core.text import Text, all_of
from companion.games.joyride.scene.board import GATOR, Chain, Link
from companion.games.joyride.scene.layout import Turn
from companion.games.joyride.scene.outcome import Contact

STEERS: dict[Turn, Text] = {"left": Text("Steers left"), "right": Text("Steers right")}
NO_EFFECT = Text("Gum: no effect")
STEER = why(Text("A steer sends the leading end one space to the side."), "JB-12.steer")
SLOTH_STEER = why(Text("Sloth & Steady may steer at every space."), "SF-1")
HEAD_DROPS = why(Text("Its head drops onto the next space. Its tail stays."), "BG-5")
GATOR_ON_GUM = why(Text("Gum never slows the Beetle-Gator."), "BG-13")


def called(piece: str) -> Text:
    return Text("the Beetle-Gator") if piece == GATOR else Text("{player}'s car", player=piece)


def title(met: Contact) -> Text:
    if met.car is None:
        return Text("Hits the Beetle-Gator")
    return {
        "side_swipe": Text("Side-Swipes {player}", player=met.car),
        "rear_end": Text("Rear-Ends {player}", player=met.car),
        "head_on": Text("Hits {player} Head-On", player=met.car),
    }[met.kind]


def gives_way(link: Link) -> Text:
    if link.piece == GATOR:
        return Text("The Beetle-Gator is pushed too")
    if link.spins:
        return Text("{player} is spun", player=link.piece)
    return Text("{player} is pushed too", player=link.piece)


def contact(met: Contact) -> Why:
    if met.car is None:
        return why(Text("The Beetle-Gator stays upright, and is pushed along."), "BG-10")
    if met.kind == "side_swipe":
        return why(Text("{player} lies at an angle: a Side-Swipe.", player=met.car), "JB-13.angle")
    if met.kind == "rear_end":
        return why(Text("{player} lies in line, facing away: a Rear-End.", player=met.car), "JB-13")
    return why(Text("{player} lies in line, nose first: a Head-On.", player=met.car), "JB-13")


def spin(link: Link, was_front: bool) -> Why:
    if was_front:
        return why(Text("The front of {car} swings away.", car=called(link.piece)), "JB-14.away")
    return why(Text("The rear of {car} swings away.", car=called(link.piece)), "JB-14.away")


def passed_on(pusher: Link, link: Link) -> Why:
    text = Text(
        "The push passes from {one} to {other}, and that slows nobody.",
        one=called(pusher.piece),
        other=called(link.piece),
    )
    return why(text, "JB-15", "JB-15.first")


def blocked(chain: Chain) -> Why:
    stuck = all_of(called(link.piece) for link in chain.links)
    if chain.blocked_by == "loop":
        text = Text("The push comes back round by {pieces}: nobody moves.", pieces=stuck)
        return why(text, "JB-8", "JB-15.loop")
    cited = [*["JB-14.away"] * chain.links[-1].spins, *["JB-15.blocked"] * (len(chain.links) > 1)]
    return why(Text("A barrier blocks {pieces}, so nobody moves.", pieces=stuck), "JB-8", *cited)


def not_touched(cars: Iterable[str]) -> Why:
    text = Text("It did not touch {players} itself, so that gives no token.", players=all_of(cars))
    return why(text, "BG-9.chain")


def in_reach(car: str) -> Why:
    return why(Text("{player} is next to the Beetle-Gator, so it can attack.", player=car), "BG-4")


def pushed_off_gum(car: str) -> Why:
    return why(Text("{player} is pushed off the gum, which does nothing.", player=car), "GT-3")


def trailing_on_gum(reverse: bool) -> Why:
    if reverse:
        return why(Text("Only the front is on the gum. In reverse, the rear counts."), "GT-2")
    return why(Text("Only the rear is on the gum. Going forward, the front counts."), "GT-6")
