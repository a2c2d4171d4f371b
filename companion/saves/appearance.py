"""Picking a colour, a symbol and a face, and settling a clash between two at one table."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.core.errors import Problem
from companion.core.text import Text
from companion.core.words import fold, now
from companion.saves.saves import Saves
from companion.store import appearance, players, settings
from companion.store.appearance import COLOURS as COLOURS
from companion.store.appearance import FACES as FACES
from companion.store.appearance import SYMBOLS as SYMBOLS
from companion.store.appearance import Appearance as Appearance

Worn = tuple[str, str]
"""A colour and a symbol."""


def own(
    saves: Saves, names: Sequence[str], unsaved: Mapping[str, Appearance] | None = None
) -> dict[str, Appearance]:
    """Each name's own look, in the order that settles a clash: latest pick first, defaults last.

    A name that is not saved has its look in `unsaved`, or else the one that saving would give it.
    """
    if not names:
        return {}
    keys = {name: fold(name) for name in names}
    with saves.reading() as db:
        saved = appearance.by_key(db, keys.values())
        found = {name: saved[key] for name, key in keys.items() if key in saved}
        if len(found) < len(keys):
            waiting = {n: look for n, look in (unsaved or {}).items() if _exists(look)}
            in_use = [*appearance.newest(db), *(waiting[n] for n in keys if n in waiting)]
            for name, key in keys.items():
                if name not in found:
                    if name not in waiting:
                        waiting[name] = appearance.spare(in_use)
                        in_use.append(waiting[name])
                    found[name] = (key, waiting[name])
    claims = sorted(found.items(), key=lambda item: item[1][0])
    claims.sort(key=lambda item: item[1][1].picked_at or "", reverse=True)
    return {name: look for name, (_, look) in claims}


def at_one_table(claims: Mapping[str, Appearance]) -> dict[str, Worn]:
    """No colour and no symbol twice. Whoever gives way does so at this table only."""
    colours = _without_repeats([look.colour for look in claims.values()], COLOURS)
    symbols = _without_repeats([look.symbol for look in claims.values()], SYMBOLS)
    return dict(zip(claims, zip(colours, symbols, strict=True), strict=True))


def in_a_crowd(claims: Mapping[str, Appearance]) -> dict[str, Worn]:
    """Everyone keeps their colour. A symbol changes only if another has the same pair."""
    worn = {}
    for colour in COLOURS:
        alike = {name: look.symbol for name, look in claims.items() if look.colour == colour}
        for name, symbol in zip(alike, _without_repeats([*alike.values()], SYMBOLS), strict=True):
            worn[name] = (colour, symbol)
    return worn


def picked(
    look: Appearance, colour: str | None = None, symbol: str | None = None, face: str | None = None
) -> Appearance:
    """What is not given stays. A face of "" is no face."""
    face = look.face if face is None else face or None
    look = replace(look, colour=colour or look.colour, symbol=symbol or look.symbol, face=face)
    if not _exists(look):
        raise Problem(Text("That colour, symbol or face is not one of ours."))
    return replace(look, picked_at=now())


def pick(
    saves: Saves,
    name: str,
    colour: str | None = None,
    symbol: str | None = None,
    face: str | None = None,
) -> bool:
    """Keep a pick. False if nobody of that name is saved yet."""
    with saves.writing() as db:
        if (entry := players.by_name(db, name)) is None:
            return False
        appearance.put(db, entry.id, picked(appearance.kept(db, entry.id), colour, symbol, face))
        settings.touch(db)
        return True


def keep(saves: Saves, shown: Mapping[str, Appearance]) -> None:
    """Give players who have just been saved the looks that they had while they waited."""
    with saves.writing() as db:
        for name, look in shown.items():
            if entry := players.by_name(db, name):
                appearance.adopt(db, entry.id, look, new=True)


def _exists(look: Appearance) -> bool:
    return look.colour in COLOURS and look.symbol in SYMBOLS and look.face in (None, *FACES)


def _without_repeats(wanted: Sequence[str], choices: Sequence[str]) -> list[str]:
    """The first to ask for a thing has it. The others get unused ones, while there are any."""
    free = (thing for thing in choices if thing not in wanted)
    return [next(free, each) if wanted.index(each) < n else each for n, each in enumerate(wanted)]
