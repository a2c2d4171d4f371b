"""The rules of each game, and the one list of them."""
