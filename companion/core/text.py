"""What the app says. It is held as a message and its parts, and worded only when it is shown.

So a replay or a constant holds no language, and one server can speak to each device in its own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from string import Formatter
from typing import TypeAlias

from companion.core import language

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202b\u202e\ufb1d-\ufdff\ufe70-\ufefc]")


class Text:
    """A whole sentence or label with named parts: `Text("{player} starts.", player=name)`.

    The message is a literal, so that it can be extracted. A part is someone's own text, a number,
    another `Text` or, on a screen, HTML.
    """

    __slots__ = ("message", "parts")

    def __init__(self, message: str, /, **parts: "Part") -> None:
        self.message = message
        self.parts = parts

    def pieces(self, form: str = "") -> Iterator[str]:
        """The wording in the reader's language, with each part as a piece of its own.

        A translation may ask for a form of a part, such as `{pilot:der}` for its article.
        """
        for words, name, its_form, _ in _parsed(self._wording(form)):
            yield words
            if name is not None:
                yield from _pieces(self.parts[name], its_form or form)

    def _wording(self, form: str) -> str:
        catalogue = language.catalogue()
        if form and (formed := catalogue.pgettext(form, self.message)) != self.message:
            return formed
        return self.message and catalogue.gettext(self.message)  # "" names the file's header.

    def __str__(self) -> str:
        return "".join(self.pieces())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.message!r}, **{self.parts})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return type(self), self.message, *self.parts.items()


Words: TypeAlias = str | Text
"""Our own text, or text that is never translated, such as a name or a note."""
Part: TypeAlias = Words | int


class Plural(Text):
    """`Plural("{n} medal", "{n} medals", medals)`. The number is the part called `n`."""

    __slots__ = ("many", "number")

    def __init__(self, one: str, many: str, number: int, /, **parts: Part) -> None:
        super().__init__(one, **{"n": number, **parts})
        self.many, self.number = many, number

    def _wording(self, form: str) -> str:
        return language.catalogue().ngettext(self.message, self.many, self.number)


class Joined(Text):
    """Sentences, or the items of a list, one after another."""

    __slots__ = ("between", "items")

    def __init__(self, items: Iterable[Part], between: str = " ") -> None:
        super().__init__("")
        self.items, self.between = tuple(items), between

    def pieces(self, form: str = "") -> Iterator[str]:
        for index, item in enumerate(self.items):
            if index:
                yield self.between
            yield from _pieces(item, form)

    def __repr__(self) -> str:
        return f"Joined({self.items}, {self.between!r})"

    def _key(self) -> tuple[object, ...]:
        return self.items, self.between


def all_of(items: Iterable[Part]) -> Text:
    """Ana, Ben and Cy."""
    *first, last = [*items] or [""]
    if not first:
        return Joined([last])
    return Text("{others} and {last}", others=Joined(first, ", "), last=last)


def nth(number: int) -> Text:
    """1st, 2nd, 3rd."""
    match 0 if 10 < number % 100 < 14 else number % 10:
        case 1:
            return Text("{n}st", n=number)
        case 2:
            return Text("{n}nd", n=number)
        case 3:
            return Text("{n}rd", n=number)
    return Text("{n}th", n=number)


def who_won(winners: Sequence[str]) -> Text:
    return Plural("{names} wins!", "{names} share the win!", len(winners), names=all_of(winners))


def isolated(text: str) -> str:
    """Keeps a name in Hebrew or Arabic from turning the sentence around it."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def _pieces(part: Part, form: str) -> Iterable[str]:
    if isinstance(part, Text):
        return part.pieces(form)
    if isinstance(part, int):
        return (str(part),)
    # HTML is a kind of str, and isolates its own names.
    return (isolated(part) if type(part) is str else part,)


@cache
def _parsed(wording: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(wording))
