import pytest

from companion.saves.saves import Saves


@pytest.fixture
def open_saves(tmp_path):
    """Opens a data folder by name. Opening one again is a restart."""
    every = []

    def opened(name="data"):
        every.append(Saves(tmp_path / name))
        return every[-1]

    yield opened
    for saves in every:
        saves.database.close()


@pytest.fixture
def saves(open_saves):
    return open_saves()
