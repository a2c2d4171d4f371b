"""The saved games. This is the only package that knows SQLite."""
