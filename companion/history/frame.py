"""Every result as a pandas DataFrame."""

import os
import warnings
from datetime import UTC
from pathlib import Path
from typing import TYPE_CHECKING

from companion.history import results
from companion.saves import current, upkeep

if TYPE_CHECKING:
    import pandas as pd


def as_frame(data: str | os.PathLike[str] | None = None) -> "pd.DataFrame":
    """A row for each player of each finished game, oldest first, without samples or deleted games.

    `data` is the folder of saved games; by default, the app's. Raises FileNotFoundError if a folder
    was named and is not there, and warns if the folder holds no saved games. Creates nothing.
    """
    import pandas as pd

    games, dtypes = _finished(data), {name: dtype for _, name, dtype in results.columns()}
    rows = pd.DataFrame(results.rows(games, UTC), columns=list(dtypes), dtype=object)
    # The key, as `replay` and `ask` take it, in place of the title.
    rows["game"] = [game.kind for game, standings in games for _ in standings]
    del dtypes["zone"]
    return pd.DataFrame({name: pd.Series(rows[name], dtype=kind) for name, kind in dtypes.items()})


def _finished(data: str | os.PathLike[str] | None) -> list[results.Finished]:
    if data == "":
        raise FileNotFoundError("Name a data folder, or pass None for the app's own.")
    folder = current.data_folder() if data is None else Path(data).expanduser()
    named = data is not None or bool(os.environ.get("COMPANION_DATA"))
    database = upkeep.database_in(folder)
    if named and not folder.is_dir():
        raise FileNotFoundError(f"There is no folder {folder}. Name the one with {database.name}.")
    if not database.exists():
        # The level is that of whoever called companion.results.
        warnings.warn(f"No games are saved in {folder}: it has no {database.name}.", stacklevel=4)
        return []
    with upkeep.to_read(folder, summarised=True) as saves, saves.reading() as db:
        return results.finished(db)
