"""Names and times, as they are checked and stored."""

import unicodedata
from collections.abc import Iterable
from datetime import UTC, datetime

from companion.core.errors import Refusal
from companion.core.text import Text

NAME_LENGTH = 40
_AT_ONCE = 256


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    if len(text) <= _AT_ONCE:
        return _folded(text).strip()
    # Normalising sorts each run of accents, in time that grows with the square of its length.
    return "".join(_folded(text[n : n + _AT_ONCE]) for n in range(0, len(text), _AT_ONCE)).strip()


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


def printable(text: str) -> str:
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> Text:
    """Someone's text inside a message: short, and safe to print."""
    return Text("“{title}”", title=printable(text[:50]) + ("…" if len(text) > 50 else ""))


def clean_name(text: str) -> str:
    name = unicodedata.normalize("NFC", text.strip()[:_AT_ONCE])
    if all(unicodedata.category(c) in ("Cf", "Zs") for c in name):
        raise Refusal(Text("A name cannot be empty."))
    if len(name) > NAME_LENGTH:
        raise Refusal(
            Text(
                "A name has at most {most} characters: {name} is longer.",
                most=NAME_LENGTH,
                name=quoted(name),
            )
        )
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in name):
        raise Refusal(
            Text(
                "A name is one line of plain text: {name} has a control character.",
                name=quoted(name),
            )
        )
    return name


def clean_names(texts: Iterable[str]) -> tuple[str, ...]:
    names: dict[str, str] = {}
    for name in map(clean_name, texts):
        if fold(name) in names:
            raise Refusal(
                Text(
                    "Two players are called {name}. Add an initial to one of them.",
                    name=quoted(name),
                )
            )
        names[fold(name)] = name
    return tuple(names.values())


def stamp(moment: datetime) -> str:
    """A time as it is stored: UTC and of one width, so that text order is time order."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


def now() -> str:
    return stamp(datetime.now(UTC))


def read_time(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        if moment.tzinfo is not None and 1900 <= moment.year < 9000:
            return stamp(moment)
    except ValueError:
        pass
    raise Refusal(
        Text(
            "{text} is not a date and time with its offset, such as 2026-03-01T19:30:00+01:00.",
            text=quoted(text),
        )
    )
