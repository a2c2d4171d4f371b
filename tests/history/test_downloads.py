import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from starlette.routing import Router

from companion.formats import game_file
from companion.hosts.streamlit.downloads import ROUTES
from companion.saves import current
from tests.history.by_hand import damage, duel, save


@pytest.fixture
def get(month, monkeypatch):
    monkeypatch.setattr(current, "saves", lambda: month)

    def get(name, **query):
        sent = []

        async def send(message):
            sent.append(message)

        scope = {"type": "http", "method": "GET", "path": f"/_download/{name}", "headers": []}
        scope["query_string"] = urlencode(query).encode()
        with ThreadPoolExecutor(1) as pool:  # A browser test may have left a loop on this thread.
            pool.submit(asyncio.run, Router(ROUTES)(scope, asyncio.Event().wait, send)).result()
        saved_as = dict(sent[0]["headers"]).get(b"content-disposition", b"").decode()
        return sent[0]["status"], saved_as, b"".join(m["body"] for m in sent[1:]).decode()

    return get


def test_a_backup_holds_every_game(get):
    status, saved_as, body = get("backup")
    assert status == 200
    assert "incomplete" not in saved_as
    assert {"tie", "gum", "unfinished"} <= {game["id"] for game in json.loads(body)["games"]}


def test_a_backup_says_which_game_it_must_leave_out(get, month):
    damage(month, "tie")
    status, saved_as, body = get("backup")
    assert (status, saved_as) == (409, "")
    assert "“tie”" in body
    assert "/_download/backup?incomplete=yes" in body
    status, saved_as, body = get("backup", incomplete="yes")
    assert saved_as.endswith('-incomplete.json"')
    assert "gum" in {game["id"] for game in json.loads(body)["games"]}


def test_a_game_file_replays_whatever_its_id(get, month):
    odd = '李/"\r\n&?'
    save(month, duel(odd, "Al", "Bo"))
    _, saved_as, body = get("game", game=odd)
    assert saved_as == 'attachment; filename="race-companion-game-_______.json"'
    assert game_file.read(body.encode()).replay.state.winners == ("Al",)


def test_times_are_in_the_zone_asked_for(get):
    assert "2026-03-08 08:10" in get("results.csv", tz="Asia/Tokyo")[2]
    assert "Sun 8 Mar 2026, 07:40" in get("sheet", game="midnight", tz="Asia/Tokyo")[2]
    assert "Sat 7 Mar 2026, 22:40" in get("sheet", game="midnight", tz="nowhere")[2]


@pytest.mark.parametrize("name", ["game", "sheet"])
def test_a_missing_or_damaged_game_gets_a_plain_message(get, month, name):
    status, _, body = get(name, game="<b>")
    assert status == 404
    assert "There is no saved game “&lt;b&gt;”" in body
    damage(month, "tie")
    status, _, body = get(name, game="tie")
    assert status == 422
    assert "is damaged" in body
