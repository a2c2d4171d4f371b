"""Jungle Race's screens, for the layout tests and the screenshots."""

import json

from tests.screens.scenes import ORDER, Scene, cards, event, game_scene, stage


def at_a_table(players):
    players = players[:7]
    scene = game_scene("jungle-race", players, {})
    one, two, three = (stage(players, turn) for turn in range(3))
    live = [one, *cards(players, 2 * len(players) + 1, first=1)]
    passes = [event("pass", player=players[(2 + n) % len(players)]) for n in range(len(players))]
    hand = {"1:order": ORDER, "1:hand:0": {"turtle": 2, "gorilla": 3}}
    return [
        Scene("jungle-setup", "jungle_race", {"draft": json.dumps({"players": players})}),
        scene("order", [], {"1:order": ORDER[:2]}),
        scene("score", [], hand),
        scene("results", [one]),
        scene("lay-out", [], {"layout": ORDER}, mode="live.1"),
        scene("live", live),
        scene("reveal", live + passes),
        scene("winner", [one, two, three]),
        scene("jungle-charts", [*live, two, three], fits=False, view="charts"),
        scene("jungle-log", live, fits=False, view="log"),
        scene("jungle-more", [one], fits=False, view="more"),
        scene("jungle-tv", live, view="tv"),
    ]


def elsewhere():
    return [
        Scene(
            "calculator", "jungle_race", {"tool": "score", "draft": json.dumps({"1:order": ORDER})}
        )
    ]
