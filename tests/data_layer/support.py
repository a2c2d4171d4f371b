"""Small games, random games, and ways to look at everything that a data folder holds."""

import json
import sqlite3
from contextlib import closing, suppress

import msgspec

from companion.core.errors import Refusal
from companion.games.jungle_race import events as jungle
from companion.games.registry import GAMES
from companion.saves import people
from companion.saves.saves import Viewer
from companion.transfer import exporting

TRACK = ("turtle", "gorilla", "giraffe", "rabbit", "elephant")
NAMES = ["Zoë", "李明", "O'Neil", "*Max*", ":red[x]", "<b>Al</b>", "=SUM(A1)", "1", "type"]


def stage_json(**turtles):
    hands = {player: {"turtle": number} for player, number in turtles.items()}
    return {"type": "score_stage", "track": list(TRACK), "hands": hands}


def stage(**turtles):
    """The Turtle wins, so each card is worth 3 medals."""
    return msgspec.convert(stage_json(**turtles), jungle.ScoreStage)


def game_json(**changes):
    """A finished game of one stage: Ana 6, Ben 3."""
    return {
        "format": 1,
        "game": "jungle-race",
        "players": ["Ana", "Ben"],
        "setup": {"stages": 1},
        "events": [stage_json(Ana=2, Ben=1)],
        **changes,
    }


def as_bytes(value):
    return json.dumps(value).encode()


def backup_of(*games):
    return as_bytes({"format": 1, "games": games})


def start(saves, *names, **setup):
    return saves.start(GAMES["jungle-race"], names or ("Ana", "Ben"), jungle.Setup(**setup))


def viewer(saves, game_id, device="tablet"):
    return Viewer(game_id, device, saves.open(game_id).row.revision)


def record(saves, game_id, *events, **options):
    return saves.record(viewer(saves, game_id), *events, **options)


def undo(saves, game_id):
    return saves.undo(viewer(saves, game_id), saves.open(game_id).log.done.number)


def redo(saves, game_id):
    return saves.redo(viewer(saves, game_id), saves.open(game_id).log.undone.number)


def entry(saves, name):
    return next(player.id for player in people.everyone(saves) if player.name == name)


def backup(saves):
    problems = []
    data = b"".join(exporting.backup(saves, problems.append))
    assert problems == []
    return data


def told(report):
    return " ".join(map(str, [report.summary, *report.copy_notes, *report.notes]))


def sql(saves, query, *values):
    with closing(sqlite3.connect(saves.database.path)) as db, db:
        return db.execute(query, values).fetchall()


def standings(saves):
    rows = sql(saves, "SELECT id, standings.* FROM standings JOIN games ON key = game")
    return sorted((row[0], *row[2:]) for row in rows)


def picture(saves, game_id):
    """All that a screen can show of a game."""
    game = saves.open(game_id)
    return {
        "file": game.to_json(),
        "result": game.replay.result(),
        "labels": (str(game.undoes), str(game.redoes)),
        "drafts": game.drafts,
        "seats": game.seats,
        "deleted_at": game.row.deleted_at,
    }


def random_game(saves, kind, rng, taps=60):
    """Random entries, corrections, undos and redos. Whatever is refused is passed over."""
    game, names = GAMES[kind], rng.sample(NAMES, rng.randint(2, 4))
    if kind == "jungle-race":
        setup = {"stages": rng.randint(1, 4), "track": TRACK}
    else:
        setup = {"laps": 1, "beetle_gator": rng.random() < 0.7, "cars": {names[0]: "safari-4x4"}}
    game_id = saves.start(game, names, msgspec.convert(setup, game.setup_type))
    play_on(saves, game_id, rng, taps)
    return game_id


def play_on(saves, game_id, rng, taps):
    game, names = saves.open(game_id).game, saves.open(game_id).starters
    propose = _jungle_event if game.key == "jungle-race" else _joyride_event
    for _ in range(taps):
        now, luck = saves.open(game_id), rng.random()
        event = msgspec.convert(propose(now.state, rng), game.event_type)
        with suppress(Refusal):
            if luck < 0.12 and now.log.done:
                undo(saves, game_id)
            elif luck < 0.4 and now.redoable:
                redo(saves, game_id)
            elif luck > 0.88 and now.log.events:
                index = rng.randrange(len(now.log.events))
                saves.correct(viewer(saves, game_id), index, *[event] * rng.randint(0, 1))
            else:
                saves.put_draft(viewer(saves, game_id), "entry", {"player": names[0], "n": luck})
                record(saves, game_id, event, consume=["entry"])


def _jungle_event(state, rng):
    anyone, track = rng.choice(state.seats), rng.sample(TRACK, 5)
    hands = {player: {rng.choice(TRACK): rng.randint(0, 7)} for player in state.playing}
    return rng.choice(
        [
            {"type": "score_stage", "track": track, "hands": hands},
            *[{"type": "play", "player": state.to_play or anyone, "pilot": track[0]}] * 2,
            {"type": "pass", "player": state.to_play or anyone},
            {"type": "reveal", "player": anyone, "cards": {track[0]: 1}},
            *[{"type": "join", "player": rng.choice(NAMES), "after": anyone}] * 2,
            {"type": "leave", "player": anyone},
            {"type": "adjust_medals", "player": anyone, "by": rng.randint(-2, 3), "reason": anyone},
            {"type": rng.choice(["add_stage", "end_game"])},
            {"type": "note", "text": anyone},
        ]
    )


def _joyride_event(state, rng):
    anyone, driver = rng.choice(state.seats), state.to_play or state.seats[0]
    effects = rng.choice([[], [{"kind": "gum_trap"}], [{"kind": "rear_end", "car": anyone}]])
    return rng.choice(
        [
            {"type": "move", "player": driver, "step": "roll", "dice": [3, 2], "effects": effects},
            {"type": "shift", "player": driver, "gear": rng.randint(1, 5)},
            {"type": "end_turn", "player": driver},
            {"type": "gator_attack", "target": anyone},
            {"type": "gator_move", "hits": [{"kind": "side_swipe", "car": anyone}]},
            {"type": "end_round"},
            *[{"type": "checkpoint", "player": anyone}] * 2,
            {"type": "set_car", "player": anyone, "damage": rng.randint(0, 3)},
            {"type": "set_initiative", "order": rng.sample(state.seats, len(state.seats))},
        ]
    )
