"""In a language with no Latin letters, any that remain on a screen have missed the catalogue."""

import json
import random
import re
from gettext import NullTranslations

import pytest

from companion.core import language
from tests.screens import scenes
from tests.screens.hands import Hands, Pocket

PLAYERS = ["Άννα", "Βένος", "Ζωή", "李明"]
TAPS = 12
NAMES = re.compile(
    r"Race Companion|Jungle Race|Joyride(: Unleashed)?|Safari 4x4|BG Stats|"
    r"English|\b[A-Z]\b"
)
_SPOKEN = ("aria-label", "placeholder", "title", "alt")
_WORDED_IN_DATA = {"text", "name", "title", "ticktext", "hovertemplate", "headline", "label"}
_WIDE = {letter: letter + 0xFEE0 for letter in (*range(65, 91), *range(97, 123))}


class Pseudo(NullTranslations):
    def gettext(self, message):
        pieces = re.split(r"(\{.*?\})", message)
        return "".join(each if each[:1] == "{" else each.translate(_WIDE) for each in pieces)

    def ngettext(self, one, many, number):
        return self.gettext(one if number == 1 else many)


class PseudoPocket(Pocket):
    languages = ("xx",)


def _in_data(value, key=""):
    """The words in a chart or a picture, which travel as JSON."""
    if isinstance(value, dict):
        return [words for name, inner in value.items() for words in _in_data(inner, name)]
    if isinstance(value, list):
        return [words for inner in value for words in _in_data(inner, key)]
    worded = isinstance(value, str) and key in _WORDED_IN_DATA
    return [re.sub(r"<.*?>|%\{.*?\}", "", value)] if worded else []


def _everything_said(hands):
    yield hands.frame["speech"]
    for node in hands.page.walk():
        if node.tag != "style":
            yield from (child for child in node.children if isinstance(child, str))
        yield from filter(None, map(node.get, _SPOKEN))
        for value in node.attributes.values():
            if value.startswith('{"'):
                yield from _in_data(json.loads(value))


def _typed(scene):
    """What the table itself wrote, which is never translated."""
    events = scene.file["events"] if scene.file else ()
    notes = (each.get(field, "") for each in events for field in ("text", "reason", "player"))
    return [
        *scenes.FAMILY,
        "Cy",
        "Dee",
        "Eli",
        "Fay",
        *notes,
        scene.address.get("q", ""),
        *scene.typed,
    ]


@pytest.mark.parametrize("scene", scenes.everything(PLAYERS), ids=lambda scene: scene.name)
def test_no_english_is_left(scene, saved_games, monkeypatch):
    link = scene.link(saved_games)
    loaded = language._loaded
    monkeypatch.setattr(language, "available", lambda: ("en", "xx"))
    monkeypatch.setattr(language, "_loaded", lambda c: Pseudo() if c == "xx" else loaded(c))
    hands = Hands(link, PseudoPocket(), scene.remembered)
    chance, missed = random.Random(scene.name), set()
    for _ in range(TAPS):
        for said in _everything_said(hands):
            rest = NAMES.sub("", said)
            for theirs in filter(None, sorted(_typed(scene), key=len, reverse=True)):
                rest = rest.replace(theirs, "")
            if re.search("[A-Za-z]", rest):
                missed.add(said)
        keys = [each.get("data-tap") for each in hands.buttons()]
        keys = [key for key in keys if not re.search("^home$|language|sample", key)]
        if not keys:
            break
        hands.key(chance.choice(keys))
    assert not missed, "\n".join(sorted(missed)[:40])
