import pytest

from companion.saves.saves import Saves
from tests.history import by_hand


@pytest.fixture
def empty(tmp_path):
    saves = Saves(tmp_path / "history")
    yield saves
    saves.database.close()


@pytest.fixture
def month(empty):
    by_hand.fill(empty)
    return empty
