"""The shape of every event, and the one event that both games accept."""

import re

from msgspec import Struct


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Event(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    tag_field="type",
    tag=snake_case,
):
    at: str | None = None


class Note(Event, frozen=True):
    text: str
