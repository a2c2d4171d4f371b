"""Tapping at random on every screen, with no browser, and checking what the taps meant."""

import json
import random
import sqlite3
from contextlib import closing, contextmanager
from itertools import groupby
from unittest import mock

import pytest
from msgspec import to_builtins
from plotly.graph_objects import Figure

from companion.games.joyride import events as joyride
from companion.games.jungle_race import events as jungle
from companion.games.registry import GAMES
from companion.history import samples
from companion.saves import current, people, rulings
from companion.saves.devices import Viewer
from companion.saves.saves import Saves
from companion.screens.app import draw
from companion.screens.kit.screen import Screen
from tests.screens.hands import Hands
from tests.screens.scenes import ORDER

pytestmark = pytest.mark.slow

NAMES = ["<blink>Al</blink>", "O'Neil", '"><blink>', "李明"]
TEXTS = [*NAMES, "", "gum", "x" * 50, "Zoë", "2026-03-01", "i rolled 7 and start on gum"]
LEAVING = ("home", "desk", "history", "rule:", "rematch", "learn")
ASIDE = ("view:", "Undo", "Redo", "winner", "finish", "end-game", "back", "why", "mend", "date:")
SETUPS = {
    "jungle": ("jungle-race", jungle.Setup(stages=6)),
    "live": ("jungle-race", jungle.Setup(stages=6, track=tuple(ORDER))),
    "gator": (
        "joyride",
        joyride.Setup({NAMES[0]: "safari-4x4", NAMES[1]: "<blink>"}, laps=9, beetle_gator=True),
    ),
    "disputes": ("joyride", joyride.Setup(laps=9, beetle_gator=True, follow="disputes")),
    "turns": ("joyride", joyride.Setup({NAMES[0]: "safari-4x4"}, laps=9)),
}
ELSEWHERE = [
    "/",
    *(f"/jungle_race?tool={tool}" for tool in ("", "score", "learn")),
    *(f"/joyride?tool={tool}" for tool in ("", "move", "gator", "scene", "learn")),
    "/rules",
    *(f"/history?view={view}" for view in ("", "players", "statistics", "backup")),
]


@contextmanager
def using(saves):
    with mock.patch.object(current, "saves", lambda: saves):
        yield


@pytest.fixture
def other_games(tmp_path):
    with closing(Saves(tmp_path / "other")) as saves:
        yield saves


def begin(saves, kind):
    key, setup = SETUPS[kind]
    game_id = saves.start(GAMES[key], NAMES, setup)
    return game_id, f"/{GAMES[key].page}?game={game_id}" + "&mode=live.1" * (kind == "live")


def controls_of(hands):
    """Without Dismiss, which only the device that was told of a double tap has."""
    controls = [node for node in (*hands.buttons(), *hands.forms()) if node.name != "Dismiss"]
    # Names are offered by when they were last seen, which differs between two tables.
    return sorted(controls, key=lambda n: n.name if "pick:" in n.get("data-tap") else "")


def choose(hands, chance, avoid=LEAVING):
    """A control's place on the screen, and what to type if it is a form."""
    for node in hands.page.walk():
        assert node.tag != "blink"
    assert "open this" not in hands.text, hands.text
    controls = controls_of(hands)
    keys = {n: node.get("data-tap") for n, node in enumerate(controls)}
    places = [n for n, key in keys.items() if not key.startswith(avoid)] or list(keys)
    # Mostly stay on the task in hand, as a player would, so that deep screens are reached.
    inner = [n for n in places if not keys[n].startswith(ASIDE)]
    onward = [n for n in inner if controls[n].has("primary")]
    luck = chance.random()
    among = onward if onward and luck < 0.25 else inner if inner and luck < 0.85 else places
    return chance.choice(among), chance.choice(TEXTS)


def touch(hands, choice, times=1, seed=0):
    place, text = choice
    control = controls_of(hands)[place]
    random.seed(seed)  # For the buttons that shuffle.
    if control.tag == "form":
        boxes = [node.get("name") for node in control.walk() if node.get("name")]
        hands.send(control, dict.fromkeys(boxes, text), times)
    else:
        hands.key(control.get("data-tap"), times if control.get("data-repeats") is None else 1)
    return control


def untimed(events):
    return [{**to_builtins(event), "at": None} for event in events]


