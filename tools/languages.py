"""Bring each language's `messages.po` up to date with the app: `python -m tools.languages [CODE]`.

A code that has no folder yet starts a new language. See docs/languages.md.
"""

import ast
import sys
import tomllib
from collections.abc import Iterator
from datetime import UTC, datetime
from string import Formatter

from babel import Locale
from babel.messages import Catalog, Message, pofile

from companion.core import language

SOURCE = language.FOLDER.parent
Id = str | tuple[str, str]
"""A message, or its singular and plural."""
_FILES = ("*.py", "clauses.toml", "examples.toml", "diagrams.toml")
_WORDED = {"elsewhere", "topic", "title", "short", "ruling", "text", "section", "place", "label"}
"""The keys in those TOML files whose values a player reads."""


def main(codes: list[str]) -> None:
    for code in codes or language.available()[1:]:
        path = language.FOLDER / code / "messages.po"
        catalogue = updated(read(code) if path.exists() else _started(code))
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, include_lineno=False)
        print(f"{path}: {len(faults(catalogue))} of {len(catalogue)} messages need work.")


def read(code: str) -> Catalog:
    with (language.FOLDER / code / "messages.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def updated(old: Catalog) -> Catalog:
    """The app's messages, with the translations and the forms that there are of them."""
    new = Catalog(header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for message_id, path in messages():
        had = old.get(message_id)
        kept = had if had and _both(had.id) == _both(message_id) else Message(message_id)
        new.add(message_id, kept.string, [(path, 0)], user_comments=kept.user_comments)
    for form in old:
        if form.context and form.id in new:
            new.add(form.id, form.string, context=form.context)
    return new


def faults(catalogue: Catalog) -> list[str]:
    """Messages with no translation, or with one that names other parts than the English does."""
    found = []
    for message in catalogue:
        wanted = {name for each in _both(message.id) for name in _parts(each)}
        for wording in _both(message.string or "") if message.id else ():
            # "One card" needs no number.
            optional = {"n"} if message.pluralizable else set()
            if not wording or message.fuzzy:
                found.append(f"Not translated: {message.id!r}")
            elif _parts(wording) - optional != wanted - optional:
                found.append(f"{wording!r} should have the parts {sorted(wanted)}")
            else:
                continue
            break
    return found


def messages() -> Iterator[tuple[Id, str]]:
    """Everything that the app can say, with the file that says it."""
    for path in sorted(path for name in _FILES for path in SOURCE.rglob(name)):
        text = path.read_text("utf-8")
        found = _in_python(text) if path.suffix == ".py" else _in_toml(tomllib.loads(text))
        yield from ((each, path.relative_to(SOURCE.parent).as_posix()) for each in found if each)


def _in_python(source: str) -> Iterator[Id]:
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        match call.func, call.args:
            case ast.Name("Text"), [ast.Constant(str(message))]:
                yield message
            case ast.Name("Plural"), [ast.Constant(str(one)), ast.Constant(str(many)), _]:
                yield one, many


def _in_toml(value: object, key: str = "") -> Iterator[str]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _in_toml(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _in_toml(inner, key)
    elif isinstance(value, str) and key in _WORDED:
        yield value


def _started(code: str) -> Catalog:
    name = (Locale.parse(code).display_name or code).capitalize()
    about = f"# Race Companion in {name}. See docs/languages.md."
    return Catalog(
        code,
        header_comment=about,
        project="Race Companion",
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=name,
        revision_date=datetime.now(UTC),
    )


def _both(wording: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (wording,) if isinstance(wording, str) else tuple(wording)


def _parts(wording: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(wording) if name is not None}


if __name__ == "__main__":
    main(sys.argv[1:])
