"""Answers that are kept until the saved history next changes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from companion.store import settings
from companion.store.database import Connection
from companion.table.table import Table

T = TypeVar("T")
_kept: WeakKeyDictionary[Table, tuple[int, dict[Hashable, Any]]] = WeakKeyDictionary()
_lock = threading.Lock()


def remembered(table: Table, work: Callable[..., T], *arguments: Hashable) -> T:
    """`work(db, *arguments)`, done once for each state of the history."""
    with table.reading() as db:
        answers = _answers(table, db)
        if (work, arguments) not in answers:
            answers[work, arguments] = work(db, *arguments)
        answer: T = answers[work, arguments]
        return answer


def _answers(table: Table, db: Connection) -> dict[Hashable, Any]:
    epoch = settings.epoch(db)
    with _lock:
        if table not in _kept or _kept[table][0] != epoch:
            _kept[table] = (epoch, {})
        return _kept[table][1]
