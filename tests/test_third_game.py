"""A game brings its own parts: two lines in the registries, and everything shared works for it."""

import json
import re
from contextlib import closing

import pytest

import companion
from companion.games.registry import GAMES
from companion.history.downloads import DOWNLOADS
from companion.saves import current
from companion.saves.saves import Saves
from companion.screens.registry import PAGES
from tests.coin_toss import COIN_TOSS, PAGE
from tests.screens.hands import Hands


@pytest.fixture
def hands(saved_games, monkeypatch):
    """Ana has one head, and Ben has none."""
    monkeypatch.setitem(GAMES, COIN_TOSS.key, COIN_TOSS)
    monkeypatch.setitem(PAGES, COIN_TOSS.key, PAGE)
    hands = Hands().tap("New Coin Toss").type("Player's name", "Ana").type("Player's name", "Ben")
    return hands.tap(re.compile("^Start")).tap("Heads for Ana")


def download(saves, name, **query):
    with DOWNLOADS[name](saves, query).file as file:
        return file.read()


def test_it_is_saved_resumed_from_home_and_undone(hands, saved_games):
    again = Hands().tap(re.compile("Resume Coin Toss · Tossing"))
    assert again.link == hands.link
    again.tap("Heads for Ben").tap("Undo Ben's heads").tap("Heads for Ana")
    assert saved_games.open(again.screen.get("game")).state.heads == {"Ana": 2, "Ben": 0}
    for view, words in (("Log", "Ana throws heads"), ("Charts", "Heads"), ("More", "A note")):
        again.tap(view).sees(words)


def test_history_lists_it_counts_it_and_plays_it_again(hands, saved_games):
    game_id = hands.tap("Heads for Ana").screen.get("game")
    hands.go("/history").sees("Coin Toss", "Ana wins")
    hands.go("/history?view=statistics").sees("1 win in 1 game")
    hands.go("/history?view=tonight").sees("Coin Toss")
    for tool, words in (("replay", "Find a coin"), ("share", "Ana wins")):
        assert words.lower() in hands.go(f"/history?game={game_id}&tool={tool}").text.lower()
    hands.go(f"/history?game={game_id}").tap(re.compile("Play again|Rematch"))
    assert saved_games.open(hands.screen.get("game")).state.heads == {"Ana": 0, "Ben": 0}
    Hands("/rules").sees("Every rule, by topic")


def test_it_is_exported_and_imported(hands, saved_games, tmp_path, monkeypatch):
    game_id = hands.tap("Heads for Ana").screen.get("game")
    result = companion.replay(json.loads(download(saved_games, "game", game=game_id)))
    assert (result["winners"], result["heads"]) == (["Ana"], {"Ana": 2, "Ben": 0})
    assert download(saved_games, "results.csv").decode().count("Coin Toss") == 2
    backup = download(saved_games, "backup")
    with closing(Saves(tmp_path / "elsewhere")) as elsewhere:
        monkeypatch.setattr(current, "saves", lambda: elsewhere)
        Hands("/history?view=backup").upload("backup.json", backup).sees("Added 1 game")
        assert elsewhere.open(game_id).undoes == "Ana's heads"
