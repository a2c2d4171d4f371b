"""Everything that can be done to the saved games and their players."""
