"""Notice a question that is not in English, whose few known words would mislead the ranker."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

import msgspec

from companion.rulebook.spelling import clipped

_WORD = re.compile(r"[¿¡]|[^\W\d_]+")
_SURE_LENGTH = 5  # a shorter foreign word may be an English typo


@cache
def _lists() -> tuple[frozenset[str], frozenset[str]]:
    source = files("companion.rulebook") / "english" / "languages.toml"
    lists = msgspec.toml.decode(source.read_bytes(), type=dict[str, str])
    english = lists.pop("english")
    return frozenset(english.split()), frozenset(" ".join(lists.values()).split())


def is_foreign(text: str) -> bool:
    english, foreign = _lists()
    ours = theirs = 0.0
    for typed in _WORD.findall(unicodedata.normalize("NFKC", clipped(text))):
        word = unicodedata.normalize("NFKD", typed.casefold())
        plain = "".join(letter for letter in word if not unicodedata.combining(letter))
        if typed.casefold() in english:
            ours += 1
        elif plain in foreign:
            theirs += 1.5 if len(plain) >= _SURE_LENGTH else 1
        elif not typed.isascii() and not typed.istitle():  # Zoë is a name in any language.
            theirs += 1.5 if len(typed) > 2 else 1
    return theirs > max(ours, 1)
