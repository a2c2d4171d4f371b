from companion.table.changes import Change as Change
from companion.table.changes import changes as changes