def as_saved(saves, game_id):
    game = saves.open(game_id)
    entries = untimed(game.replay.events)
    return game.starters, game.replay.setup, entries, dict(game.drafts), game.log.length


def everything(saves):
    with saves.reading() as db:
        query = "SELECT kind, revision, notes, location, deleted_at IS NULL FROM games ORDER BY key"
        games = db.execute(query).fetchall()
    names = sorted((p.name, bool(p.merged_into)) for p in people.everyone(saves))
    return games, names, sorted(ruling.text for ruling in rulings.standing(saves))


@pytest.mark.parametrize("kind", SETUPS)
def test_a_game_is_the_same_with_every_tap_doubled(saved_games, other_games, kind):
    chance, sides = random.Random(kind), []
    for saves in (saved_games, other_games):
        with using(saves):
            game_id, link = begin(saves, kind)
            sides.append((saves, game_id, Hands(link)))
    for step in range(250):
        choice = choose(sides[0][2], chance)
        for times, (saves, _, hands) in enumerate(sides, 1):
            with using(saves):
                control = touch(hands, choice, times, step)
        single, doubled = (as_saved(saves, game_id) for saves, game_id, _ in sides)
        assert single == doubled, control
    saves, game_id, hands = sides[0]
    assert saves.open(game_id).log.length > 5
    for node in hands.go(f"/{hands.screen.page}?game={game_id}&view=charts").page.walk():
        if figure := node.get("data-figure"):
            assert "<blink" not in figure
            assert Figure(json.loads(figure)).data  # Plotly itself checks every field.


@pytest.mark.parametrize("link", ELSEWHERE)
def test_nothing_else_that_is_saved_changes_with_every_tap_doubled(saved_games, other_games, link):
    chance, sides = random.Random(link), []
    for saves in (saved_games, other_games):
        with using(saves):
            begin(saves, "jungle")
            if link.startswith("/history"):
                samples.add(saves)
            sides.append((saves, Hands(link)))
    before = everything(saved_games)
    for step in range(90):
        choice = choose(sides[0][1], chance, ("home",))
        for times, (saves, hands) in enumerate(sides, 1):
            with using(saves):
                control = touch(hands, choice, times, step)
                if hands.screen.page != link[1:].partition("?")[0]:
                    hands.go(link)
        assert everything(saved_games) == everything(other_games), control
    if link.endswith(("score", "move", "gator", "scene")):
        assert everything(saved_games) == before


def entries(replay, recounted, but=range(0)):
    """Who did what, when, and in which round or stage. A recount may change a count's form."""

    def what(event):
        is_count = recounted and isinstance(event, jungle.Reveal | jungle.Score)
        return "count" if is_count else (type(event), getattr(event, "player", None))

    found = (
        (what(event), event.at, replay.game.progress(before))
        for index, event, before, _ in replay.entries()
        if index not in but and not isinstance(event, HOLDING)
    )
    return [x for key, same in groupby(found) for x in ([key] if key[0] == "count" else same)]


HOLDING = (joyride.SetInitiative, joyride.EndRound, jungle.SetTrack)
"""What a correction may add or drop, in order to keep the rest as it was played."""


@pytest.mark.parametrize("kind", ["jungle", "live", "gator", "turns"])
def test_a_correction_leaves_every_other_entry_and_the_turn_alone(saved_games, kind):
    chance, (game_id, link) = random.Random(kind), begin(saved_games, kind)
    hands, corrected = Hands(link), 0
    for step in range(300):
        touch(hands, choose(hands, chance, (*LEAVING, "view:", "Undo", "fix")), seed=step)
    for _ in range(30):
        before = saved_games.open(game_id)
        hands.go(f"{link}&view=log")
        fix = chance.choice([b for b in hands.buttons() if b.get("data-tap").startswith("fix:")])
        place = before.replay.entry(int(fix.get("data-tap")[4:]))
        hands.key(fix.get("data-tap"))
        for step in range(12):
            if hands.screen.get("fix"):
                avoid = (*LEAVING, "back", "Undo", "Redo")
                editor = any(
                    not c.get("data-tap").startswith((*avoid, "remove")) for c in controls_of(hands)
                )
                avoid += ("remove",) * (editor and step < 6)
                touch(hands, choose(hands, chance, avoid))
        after = saved_games.open(game_id)
        if after.log.length == before.log.length:
            continue
        corrected += 1
        # Only a changed card or track can move the podium, and so ask for the hands again.
        recounted = isinstance(
            before.replay.events[place.start], jungle.Play | jungle.Pass | jungle.SetTrack
        )
        kept = iter(entries(after.replay, recounted))
        assert all(x in kept for x in entries(before.replay, recounted, place)), after.undoes
        assert after.row.started_at == before.row.started_at
        # Only an entry of the turn in hand can be what moved it.
        if any(hasattr(later, "player") for later in before.replay.events[place.stop :]):
            old = before.replay.steps[place.start].state
            if before.game.progress(old) != before.game.progress(before.state):
                assert after.game.progress(after.state) == before.game.progress(before.state)
                assert after.state.to_play == before.state.to_play, after.undoes
        saved_games.undo(Viewer(game_id, "test", after.row.revision), after.log.done.number)
        assert saved_games.open(game_id).replay.events == before.replay.events
    assert corrected >= 8


