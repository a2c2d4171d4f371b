"""Checking the fields of a set-up or an event, and matching the names and words in them."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Sequence
from copy import deepcopy
from difflib import get_close_matches
from typing import Any

import msgspec

from companion.core.errors import Refusal
from companion.core.replay import Game
from companion.core.text import Joined, Text
from companion.core.words import fold, printable, quoted
from companion.formats.text import Repeated

_DEEPEST = 6
_MOST_ACCENTS = 100
_IN_MAPPING = re.compile(r"`\$[\w.\[\]]*\[\.{3}\][\w.\[\]]*`$")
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
    keys = _keys_at_fault(value, shape, message) if _IN_MAPPING.search(message) else []
    if len(message) > 240:
        message = f"{message[:150]}…{message[-60:]}"
    for pattern, plain in _PLAIN_WORDS:
        message = re.sub(pattern, plain, message)
    cause = printable(message)
    if keys:
        raise Refusal(Text("{cause} for {keys}.", cause=cause, keys=Joined(keys, ", ")))
    raise Refusal(Joined([cause, "."], ""))


def _keys_at_fault(value: Any, shape: Any, message: str) -> list[Text]:
    """Whose hand, and which pilot: msgspec writes each key of a mapping as [...]."""
    here = value = deepcopy(value)

    def fails_with(mapping: dict[Any, Any], items: list[Any]) -> bool:
        mapping.clear()
        mapping.update(items)
        try:
            msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            return str(error) == message
        return False

    def first_bad(mapping: dict[Any, Any]) -> Any:
        items = list(mapping.items())
        sound = bisect_left(
            range(len(items)), True, key=lambda n: fails_with(mapping, items[: n + 1])
        )
        mapping.update(items)
        return items[sound][0]

    keys = []
    for field, index in re.findall(r"\.(\w+)|\[(\d+|\.{3})\]", message.rpartition("`$")[2]):
        if index == "...":
            keys.append(first_bad(here))
        here = here[keys[-1] if index == "..." else field or int(index)]
    return [quoted(str(key)) for key in keys]


def check_plain(value: Any, depth: int = 0) -> None:
    """Refuse what JSON allows and a game cannot hold."""
    if isinstance(value, str):
        if re.search("[\ud800-\udfff]", value):
            raise Refusal(Text("{text} has half of a Unicode character.", text=quoted(value)))
        if len(value) > _MOST_ACCENTS and not value.isascii() and _piles_accents(value):
            raise Refusal(
                Text(
                    "{text} has over {most} accents on one letter.",
                    text=quoted(value),
                    most=_MOST_ACCENTS,
                )
            )
    elif isinstance(value, Repeated):
        raise Refusal(Text("{name} is given twice.", name=quoted(value.field)))
    elif isinstance(value, dict | list):
        if depth > _DEEPEST:
            raise Refusal(Text("Brackets are nested too deeply."))
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            check_plain(item, depth + 1)


def check_extra_field(field: str, absent: Sequence[str]) -> None:
    """Other programs may add fields at the top, but a misspelt one of ours must not be lost."""
    check_plain(field)
    if meant := get_close_matches(fold(field[:20]), absent, 1, 0.8):
        message = Text(
            'Unknown field {field}: did you mean "{meant}"?', field=quoted(field), meant=meant[0]
        )
        raise Refusal(message)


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
            raise Refusal(Text("{name} is given twice.", name=quoted(new)))
        changed[new] = item
    return changed
