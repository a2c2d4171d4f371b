"""The five pilots, and how a card moves them."""

from typing import Literal, get_args

from companion.core.errors import Refusal
from companion.core.replay import Why, why

Pilot = Literal["rabbit", "gorilla", "giraffe", "turtle", "elephant"]
Track = tuple[Pilot, ...]
PILOTS: Track = get_args(Pilot)


def check_track(track: Track) -> Track:
    if sorted(track) != sorted(PILOTS):
        faults = [f"{p} is missing" for p in PILOTS if p not in track]
        faults += [f"{p} is repeated" for p in PILOTS if track.count(p) > 1]
        raise Refusal(f"The track needs each of the five pilots once: {', '.join(faults)}.")
    return track


def play(track: Track, pilot: Pilot) -> Track:
    """A card gains its pilot one place (JR-5), but sends a leader to the back (JR-6)."""
    place = track.index(pilot)
    if place == 0:
        return (*track[1:], pilot)
    return (*track[: place - 1], pilot, track[place - 1], *track[place + 1 :])


def announce(track: Track, pilot: Pilot) -> Why:
    place = track.index(pilot)
    if place == 0:
        return why(f"{pilot.title()} breaks down and drops to last!", "JR-6")
    lead = " and takes the lead!" if place == 1 else "."
    return why(f"{pilot.title()} overtakes {track[place - 1].title()}{lead}", "JR-5")


def in_words(track: Track) -> str:
    return ", ".join(pilot.title() for pilot in track)
