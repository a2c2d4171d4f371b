"""From bytes, as editors save them, to JSON values."""

import io
import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

from companion.core.errors import Refusal
from companion.core.text import Text, Words

GAME_BYTES = 5 * 1024 * 1024
BACKUP_BYTES = 1024 * 1024 * 1024
_DEEPEST = 32
_SLIPS = (
    (("“", "”"), Text("use straight quotation marks, not curly ones")),
    (("'",), Text("use double quotation marks, not single ones")),
    (("//", "/*", "#"), Text("JSON has no comments")),
    (("```",), Text("remove the lines of backticks")),
    (("\\rt",), Text("save it as plain text, not rich text")),
)
NOT_OURS = Text(
    "This is not a game file or a backup. Only .json files in Race Companion's own format can be "
    "read, such as those that it exports. Each is one JSON object."
)


class Foreign(Refusal):
    """A file of some other kind, and not one of ours with a fault in it."""


class Repeated(dict[str, Any]):
    """An object that gives a field twice. Plain JSON would keep the last one without a word."""

    field: str


def check_size(size: int, limit: int) -> None:
    if size > limit:
        if limit == BACKUP_BYTES:
            raise Refusal(Text("A backup may be 1 GB at most, and this is too large."))
        raise Refusal(Text("A game may be 5 MB at most, and this is too large."))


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
        raise Refusal(
            Text("The file cannot be read: {cause}.", cause=error.strerror or str(error))
        ) from None
    return bytes(data)


def _as_text(source: IO[bytes], start: bytes, errors: str, newline: str | None) -> IO[str]:
    """The one place where anyone's bytes become text."""
    return io.TextIOWrapper(source, json.detect_encoding(start), errors, newline)


def lines(source: io.BufferedReader) -> Iterator[str]:
    """Each line as soon as it arrives. A byte that cannot be read spoils only its own line."""
    yield from _as_text(source, source.peek(4), "replace", "\n")


def decode(data: bytes, not_ours: Words = NOT_OURS) -> str:
    try:
        text = _as_text(io.BytesIO(data), data, "strict", None).read()
    except UnicodeDecodeError as error:
        if not error.object.lstrip(b"\xff\xfe\0 \t\r\n").startswith(b"{"):
            raise Foreign(not_ours) from None
        line = error.object.count(b"\n", 0, error.start) + 1
        name = error.encoding.upper()
        raise Refusal(
            Text("Line {line} is not {name} text. Save the file as UTF-8.", line=line, name=name)
        ) from None
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text or text.isspace():
        raise Refusal(Text("The file is empty."))
    return text


def from_value(value: object) -> bytes:
    """The file that holds a Python value."""
    try:
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=_mapping)
    except (TypeError, ValueError, RecursionError) as error:
        raise Refusal(
            Text("This is not made of plain JSON values: {cause}.", cause=str(error))
        ) from None
    return text.encode(errors="backslashreplace")


def _mapping(value: object) -> dict[Any, Any]:
    if not isinstance(value, Mapping):
        raise TypeError(f"it holds a value of type {type(value).__name__}")
    return dict(value)


def opens_an_object(text: str) -> bool:
    return re.match(r"\s*\{", text) is not None


def invalid(text: str, position: int, cause: Words, not_ours: Words = NOT_OURS) -> Refusal:
    """For text that stops being JSON here: a slip in a file of ours, or some other file."""
    slip = _slip(text, position)
    line_by_line = cause == "Extra data" and '"format"' not in text
    if line_by_line or not (opens_an_object(text) or (slip and "{" in text)):
        return Foreign(not_ours)
    return Refusal(
        Text(
            "Not valid JSON at {place}: {cause}.", place=_place(text, position), cause=slip or cause
        )
    )


def parse(text: str, not_ours: Words = NOT_OURS) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise invalid(text, error.pos, cause, not_ours) from None
    except RecursionError:
        place = _place(text, _too_deep(text))
        raise Refusal(Text("Brackets are nested too deeply at {place}.", place=place)) from None
    except ValueError:
        digits = re.search(r"(?<!\d)\d{1000}", text)
        place = _place(text, digits.start() if digits else 0)
        raise Refusal(Text("The number at {place} is far too long.", place=place)) from None


def _slip(text: str, position: int) -> Text | None:
    """What someone editing by hand has probably done here."""
    here = text[position : position + 3]
    if here.startswith(("]", "}")) and text[:position].rstrip().endswith(","):
        return Text("remove the comma before this bracket")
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


def _place(text: str, position: int) -> Text:
    line = text.count("\n", 0, position) + 1
    column = position - text.rfind("\n", 0, position)
    return Text("line {line}, column {column}", line=line, column=column)