def copy(saves, to):
    source, target = (sqlite3.connect(each.database.path) for each in (saves, to))
    with closing(source), closing(target):
        source.backup(target)


def done_by(saves, game_id, hands, choice, seed):
    """The entries that a tap added, and in which round or stage."""
    before = saves.open(game_id)
    touch(hands, choice, seed=seed)
    after = saves.open(game_id)
    if after.log.length == before.log.length:
        return None
    action = after.log.done.action if after.log.undone is None else None
    new = untimed(after.typed(action.events)) if action else after.redoes
    noted = action and all(event["type"] == "note" for event in new)
    return new, None if noted else before.game.progress(before.state)


@pytest.mark.parametrize("kind", SETUPS)
def test_with_two_devices_a_tap_does_what_its_screen_said_or_is_refused(
    saved_games, tmp_path, kind
):
    chance, (game_id, link) = random.Random(kind), begin(saved_games, kind)
    devices, outcomes = [Hands(link), Hands(link)], set()
    for step in range(70):
        chance.shuffle(devices)
        quick, slow = (hands.look() for hands in devices)
        seen, choice = (slow.frame, slow.page), choose(slow, chance)
        key = controls_of(slow)[choice[0]].get("data-tap")
        # What the tap promises is what it does at a table where nobody else is tapping.
        with closing(Saves(tmp_path / f"alone-{step}")) as alone, using(alone):
            copy(saved_games, alone)
            twin = Hands(slow.link)
            keys = [node.get("data-tap") for node in controls_of(twin)]
            if key not in keys:
                touch(slow.reload(), choose(slow, chance), seed=step)
                continue
            promised = done_by(alone, game_id, twin, (keys.index(key), choice[1]), step)
        for _ in range(chance.randrange(5)):
            touch(quick, choose(quick, chance), seed=step)
        if chance.random() < 0.5:  # The app has redrawn, but the finger was already on its way.
            slow.look()
            slow.frame, slow.page = {**seen[0], "link": slow.link}, seen[1]
        done = done_by(saved_games, game_id, slow, choice, step)
        if slow.refused:
            assert done is None and slow.notice
        else:
            assert done == promised, key
        outcomes.add("refused" if slow.refused else "saved" if done else "")
    assert outcomes >= {"refused", "saved"}


@pytest.mark.parametrize(
    "draft",
    [
        "[",
        "[]",
        "[" * 5000,
        '{"players": ["A", "a"], "setup": {"stages": 0}}',
        '{"1:order": ["cat"], "hands": 99}',
        json.dumps({"1:order": ORDER, "1:hand:0": {"turtle": 99}}),
        '{"move": {"spaces": 4, "effects": [{"kind": "pile_up", "also": ["Nobody"]}]}}',
        '{"way": "move", "gator": {"hits": [{"kind": "rear_end", "car": "Nobody"}]}}',
    ],
    ids=range(8),
)
def test_an_edited_address_is_handled_calmly(saved_games, draft):
    screen = Screen()
    for page, tool in [
        ("jungle_race", None),
        ("jungle_race", "score"),
        ("joyride", None),
        ("joyride", "move"),
        ("joyride", "gator"),
        ("joyride", "scene"),
        ("joyride", "learn"),
        ("jungle_race", "learn"),
    ]:
        screen.go(page, tool=tool, draft=draft, who="9" * 5000, rule="XX-1", scene=draft, step=99)
        assert "could not be drawn" not in draw(screen)
