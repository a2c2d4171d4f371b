"""From bytes, as editors save them, to JSON values."""

import codecs
import json
import re
from pathlib import Path
from typing import Any

from companion.core.errors import Refusal

GAME_BYTES = 5 * 1024 * 1024
BACKUP_BYTES = 1024 * 1024 * 1024
_DEEPEST = 32
_SLIPS = (
    (("“", "”"), "use straight quotation marks, not curly ones"),
    (("'",), "use double quotation marks, not single ones"),
    (("//", "/*", "#"), "JSON has no comments"),
    (("```",), "remove the lines of backticks"),
)


class Repeated(dict[str, Any]):
    """An object that gives a field twice. Plain JSON would keep the last one without a word."""

    field: str


def check_size(size: int, limit: int) -> None:
    if size > limit:
        what = "A game may be 5 MB" if limit == GAME_BYTES else "A backup may be 1 GB"
        raise Refusal(f"{what} at most, and this is too large.")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        check_size(path.stat().st_size, limit)
        data = bytearray()
        # A pipe or a device reports no size, so count while reading too.
        with path.open("rb") as file:
            while chunk := file.read(1 << 20):
                data += chunk
                check_size(len(data), limit)
    except OSError as error:
        raise Refusal(f"The file cannot be read: {error.strerror or error}.") from None
    return bytes(data)


def decode(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        name = codecs.lookup(encoding).name.upper().removesuffix("-SIG")
        raise Refusal(f"Line {line} is not {name} text. Save the file as UTF-8.") from None
    # Old Macs end lines with a lone CR, which would throw the line numbers of errors.
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise Refusal("The file is empty.")
    return text


def parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        cause = _slip(text, error.pos) or cause
        raise Refusal(f"Not valid JSON at {_place(text, error.pos)}: {cause}.") from None
    except RecursionError:
        place = _place(text, _too_deep(text))
        raise Refusal(f"Brackets are nested too deeply at {place}.") from None
    except ValueError:
        digits = re.search(r"(?<!\d)\d{1000}", text)
        place = _place(text, digits.start() if digits else 0)
        raise Refusal(f"The number at {place} is far too long.") from None


def _slip(text: str, position: int) -> str | None:
    """What someone editing by hand has probably done here."""
    here = text[position : position + 3]
    if here.startswith(("]", "}")) and text[:position].rstrip().endswith(","):
        return "remove the comma before this bracket"
    return next((cause for signs, cause in _SLIPS if here.startswith(signs)), None)


def _number(digits: str) -> int | float:
    """JSON has one kind of number, and some programs write 2 as 2.0."""
    whole = re.fullmatch(r"(-?\d+)\.0+", digits)
    return int(whole[1]) if whole else float(digits)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) == len(pairs):
        return fields
    repeated = Repeated(fields)
    repeated.field = next(key for key, _ in pairs if fields.pop(key, pairs) is pairs)
    return repeated


def _too_deep(text: str) -> int:
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]|\\.)*+"|[][{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _DEEPEST:
            return token.start()
    return 0


def _place(text: str, position: int) -> str:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return f"line {line}, column {column}"
