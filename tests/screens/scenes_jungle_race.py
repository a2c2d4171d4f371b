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
    hand = {"1:order": ORDER, "1:hand:0": {"turtle": 2, "gorilla": 3}}
    counted = event("score_medals", medals={p: 11 - seat for seat, p in enumerate(players)})
    level = event("score_medals", medals=dict.fromkeys(players, 8))
    elsewhere = {"1:order": ORDER, "1:hand:0": {"cards": {"turtle": 1}, "followed": 0}}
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

    def score_it(hands):
        hands.tap("Enter stage 2")
        for pilot in ORDER[:4]:
            hands.tap(pilot.title())
        for seat in range(len(players)):
            hands.tap(str(1 + seat % 2), "Turtle cards")
            hands.tap(str(2 - seat % 3), "Gorilla cards")
            hands.tap(re.compile("^(Next:|Score (stage|anyway))"))

    def forget(hands):
        hands.tap("More").tap("Someone is missing").type("Their name", "Gran")

    def add_a_stage(hands):
        forget(hands)
        hands.tap("Add stage 1").tap("3", "Turtle cards").tap("Save the correction")

    def on_tv(hands):
        score_it(hands)
        hands.go(f"{hands.link}&view=tv")

    def last_on_tv(hands):
        tapping("We counted already", *["9"] * (len(players) - 1), "12")(hands)
        hands.key("score").go(f"{hands.link}&view=tv")

    def undo_it(hands):
        score_it(hands)
        hands.tap(re.compile("^Undo "))

    six = game_scene("jungle-race", players[:6], {})
    played = [stage(players[:6], turn) for turn in range(3)]
    return [
        six("forgotten", played, then=forget),
        six("forgotten-added", played[:2], then=add_a_stage),
        tapped("results-undone", [one], undo_it),
        tapped("jungle-tv-paid", [one], on_tv),
        tapped("jungle-tv-last", [one, two], last_on_tv),
        scene("jungle-tv-counting", [], hand, view="tv"),
        Scene("jungle-setup", "jungle_race", {"draft": json.dumps({"players": players})}),
        scene("jungle-start", []),
        scene("order", [], {"1:order": ORDER[:2]}),
        scene("score", [], hand),
        scene("score-elsewhere", [], elsewhere),
        tapped("counted", [], tapping("We counted already", "12")),
        tapped("results", [one], score_it),
        scene("results-counted", [counted]),
        scene("lay-out", [], {"layout": ORDER}, mode="live.1"),
        scene("live", live),
        scene("reveal", live + passes),
        scene("winner", [one, two, three]),
        scene("winners-level", [level] * 3),
        scene("jungle-share", [one, two, three], fits=False, panel="share"),
        scene("jungle-why", [one], fits=False, why=1),
        scene("jungle-charts", [*live, two, counted], fits=False, view="charts"),
        scene("jungle-log", live, fits=False, view="log"),
        scene("jungle-more", [one], fits=False, view="more"),
        scene("jungle-tv", live, view="tv"),
        scene("jungle-tv-between", [one], view="tv"),
        scene("jungle-tv-end", [one, two, three], view="tv"),
        tapped("fix-stage", [one], correcting(0)),
        tapped("fix-medals", [counted], correcting(0)),
        tapped("fix-card", live, correcting(1), view="log"),
        tapped("fix-track", one_card, correcting(0), view="log"),
        tapped("fix-reveal", one_card, correcting(len(one_card) - 1), view="log"),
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
