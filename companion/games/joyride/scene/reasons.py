"""Why the pieces met and gave way as they did."""

from companion.core.replay import Why, why
from companion.core.text import Text, all_of
from companion.games.joyride.scene.board import GATOR, Chain, Link
from companion.games.joyride.scene.layout import Turn
from companion.games.joyride.scene.outcome import Contact, ContactKind

TITLES: dict[ContactKind, Text] = {
    "side_swipe": Text("Side-Swipe"),
    "rear_end": Text("Rear-End"),
    "head_on": Text("Head-On"),
    "beetle_gator": Text("Into the Beetle-Gator"),
}
STEERS: dict[Turn, Text] = {"left": Text("Steers left"), "right": Text("Steers right")}
SPIN = Text("Spun")
NO_EFFECT = Text("Gum: no effect")
STEER = why(Text("A steer sends the leading end one space to the side."), "JB-12")
SLOTH_STEER = why(Text("Sloth & Steady may steer at every space."), "SF-1")
HEAD_DROPS = why(Text("Its head drops onto the next space. Its tail stays."), "BG-5")
GATOR_ON_GUM = why(Text("Gum never slows the Beetle-Gator."), "BG-13")


def called(piece: str) -> Text:
    return Text("the Beetle-Gator") if piece == GATOR else Text("{player}'s car", player=piece)


def contact(met: Contact) -> Why:
    if met.car is None:
        return why(Text("The Beetle-Gator stays upright, and is pushed along."), "BG-10")
    if met.kind == "side_swipe":
        return why(Text("{player} lies at an angle: a Side-Swipe.", player=met.car), "JB-13")
    if met.kind == "rear_end":
        return why(Text("{player} lies in line, facing away: a Rear-End.", player=met.car), "JB-13")
    return why(Text("{player} lies in line, nose first: a Head-On.", player=met.car), "JB-13")


def spin(link: Link, was_front: bool) -> Why:
    if was_front:
        return why(Text("The front of {car} swings away.", car=called(link.piece)), "JB-14")
    return why(Text("The rear of {car} swings away.", car=called(link.piece)), "JB-14")


def passed_on(pusher: Link, link: Link) -> Why:
    text = Text(
        "The push passes from {one} to {other}, and that slows nobody.",
        one=called(pusher.piece),
        other=called(link.piece),
    )
    return why(text, "JB-15")


def blocked(chain: Chain) -> Why:
    last = chain.links[-1]
    rules = ["JB-8", *["JB-14"] * last.spins, *["JB-15"] * ("JB-15" in readings(chain))]
    stuck = all_of(called(link.piece) for link in chain.links)
    if chain.blocked_by == "barrier":
        return why(Text("A barrier blocks {pieces}, so nobody moves.", pieces=stuck), *rules)
    return why(Text("The push comes back round by {pieces}: nobody moves.", pieces=stuck), *rules)


def readings(chain: Chain) -> set[str]:
    """A push straight along a car needs no reading of ours. Angles and chains do."""
    rules = {"JB-13"} if chain.links[0].spins else set()
    if any(link.spins for link in chain.links):
        rules.add("JB-14")
    if len(chain.links) > 1 or chain.blocked_by == "loop":
        rules.add("JB-15")
    return rules


def in_reach(car: str) -> Why:
    return why(Text("{player} is next to the Beetle-Gator, so it can attack.", player=car), "BG-4")


def pushed_off_gum(car: str) -> Why:
    return why(Text("{player} is pushed off the gum, which does nothing.", player=car), "GT-3")


def trailing_on_gum(reverse: bool) -> Why:
    if reverse:
        return why(Text("Only the front is on the gum. In reverse, the rear counts."), "GT-2")
    return why(Text("Only the rear is on the gum. Going forward, the front counts."), "GT-6")
