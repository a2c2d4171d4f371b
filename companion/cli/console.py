"""Printing anyone's text on any terminal, and reporting on several files in turn."""

import json
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TextIO, TypeVar

from companion.core.errors import Refusal
from companion.core.replay import Sheet

T = TypeVar("T")
_PLAINER = dict(zip("–−—×“”’·", '---x""\'.', strict=True)) | {"…": "...", "→": "->"}
# These reorder the text around them, so one name could make a score sheet lie.
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI"}


def say(line: str = "") -> None:
    print(safe(line, sys.stdout), flush=True)


def complain(line: str) -> None:
    print(safe(line, sys.stderr), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """In ASCII, which every code page and pipe leaves alone."""
    print(json.dumps(value), flush=True)


def report_each(
    files: Sequence[str],
    read: Callable[[Path], T],
    as_json: Callable[[T], dict[str, Any]] | None,
    in_words: Callable[[T], None],
) -> None:
    """Exits with status 1, after the last file, if any was refused."""
    failed = False
    for name in files:
        try:
            found = read(Path(name))
        except Refusal as refusal:
            failed = True
            if as_json:
                error = {"event": refusal.event, "rule": refusal.rule, "message": str(refusal)}
                say_json({"error": error})
            else:
                complain(f"{name}: {refusal.in_full()}")
            continue
        if as_json:
            say_json(as_json(found))
        elif len(files) == 1:
            in_words(found)
        else:
            say(f"{name}:")
            in_words(found)
            say()
    if failed:
        raise SystemExit(1)


def safe(text: str, stream: TextIO | None) -> str:
    """One line, with no control character and nothing that this stream cannot encode."""
    if text.isascii() and text.isprintable():
        return text
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return "".join(_shown(character, encoding) for character in text)


def aligned(sheet: Sheet) -> list[str]:
    import tabulate  # Slow to load, and --json has no tables.

    tabulate.MIN_PADDING = 0
    header, footer, *rows = (
        [safe(str(cell), sys.stdout) for cell in row]
        for row in (sheet.header, sheet.footer, *sheet.rows)
    )
    rule = [[tabulate.SEPARATING_LINE]] if footer and rows else []
    sides = ["left", *["right"] * (len(header) - 1)]
    body = [*rows, *rule, *([footer] if footer else [])]
    return tabulate.tabulate(body, header, colalign=sides, disable_numparse=True).splitlines()


def _shown(character: str, encoding: str) -> str:
    if character in "\u2068\u2069":
        return ""  # They isolate a name on a page, and terminals do not know them.
    if (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _DIRECTIONS
    ):
        return ascii(character)[1:-1]
    try:
        character.encode(encoding)
    except UnicodeEncodeError:
        return _PLAINER.get(character) or ascii(character)[1:-1]
    return character
