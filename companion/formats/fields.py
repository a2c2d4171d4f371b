"""Checking the fields of a set-up or an event, and matching the names and words in them."""

import re
import unicodedata
from collections.abc import Callable
from typing import Any

import msgspec

from companion.core.errors import Refusal
from companion.core.replay import Game
from companion.core.words import fold, printable, quoted
from companion.formats.text import Repeated

_DEEPEST = 6
_MOST_ACCENTS = 100
_PLAIN_WORDS = (
    (r"^Object contains unknown field", "Unknown field"),
    (r"^Object missing required field", "Missing field"),
    (r"^Invalid (enum )?value", "Unknown value"),
    (r"\bint\b", "whole number"),
    (r"\bstr\b", "text"),
    (r"\bfloat\b", "decimal number"),
    (r"\barray\b", "list"),
    (r"\bbool\b", "true or false"),
    (r" \| ", " or "),
    (r" - at (`key` in )?`\$\.?", " in `"),
    (r"\[\.\.\.\]", ""),
    (r"`", '"'),
)


def convert(value: Any, shape: Any) -> Any:
    """A typed value, or a refusal that names the field and the cause."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        message = str(error)
    if len(message) > 240:
        message = f"{message[:150]}…{message[-60:]}"
    for pattern, plain in _PLAIN_WORDS:
        message = re.sub(pattern, plain, message)
    raise Refusal(f"{printable(message)}.")


def check_plain(value: Any, depth: int = 0) -> None:
    """Refuse what JSON allows and a game cannot hold."""
    if isinstance(value, str):
        if re.search("[\ud800-\udfff]", value):
            raise Refusal(f"{quoted(value)} has half of a Unicode character.")
        if len(value) > _MOST_ACCENTS and not value.isascii() and _piles_accents(value):
            raise Refusal(f"{quoted(value)} has over {_MOST_ACCENTS} accents on one letter.")
    elif isinstance(value, Repeated):
        raise Refusal(f"{quoted(value.field)} is given twice.")
    elif isinstance(value, dict | list):
        if depth > _DEEPEST:
            raise Refusal("Brackets are nested too deeply.")
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            check_plain(item, depth + 1)


def with_names(game: Game[Any], value: Any, name: Callable[[str], str]) -> Any:
    """The same JSON value, with every player in it passed through `name`."""
    if isinstance(value, list | tuple):
        return [with_names(game, item, name) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        field: _each(item, name) if field in game.name_fields else with_names(game, item, name)
        for field, item in value.items()
    }


def with_plain_words(game: Game[Any], value: Any) -> Any:
    """The same JSON value, with the game's own words trimmed and in lower case."""
    if isinstance(value, list):
        return [with_plain_words(game, item) for item in value]
    if not isinstance(value, dict):
        return value
    plain = {}
    for field, item in value.items():
        if field not in game.word_fields:
            plain[field] = item if field in game.name_fields else with_plain_words(game, item)
        elif field in game.name_fields and isinstance(item, dict):
            plain[field] = {player: _each(words, fold) for player, words in item.items()}
        else:
            plain[field] = _each(item, fold)
    return plain


def _piles_accents(text: str) -> bool:
    """Matching a name sorts each run of accents, in time that grows with its square."""
    marks = bytes(unicodedata.category(character) in ("Mn", "Mc", "Lm") for character in text)
    return b"\1" * (_MOST_ACCENTS + 1) in marks


def _each(value: Any, change: Callable[[str], str]) -> Any:
    """Change a text, a list of texts, or the keys of a mapping."""
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list | tuple):
        return [change(item) if isinstance(item, str) else item for item in value]
    if not isinstance(value, dict):
        return value
    changed = {}
    for key, item in value.items():
        if (new := change(key)) in changed:
            raise Refusal(f"{quoted(new)} is given twice.")
        changed[new] = item
    return changed
