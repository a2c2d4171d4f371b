"""The five pilots, and how a card moves them."""

from typing import Literal, get_args

from companion.core.errors import Refusal
from companion.core.replay import Why, why
from companion.core.text import Joined, Text

Pilot = Literal["rabbit", "gorilla", "giraffe", "turtle", "elephant"]
Track = tuple[Pilot, ...]
PILOTS: Track = get_args(Pilot)
NAMES: dict[Pilot, Text] = {
    "rabbit": Text("Rabbit"),
    "gorilla": Text("Gorilla"),
    "giraffe": Text("Giraffe"),
    "turtle": Text("Turtle"),
    "elephant": Text("Elephant"),
}


def check_track(track: Track) -> Track:
    if sorted(track) != sorted(PILOTS):
        faults = [Text("{pilot} is missing", pilot=p) for p in PILOTS if p not in track]
        faults += [Text("{pilot} is repeated", pilot=p) for p in PILOTS if track.count(p) > 1]
        listed = Joined(faults, ", ")
        raise Refusal(
            Text("The track needs each of the five pilots once: {faults}.", faults=listed)
        )
    return track


def play(track: Track, pilot: Pilot) -> Track:
    """A card gains its pilot one place (JR-5), but sends a leader to the back (JR-6)."""
    place = track.index(pilot)
    if place == 0:
        return (*track[1:], pilot)
    return (*track[: place - 1], pilot, track[place - 1], *track[place + 1 :])


def announce(track: Track, pilot: Pilot) -> Why:
    place, name = track.index(pilot), NAMES[pilot]
    if place == 0:
        return why(Text("{pilot} breaks down and drops to last!", pilot=name), "JR-6")
    other = NAMES[track[place - 1]]
    if place == 1:
        lead = Text("{pilot} overtakes {other} and takes the lead!", pilot=name, other=other)
        return why(lead, "JR-5")
    return why(Text("{pilot} overtakes {other}.", pilot=name, other=other), "JR-5")


def in_words(track: Track) -> Text:
    return Joined((NAMES[pilot] for pilot in track), ", ")
