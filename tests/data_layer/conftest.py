import pytest

from companion.table.table import Table


@pytest.fixture
def open_table(tmp_path):
    """Opens a data folder by name. Opening one again is a restart."""
    tables = []

    def opened(name="data"):
        tables.append(Table(tmp_path / name))
        return tables[-1]

    yield opened
    for table in tables:
        table.database.close()


@pytest.fixture
def table(open_table):
    return open_table()
