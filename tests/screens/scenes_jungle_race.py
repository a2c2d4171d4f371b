"""Jungle Race's screens, for the layout tests and the screenshots."""

import json
import re

from companion.screens.jungle_race.lessons import LESSONS
from tests.screens.scenes import ORDER, Scene, cards, event, game_scene, stage


def tapping(*names):
    return lambda hands: [hands.tap(name) for name in names]


def correcting(index, *keys):
    return lambda hands: [hands.key(key) for key in (f"fix:{index}", *keys)]


def at_a_table(players):
    players = players[:7]
    scene = game_scene("jungle-race", players, {})
    one, two, three = (stage(players, turn) for turn in range(3))
    live = [one, *cards(players, 2 * len(players) + 1, first=1)]
    passes = [event("pass", player=players[(2 + n) % len(players)]) for n in range(len(players))]
    reveals = [event("reveal", player=player, cards={}) for player in players]
    hand = {"1:order": ORDER, "1:count:0": {"cards": {"turtle": 2, "gorilla": 3}}}
    counted = event("score_medals", medals={p: 11 - seat for seat, p in enumerate(players)})
    level = event("score_medals", medals=dict.fromkeys(players, 8))
    miscount = event("adjust_medals", player=players[0], by=2)
    one_card = [
        event("set_track", track=ORDER),
        event("play", player=players[0], pilot="elephant"),
        *(event("pass", player=player) for player in (*players[1:], players[0])),
        *reveals,
    ]

    def tapped(name, events, then, drafts=None, **address):
        made = scene(name, events, drafts, **address)
        made.then = then
        return made

    def everyone(*names):
        return tapping("Everyone", *names)

    def score_it(hands):
        tapping("Deal stage 2", "Count the medals", "Everyone")(hands)
        tapping(*(pilot.title() for pilot in ORDER[:4]))(hands)
        for seat in range(len(players)):
            hands.tap(str(1 + seat % 2), "Turtle cards")
            hands.tap(str(2 - seat % 3), "Gorilla cards")
            hands.tap(re.compile("^(Done|Score stage)"))

    def paying(hands):
        score_it(hands)
        hands.tap("Pay in coins")

    def on_tv(hands):
        paying(hands)
        hands.go(f"{hands.link}&view=tv")

    def undo_it(hands):
        paying(hands)
        hands.tap(re.compile("^Undo "))

    def on_own_phone(hands):
        hands.key("device:0").key("cards:1.0:giraffe:1").tap("Done")

    blank = {**one, "hands": {**one["hands"], players[-1]: {}}, "uncounted": players[-1:]}
    mixed = {**two, "hands": {p: two["hands"][p] for p in players[1:]}, "medals": {players[0]: 7}}
    return [
        Scene("jungle-setup", "jungle_race", {"draft": json.dumps({"players": players})}),
        scene("deal", []),
        scene("deal-again", [one], mode="deal.2"),
        scene("count-whose", [], mode="score.1"),
        tapped("count-order", [], everyone(), {"1:order": ORDER[:2]}),
        tapped("score", [], everyone(), hand),
        tapped("count-untouched", [], everyone(), {"1:order": ORDER}),
        tapped("count-total", [], everyone("Total", "12"), mode="score.1"),
        tapped("count-own-phone", [], on_own_phone, hand),
        tapped("count-face-down", live + passes, everyone()),
        tapped("results", [one], score_it),
        scene("results-mixed", [one, mixed]),
        scene("results-counted", [counted]),
        scene("results-forgotten", [blank]),
        tapped("results-coins", [one], paying),
        tapped("results-undone", [one], undo_it),
        scene("results-share", [one], fits=False, panel="share"),
        scene("lay-out", [], {"layout": ORDER}, mode="live.1"),
        scene("live", live),
        scene("winner", [one, two, three]),
        scene("winners-level", [level] * 3),
        scene("jungle-share", [one, two, three], fits=False, panel="share"),
        scene("jungle-why", [one], fits=False, why=1),
        scene("jungle-charts", [*live, two, counted], fits=False, view="charts"),
        scene("jungle-log", live, fits=False, view="log"),
        scene("jungle-more", [one], fits=False, view="more"),
        scene("jungle-tv", live, view="tv"),
        scene("jungle-tv-counting", [], hand, view="tv"),
        tapped("jungle-tv-paid", [one], on_tv),
        scene("jungle-tv-end", [one, two, three], view="tv"),
        tapped("fix-stage", [one], correcting(0)),
        tapped("fix-medals", [counted], correcting(0)),
        tapped("fix-card", live, correcting(1), view="log"),
        tapped("fix-track", one_card, correcting(0), view="log"),
        tapped("fix-recount", one_card, correcting(1, "instead:rabbit"), view="log"),
        tapped("fix-miscount", [one, miscount], correcting(1), view="log"),
    ]


def elsewhere():
    scene = game_scene("jungle-race", ["Ana", "Ben", "Zoë"], {})
    moves = [event("leave", player="Ben"), event("join", player="Mia")]
    seats = [scene(name, moves, view="log") for name in ("fix-leave", "fix-join")]
    for index, each in enumerate(seats):
        each.then = correcting(index)
    guess = json.dumps({"1:order": ORDER, "guessed": [ORDER[1:], ORDER]})
    order = json.dumps({"1:order": ORDER})
    return [
        Scene("calculator", "jungle_race", {"tool": "score", "draft": order}),
        Scene("calculator-guess", "jungle_race", {"tool": "score", "draft": guess}),
        *seats,
        *(
            Scene(f"jungle-lesson-{n}", "jungle_race", {"tool": "learn", "step": n})
            for n in range(len(LESSONS))
        ),
    ]
