"""The colour, the symbol and the animal face that each player keeps from game to game."""

import json
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import astuple, replace

from companion.core.words import now
from companion.store import settings
from companion.store.database import Connection

# In the order that they are handed out. Entries saved without a look depend on this order.
COLOURS = (
    *("red", "blue", "green", "yellow", "purple", "orange"),
    *("pink", "teal", "white", "black", "brown"),
)
SYMBOLS = ("circle", "triangle", "square", "diamond", "star", "cross", "wedge", "flower")
FACES = (
    *("fox", "frog", "panda", "lion", "koala", "tiger", "pig", "owl"),
    *("bear", "cat", "penguin", "dog", "unicorn", "octopus", "monkey", "mouse"),
)
_NEWEST = 40
_COLUMNS = "rowid, colour, symbol, picked_at, hidden, face"


class Appearance(Struct, frozen=True):
    colour: str
    symbol: str
    picked_at: str | None = None
    """None while the look is the one that was handed out."""
    hidden: bool = False
    face: str | None = None


def kept(db: Connection, player: str) -> Appearance:
    return _kept(*db.execute(f"SELECT {_COLUMNS} FROM players WHERE id = ?", (player,)).fetchone())


def by_key(db: Connection, keys: Collection[str]) -> dict[str, tuple[str, Appearance]]:
    """The id and the look of these folded names, where they are saved."""
    query = f"SELECT name_key, id, {_COLUMNS} FROM players WHERE name_key IN"
    rows = db.execute(f"{query} (SELECT value FROM json_each(?))", (json.dumps([*keys]),))
    return {key: (player, _kept(*rest)) for key, player, *rest in rows}


def newest(db: Connection) -> list[Appearance]:
    """Enough of the looks in use to hand out another, however many players there are."""
    query = f"SELECT {_COLUMNS} FROM players WHERE merged_into IS NULL ORDER BY rowid DESC LIMIT ?"
    return [_kept(*row) for row in db.execute(query, (_NEWEST,))]


def spare(in_use: Sequence[Appearance]) -> Appearance:
    """The rarest colour, with the rarest symbol that it is not yet paired with."""
    colours = Counter(look.colour for look in in_use)
    symbols = Counter(look.symbol for look in in_use)
    colour = min(COLOURS, key=colours.__getitem__)
    paired = {look.symbol for look in in_use if look.colour == colour}
    return Appearance(colour, min(SYMBOLS, key=lambda symbol: (symbol in paired, symbols[symbol])))


def put(db: Connection, player: str, look: Appearance) -> None:
    query = "UPDATE players SET (colour, symbol, picked_at, hidden, face) = (?, ?, ?, ?, ?)"
    db.execute(f"{query} WHERE id = ?", (*astuple(look), player))


def adopt(db: Connection, player: str, look: Appearance, new: bool) -> None:
    """Take a look from a backup. Someone who was already here only gains a later pick."""
    here = kept(db, player)
    # A pick dated by a clock that ran ahead would otherwise outrank every real one.
    picked_at = look.picked_at and min(look.picked_at, now())
    known = look.colour in COLOURS and look.symbol in SYMBOLS
    taken = replace(here, hidden=look.hidden if new else here.hidden)
    if known and (new or (picked_at or "") > (here.picked_at or "")):
        face = look.face if look.face in FACES else None
        taken = Appearance(look.colour, look.symbol, picked_at, taken.hidden, face)
    if taken != here:
        put(db, player, taken)
        settings.touch(db)


def _kept(
    row: int, colour: str, symbol: str, picked_at: str | None, hidden: int, face: str | None
) -> Appearance:
    return Appearance(
        colour if colour in COLOURS else COLOURS[(row - 1) % len(COLOURS)],
        symbol if symbol in SYMBOLS else SYMBOLS[(row - 1) % len(SYMBOLS)],
        picked_at,
        bool(hidden),
        face if face in FACES else None,
    )
