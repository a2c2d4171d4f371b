"""The colour and the symbol that each player keeps from game to game."""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import astuple

from companion.core.words import now
from companion.store import settings
from companion.store.database import Connection

# In the order that they are handed out. Entries saved without a look depend on this order.
COLOURS = (
    *("red", "blue", "green", "yellow", "purple", "orange"),
    *("pink", "teal", "white", "black", "brown"),
)
SYMBOLS = ("circle", "triangle", "square", "diamond", "star", "cross", "wedge", "flower")
_NEWEST = 40
_NAMED_AT_ONCE = 500
_COLUMNS = "rowid, colour, symbol, picked_at, hidden"


class Kept(Struct, frozen=True):
    colour: str
    symbol: str
    picked_at: str | None = None
    """None while the look is the one that was handed out."""
    hidden: bool = False


def kept(db: Connection, player: str) -> Kept:
    return _kept(*db.execute(f"SELECT {_COLUMNS} FROM players WHERE id = ?", (player,)).fetchone())


def by_key(db: Connection, keys: Collection[str]) -> dict[str, tuple[str, Kept]]:
    """The id and the look of at least these folded names, where they are saved."""
    few = tuple(keys) if len(keys) <= _NAMED_AT_ONCE else ()
    where = f"WHERE name_key IN ({', '.join('?' * len(few))})" if few else ""
    rows = db.execute(f"SELECT name_key, id, {_COLUMNS} FROM players {where}", few)
    return {key: (player, _kept(*rest)) for key, player, *rest in rows}


def newest(db: Connection) -> list[Kept]:
    """Enough of the looks in use to hand out another, however many players there are."""
    query = f"SELECT {_COLUMNS} FROM players WHERE merged_into IS NULL ORDER BY rowid DESC LIMIT ?"
    return [_kept(*row) for row in db.execute(query, (_NEWEST,))]


def spare(in_use: Sequence[Kept]) -> Kept:
    """The rarest colour, with the rarest symbol that it is not yet worn with."""
    colours = Counter(look.colour for look in in_use)
    symbols = Counter(look.symbol for look in in_use)
    colour = min(COLOURS, key=colours.__getitem__)
    paired = {look.symbol for look in in_use if look.colour == colour}
    return Kept(colour, min(SYMBOLS, key=lambda symbol: (symbol in paired, symbols[symbol])))


def put(db: Connection, player: str, look: Kept) -> None:
    query = "UPDATE players SET colour = ?, symbol = ?, picked_at = ?, hidden = ? WHERE id = ?"
    db.execute(query, (*astuple(look), player))


def adopt(db: Connection, player: str, look: Kept, new: bool) -> None:
    """Take a look from a backup. Someone who was already here only gains a later pick."""
    here = kept(db, player)
    # A pick dated by a clock that ran ahead would otherwise outrank every real one.
    picked_at = look.picked_at and min(look.picked_at, now())
    known = look.colour in COLOURS and look.symbol in SYMBOLS
    if known and (new or (picked_at or "") > (here.picked_at or "")):
        taken = Kept(look.colour, look.symbol, picked_at, look.hidden if new else here.hidden)
    else:
        taken = Kept(here.colour, here.symbol, here.picked_at, look.hidden if new else here.hidden)
    if taken != here:
        put(db, player, taken)
        settings.touch(db)


def _kept(row: int, colour: str, symbol: str, picked_at: str | None, hidden: int) -> Kept:
    return Kept(
        colour if colour in COLOURS else COLOURS[(row - 1) % len(COLOURS)],
        symbol if symbol in SYMBOLS else SYMBOLS[(row - 1) % len(SYMBOLS)],
        picked_at,
        bool(hidden),
    )
