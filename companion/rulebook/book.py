"""One game's rulebook: the files that it keeps in its own package."""

from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from types import ModuleType
from typing import Literal

import msgspec

from companion.rulebook.clauses import Clause, Guide
from companion.rulebook.examples import Example, House
from companion.rulebook.worked import Worked

Lesson = Literal["play", "setup"]


class _Contents(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    clauses: tuple[Clause, ...]
    guide: Guide = Guide()
    tutorial: dict[Lesson, tuple[str, ...]] = {}
    elsewhere: str = ""


class Book:
    """Only `clauses.toml` is required. `examples.py`, `worked.py` and `search/` add to it."""

    def __init__(self, package: str) -> None:
        self.package = package
        source = files(package) / "clauses.toml"
        contents = msgspec.toml.decode(source.read_bytes(), type=_Contents)
        self.clauses = {clause.id: clause for clause in contents.clauses}
        """By id, in browsing order: each topic's are together."""
        self.guide = contents.guide
        self.tutorial = contents.tutorial
        """The clauses that best answer "how do we play" and "how do we set up"."""
        self.elsewhere = contents.elsewhere
        """What to say about a part of the game whose rules are not in this book."""

    def examples(self, clause_id: str, house: House) -> tuple[Example, ...]:
        """A clause's examples under these house rules; none where one would add nothing."""
        module = self._module("examples")
        return tuple(
            Example(title, tuple(lines(house)))
            for ids, title, lines in (module.SITUATIONS if module else ())
            if clause_id in ids.split()
        )

    def work_out(self, question: str, house: House) -> Worked | None:
        module = self._module("worked")
        return module.work_out(question, house) if module else None

    def _module(self, name: str) -> ModuleType | None:
        path = f"{self.package}.{name}"
        return import_module(path) if find_spec(path) else None
