"""The option that every command shares."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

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
