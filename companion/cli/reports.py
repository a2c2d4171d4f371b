"""Reporting on each of several files, whatever is wrong with any of them."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from companion.cli.console import complain, say, say_json
from companion.core.errors import Refusal

T = TypeVar("T")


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
