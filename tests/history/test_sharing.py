import csv
import io
import json
from urllib.parse import unquote

import pytest

from companion.history import results, samples
from companion.transfer import bg_stats, printable, summary
from tests.history.by_hand import BERLIN, duel, player, save


def spreadsheet_rows(saves):
    data = results.as_csv(saves, BERLIN)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def play(saves, game_id):
    address, data = bg_stats.link(saves.open(game_id)).split("?data=")
    assert address == "https://app.bgstatsapp.com/createPlay.html"
    assert not set(data) & set(" +&#")
    return json.loads(unquote(data))


def test_the_spreadsheet_has_a_row_for_each_player_of_each_real_finished_game(month):
    samples.add(month)
    rows = spreadsheet_rows(month)
    assert len(rows) == 12 + 5
    assert {row["Player"] for row in rows} == {"Ann", "Ben", "Cy"}
    last = [rows[-2][c] for c in ("Player", "Finished", "Medals", "Best stage", "Won", "Players")]
    assert last == ["Ben", "2026-03-08 00:10", "15", "8", "1", "2"]


@pytest.mark.parametrize("name", ["=SUM(A1)", "+1", "-x", "@Al", "\uff1d1+1", "007", "1/2", "TRUE"])
def test_a_name_that_excel_would_rewrite_stays_text(empty, name):
    save(empty, duel("g", name, "Zoë, 李明", location="\t=1+1", notes='=A1\n"x"'))
    first, second = spreadsheet_rows(empty)
    assert (first["Player"], second["Player"]) == (f"'{name}", "Zoë, 李明")
    assert first["Place"].startswith("'")
    assert first["Notes"] == '\'=A1\n"x"'


def test_the_printed_sheet_shows_names_as_text(empty):
    save(empty, duel("g", "<b>Al</b>", "{Bo}", location="<i>", notes="<script>x</script>"))
    page = printable.score_sheet(empty.open("g"), BERLIN)
    assert "&lt;b&gt;Al&lt;/b&gt; wins" in page
    assert '<th scope="row">Total</th><td>4</td><td>2</td>' in page
    assert "Sun 1 Mar 2026, 20:00" in page
    assert not any(tag in page for tag in ("<b>", "<i>", "<script", "http"))


def test_chat_summaries(month):
    month.annotate("tie", "Gran's", "")
    assert summary.of_game(month.open("tie"), BERLIN).splitlines() == [
        "Jungle Race · Mon 2 Mar 2026, 20:00 · Gran's",
        "🏆 Ann and Ben share the win",
        "1. Ann: 10 medals",
        "1. Ben: 10 medals",
    ]
    assert summary.of_game(month.open("gum"), BERLIN).splitlines()[1:] == [
        "🏆 Ann wins",
        "• Ann (Safari 4x4)",
        "• Ben (Hot Rod)",
        "• Cy",
    ]
    assert "Unfinished: Stage 2 of 2" in summary.of_game(month.open("unfinished"), BERLIN)


def test_bg_stats_link_for_jungle_race(month):
    month.annotate("midnight", "Zoë & Al's #1 + more", "")
    ben, cy = player(month, "Ben"), player(month, "Cy")
    fields = ("name", "sourcePlayerId", "winner", "startPlayer", "score", "rank")
    assert play(month, "midnight") == {
        "sourceName": "Race Companion",
        "sourcePlayId": "midnight",
        "playDate": "2026-03-07 23:10:00",
        "durationMin": 30,
        "location": "Zoë & Al's #1 + more",
        "game": {
            "name": "Jungle Race",
            "sourceGameId": "jungle-race",
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            dict(zip(fields, ("Ben", ben, True, True, 15, 1), strict=True)),
            dict(zip(fields, ("Cy", cy, False, False, 12, 2), strict=True)),
        ],
    }


def test_a_game_finished_the_next_morning_keeps_its_day_and_has_no_length(empty):
    save(empty, duel("g", "Al", "Bo") | {"finished_at": "2026-03-03T01:07:00Z"})
    assert play(empty, "g")["playDate"] == "2026-03-01 19:00:00"
    assert "durationMin" not in play(empty, "g")


def test_a_name_in_hebrew_does_not_turn_the_lines_around_it(empty):
    save(empty, duel("g", "דנה", "Bo"))
    assert "1. \u2068דנה\u2069: 4 medals" in summary.of_game(empty.open("g"), BERLIN)
    assert "\u2068דנה\u2069 wins" in printable.score_sheet(empty.open("g"), BERLIN)


def test_bg_stats_link_for_joyride_has_no_points(month):
    month.annotate("gum", "", "🏁" * 5000)
    race = play(month, "gum")
    assert (race["game"]["bggId"], race["game"]["noPoints"]) == (371183, True)
    assert [p["winner"] for p in race["players"]] == [True, False, False]
    assert not any("score" in p or "rank" in p for p in race["players"])
    assert len(bg_stats.link(month.open("gum"))) < 4000
    assert bg_stats.link(month.open("unfinished")) is None
