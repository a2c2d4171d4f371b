"""The rules of Jungle Race, as pure functions."""
