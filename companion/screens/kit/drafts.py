"""Where a half-made entry waits: with its game in the store, or in the page's address."""

import zlib
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import msgspec

from companion.screens.kit.screen import Screen

T = TypeVar("T")


class Drafts(Protocol):
    def get(self, part: str, shape: type[T]) -> T | None: ...
    def put(self, part: str, value: object) -> None: ...


def as_shape(value: object, shape: type[T]) -> T | None:
    """A draft that does not fit, such as one from an edited address, counts as none."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return None


@dataclass(frozen=True)
class AddressDrafts:
    """For set-ups, corrections and the one-off tools: survives a reload, and saves nothing."""

    screen: Screen

    def get(self, part: str, shape: type[T]) -> T | None:
        return as_shape(self._parts().get(part), shape)

    def put(self, part: str, value: object) -> None:
        self.screen.set(draft=encode({**self._parts(), part: value}))

    def _parts(self) -> dict[str, Any]:
        try:
            return msgspec.json.decode(self.screen.get("draft", "{}"), type=dict[str, Any])
        except (msgspec.MsgspecError, RecursionError):
            return {}


def encode(parts: dict[str, object]) -> str:
    """The `draft` part of an address that opens with these already entered."""
    return msgspec.json.encode(parts).decode()


def checksum(value: object) -> str:
    """For a key or an address that must stop matching once the value changes."""
    return f"{zlib.crc32(msgspec.json.encode(value)):x}"
