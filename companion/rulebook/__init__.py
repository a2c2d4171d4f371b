"""The rulebook as data, and the search that finds the clause for a question."""
