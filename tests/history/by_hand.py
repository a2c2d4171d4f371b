"""A small history whose every figure can be worked out on paper. The table is in Berlin."""

import json
from zoneinfo import ZoneInfo

from companion.games.jungle_race.events import ScoreStage
from companion.history.statistics import Rivalry
from companion.saves import people
from companion.saves.saves import Viewer
from companion.store import statistics as queries
from companion.store.history import Scope
from companion.transfer import importing

BERLIN = ZoneInfo("Europe/Berlin")
TRACK = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")


def hands(medals):
    """First place pays 3 a card and third place 1."""
    return {name: {"turtle": n // 3, "giraffe": n % 3} for name, n in medals.items()}


def stage(**medals):
    return {"type": "score_stage", "track": TRACK, "hands": hands(medals)}


def game(game_id, players, events, day=1, start="20:00", end="20:30", kind="jungle-race", **more):
    end_day = day + (end < start)
    return {
        "format": 1,
        "game": kind,
        "id": game_id,
        "started_at": f"2026-03-{day:02}T{start}:00+01:00",
        "finished_at": f"2026-03-{end_day:02}T{end}:00+01:00",
        "players": players,
        "setup": {"stages": 2} if kind == "jungle-race" else {},
        "events": events,
        **more,
    }


def duel(game_id, winner, loser, **more):
    return game(game_id, [winner, loser], [stage(**{winner: 2, loser: 1})] * 2, **more)


def save(saves, *games):
    importing.import_file(saves, json.dumps({"format": 1, "games": games}).encode())


def player(saves, name):
    return next(entry.id for entry in people.everyone(saves) if entry.name == name)


def move(name, spaces, gum_after=None):
    effects = [] if gum_after is None else [{"kind": "gum_trap", "after": gum_after}]
    return {"type": "move", "player": name, "step": "roll", "spaces": spaces, "effects": effects}


def fill(saves):
    """
    Jungle Race, medals by stage. Anne is renamed Ann, and Benny is merged into Ben.

        comeback   1 March   Ann 2+12 = 14*   Ben 9+3 = 12    Cy 4+4 = 8
        tie        2 March   Ann 5+5 = 10*    Benny 6+4 = 10*
        corrected  3 March   Ann 3+3 = 6      Cy 1+9 = 10*    (first entered as 1+1)
        latecomer  4 March   Ann 1+1 = 2      Ben 2+2 = 4     Cy -+8 = 8*
        midnight   7 March   Ben 7+8 = 15*    Cy 6+6 = 12     (23:40 to 00:10)

    Joyride.

        gum        5 March   Ann* (Safari 4x4), Ben (Hot Rod), Cy
        quick      7 March   Ben* (hot rod), Ann (Safari 4x4)

    One more game is unfinished, and one is deleted.
    """
    three = ["Anne", "Ben", "Cy"]
    joins = {"type": "join", "player": "Cy"}
    gum_race = [
        {"type": "gator_attack", "target": "Ben"},  # Cy opened round 1 with the token.
        move("Anne", 10, gum_after=4),  # 6 left, halved to 3.
        move("Ben", 9),
        {"type": "checkpoint", "player": "Ben"},
        {"type": "end_round"},  # Ben opens rounds 2 and 3 with it.
        {"type": "gator_move", "hits": []},
        move("Anne", 4, gum_after=0),  # 4 left, halved to 2.
        {"type": "end_round"},
        {"type": "finish", "winner": "Anne"},
    ]
    save(
        saves,
        game("comeback", three, [stage(Anne=2, Ben=9, Cy=4), stage(Anne=12, Ben=3, Cy=4)], 1),
        game("tie", ["Anne", "Benny"], [stage(Anne=5, Benny=6), stage(Anne=5, Benny=4)], 2),
        game("corrected", ["Anne", "Cy"], [stage(Anne=3, Cy=1), stage(Anne=3, Cy=1)], 3),
        game("latecomer", three[:2], [stage(Anne=1, Ben=2), joins, stage(Anne=1, Ben=2, Cy=8)], 4),
        game("midnight", three[1:], [stage(Ben=7, Cy=6), stage(Ben=8, Cy=6)], 7, "23:40", "00:10"),
        game("unfinished", three[:2], [stage(Anne=18, Ben=0)], 6, finished_at=None),
        game("deleted", three[:2], [stage(Anne=18, Ben=0)] * 2, 7, "18:00", "18:30"),
        game(
            "gum",
            three,
            gum_race,
            5,
            kind="joyride",
            setup={"beetle_gator": True, "cars": {"Anne": "safari-4x4", "Ben": "Hot Rod"}},
        ),
        game(
            "quick",
            ["Ben", "Anne"],
            [{"type": "finish", "winner": "Ben"}],
            7,
            kind="joyride",
            setup={"cars": {"Anne": "safari-4x4", "Ben": "hot rod"}},
        ),
    )
    viewer = Viewer("corrected", "tablet", saves.open("corrected").row.revision)
    saves.correct(viewer, 1, ScoreStage(TRACK, hands({"Anne": 3, "Cy": 9})))
    saves.set_deleted("deleted", True)
    people.rename(saves, player(saves, "Anne"), "Ann")
    people.merge(saves, player(saves, "Benny"), player(saves, "Ben"))


def damage(saves, game_id):
    with saves.database.writing() as db:
        db.execute(
            "UPDATE actions SET body = '{oops' WHERE game = (SELECT key FROM games WHERE id = ?)",
            (game_id,),
        )


def rivalries(saves, kind, person):
    """At one of the games, by name."""
    met = saves.remembered(queries.meetings, Scope(kind), person)
    return [Rivalry(*row) for row in sorted(met)]
