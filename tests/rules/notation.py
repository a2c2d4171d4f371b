"""A short way to write game files. Every game goes through the real reader."""

import json

import pytest

from companion.core.errors import Refusal
from companion.formats import game_file

TRACK = ["turtle", "gorilla", "giraffe", "rabbit", "elephant"]
SAFARI = {"Ana": "safari-4x4"}


def read(game, players, setup, events):
    file = {"format": 1, "game": game, "players": players.split(), "setup": setup, "events": events}
    return game_file.read(json.dumps(file).encode()).replay


def jungle(*events, players="Ana Ben", **setup):
    return read("jungle-race", players, {"track": TRACK, **setup}, events)


def joyride(*events, players="Ana Ben Cy", **setup):
    return read("joyride", players, setup, events)


def with_gator(*events, **setup):
    """Cy is listed last, so holds the token first."""
    return joyride(*events, beetle_gator=True, **setup)


def refusal(game, *events, **setup):
    """The place and the rule of a game's refusal."""
    with pytest.raises(Refusal) as caught:
        game(*events, **setup)
    return caught.value.event, caught.value.rule


def warned(replay):
    return [(warning["event"], warning["rule"]) for warning in replay.result()["warnings"]]


def said(replay):
    """All that was said about the last event, or about the set-up."""
    return " ".join(str(line.text) for line in replay.steps[-1].said)


def cited(replay):
    return {rule for line in replay.steps[-1].said for rule in line.rules}


def event(type, player=None, **fields):
    return {"type": type, **({"player": player} if player else {}), **fields}


def stage(track=TRACK, **hands):
    return event("score_stage", track=track, hands=hands)


def turtles(**counts):
    """A stage won by Turtle, in which nobody holds another podium card."""
    return stage(**{player: {"turtle": n} for player, n in counts.items()})


def card(player, pilot):
    return event("play", player, pilot=pilot)


def passes(player):
    return event("pass", player)


def reveal(player, **cards):
    return event("reveal", player, cards=cards)


def meets(kind, after=0, **fields):
    return {"kind": kind, "after": after, **fields}


def gum(after=0, **fields):
    return meets("gum_trap", after, **fields)


def move(player, spaces, *effects, step="roll", **fields):
    return event("move", player, step=step, spaces=spaces, effects=effects, **fields)


def shift(player, gear, using=None):
    return event("shift", player, gear=gear, using=using)


def in_gear(player, gear):
    return event("set_car", player, gear=gear)


def attack(target):
    return event("gator_attack", target=target)


def hit(kind, car=None, **fields):
    return {"kind": kind, **({"car": car} if car else {}), **fields}


def charge(*hits):
    return event("gator_move", hits=hits)


def travelled(replay):
    return [each["travelled"] for each in replay.result()["moves"]]


def cars(replay, field):
    return [car[field] for car in replay.result()["cars"].values()]
