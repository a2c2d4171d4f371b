"""Why the pieces met and gave way as they did."""

from companion.core.replay import Why, why
from companion.core.words import listed
from companion.games.joyride.scene.board import GATOR, Chain, Link
from companion.games.joyride.scene.outcome import Contact, ContactKind

TITLES: dict[ContactKind, str] = {
    "side_swipe": "Side-Swipe",
    "rear_end": "Rear-End",
    "head_on": "Head-On",
    "beetle_gator": "Into the Beetle-Gator",
}
SPIN, PUSHED_TOO = KNOCK_ONS = "Spin", "Pushed too"
_LIES: dict[ContactKind, str] = {
    "side_swipe": "at an angle to the line of travel",
    "rear_end": "along the line of travel, facing away",
    "head_on": "along the line of travel, facing the mover",
}
HEAD_DROPS = why("The Beetle-Gator drops its head onto the next space. Its tail stays.", "BG-5")
GATOR_ON_GUM = why("Gum never slows the Beetle-Gator.", "BG-13")


def called(piece: str) -> str:
    return "the Beetle-Gator" if piece == GATOR else f"{piece}'s car"


def contact(met: Contact) -> Why:
    if met.car is None:
        return why("The Beetle-Gator is in the way. It stays upright and is pushed along.", "BG-10")
    return why(f"{met.car}'s car lies {_LIES[met.kind]}: a {TITLES[met.kind]}.", "JB-13")


def spin(link: Link, was_front: bool) -> Why:
    hit, other = ("front", "rear") if was_front else ("rear", "front")
    text = f"The {hit} of {called(link.piece)} swings one space round its {other}"
    return why(f"{text}, away from the push.", "JB-14")


def passed_on(pusher: Link, link: Link) -> Why:
    text = f"The push passes from {called(pusher.piece)} to {called(link.piece)}"
    return why(f"{text}, and that slows nobody.", "JB-15")


def blocked(chain: Chain) -> Why:
    last = chain.links[-1]
    cause = "A barrier blocks" if chain.blocked_by == "barrier" else "The chain comes back round at"
    stuck = listed(called(link.piece) for link in chain.links)
    rules = ["JB-8", *["JB-14"] * last.spins, *["JB-15"] * ("JB-15" in readings(chain))]
    also = f": {stuck} are stuck" if len(chain.links) > 1 else ""
    return why(f"{cause} {called(last.piece)}, so nobody moves{also}.", *rules)


def readings(chain: Chain) -> set[str]:
    """A push straight along a car needs no reading of ours. Angles and chains do."""
    rules = {"JB-13"} if chain.links[0].spins else set()
    if any(link.spins for link in chain.links):
        rules.add("JB-14")
    if len(chain.links) > 1 or chain.blocked_by == "loop":
        rules.add("JB-15")
    return rules


def in_reach(car: str) -> Why:
    return why(f"{car}'s car is next to the Beetle-Gator, which can attack it.", "BG-4")


def pushed_off_gum(car: str) -> Why:
    return why(f"{car}'s car is pushed off the gum, which does nothing to it.", "GT-3")


def trailing_on_gum(reverse: bool) -> Why:
    if reverse:
        return why("Only the front is on the gum. In reverse, it is the back that counts.", "GT-2")
    return why("Only the rear is on the gum. Going forward, it is the front that counts.", "GT-6")
