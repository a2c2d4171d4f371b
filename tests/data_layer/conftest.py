import pytest

from companion.saves.saves import Saves


@pytest.fixture
def open_saves(tmp_path):
    """Opens a data folder by name. Opening one again is a restart."""
    tables = []

    def opened(name="data"):
        tables.append(Saves(tmp_path / name))
        return tables[-1]

    yield opened
    for saves in tables:
        saves.database.close()


@pytest.fixture
def saves(open_saves):
    return open_saves()
