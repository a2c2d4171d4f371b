"""Printing anyone's text on any terminal."""

import json
import sys
import unicodedata
from typing import TextIO

from companion.core.replay import Sheet

_PLAINER = dict(zip("–−—×“”’·", '---x""\'.', strict=True)) | {"…": "...", "→": "->"}
# These reorder the text around them, so one name could make a score sheet lie.
_DIRECTIONS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def say(line: str = "") -> None:
    print(safe(line, sys.stdout), flush=True)


def complain(line: str) -> None:
    print(safe(line, sys.stderr), file=sys.stderr, flush=True)


def say_json(value: object) -> None:
    """In ASCII, which every code page and pipe leaves alone."""
    print(json.dumps(value), flush=True)


def safe(text: str, stream: TextIO | None) -> str:
    """One line, with no control character and nothing that this stream cannot encode."""
    if text.isascii() and text.isprintable():
        return text
    encoding = getattr(stream, "encoding", None) or "utf-8"
    return "".join(_shown(character, encoding) for character in text)


def aligned(sheet: Sheet) -> list[str]:
    rows = [sheet.header, *sheet.rows, *([sheet.footer] if sheet.footer else [])]
    cells = [[safe(cell, sys.stdout) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        gaps = [" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)]
        figures = (gap + cell for gap, cell in zip(gaps[1:], row[1:], strict=True))
        lines.append("  ".join([row[0] + gaps[0], *figures]).rstrip())
    rule = "  ".join("-" * width for width in widths)
    if sheet.footer and sheet.rows:
        lines.insert(-1, rule)
    return [lines[0], rule, *lines[1:]]


def _shown(character: str, encoding: str) -> str:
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


def _width(text: str) -> int:
    """In terminal cells: two for 李, none for an accent."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
