"""The secrets by which other devices join the app."""

import secrets
from dataclasses import dataclass

from companion.saves.saves import Saves
from companion.store import settings
from companion.store.database import Connection

# No vowels, so that a code spells nothing, and nothing that looks like a 0 or a 1.
_ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 6


@dataclass(frozen=True)
class Keys:
    code: str
    """Short enough to type, so guesses at it are slowed."""
    cookie: str
    """What a device keeps once it has joined: too long to guess."""


def keys(saves: Saves) -> Keys:
    with saves.reading() as db:
        if found := _stored(db):
            return found
    with saves.writing() as db:
        return _stored(db) or _renew(db)


def renew(saves: Saves) -> None:
    with saves.writing() as db:
        _renew(db)
        settings.touch(db)


def _stored(db: Connection) -> Keys | None:
    code, cookie = settings.get(db, "join_code"), settings.get(db, "join_cookie")
    return Keys(code, cookie) if code and cookie else None


def _renew(db: Connection) -> Keys:
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    new = Keys(code, secrets.token_urlsafe(32))
    settings.put(db, "join_code", new.code)
    settings.put(db, "join_cookie", new.cookie)
    return new
