"""What the commands share: the data folder, and this computer's time zone."""

import os
import warnings
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from pathlib import Path
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])


def data_option(hidden: bool = False) -> Callable[[_Command], _Command]:
    return click.option(
        "--data",
        metavar="DIR",
        expose_value=False,
        hidden=hidden,
        callback=_use_folder,
        help="The folder of saved games. COMPANION_DATA sets it too.",
    )


def _use_folder(_context: click.Context, _option: click.Parameter, folder: str | None) -> None:
    # An empty one is usually an unset shell variable, and must not mean the real history.
    if folder == "":
        raise click.BadParameter("name a folder.")
    if folder is not None:
        os.environ["COMPANION_DATA"] = str(Path(folder).expanduser().absolute())


def local_zone() -> tzinfo:
    """This computer's zone by its name, or its offset from UTC where it has no name."""
    from tzlocal import get_localzone_name

    with warnings.catch_warnings(action="ignore"), suppress(LookupError, ValueError, OSError):
        if name := get_localzone_name():
            zone = ZoneInfo(name)
            if datetime.now(zone).utcoffset() == _offset():
                return zone
    return timezone(_offset())


def _offset() -> timedelta:
    return datetime.now(UTC).astimezone().utcoffset() or timedelta()
