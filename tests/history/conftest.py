import pytest

from companion.table.table import Table
from tests.history import by_hand


@pytest.fixture
def empty(tmp_path):
    table = Table(tmp_path / "history")
    yield table
    table.database.close()


@pytest.fixture
def month(empty):
    by_hand.fill(empty)
    return empty
