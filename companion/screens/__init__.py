"""The screens. Each is a function from the saved games and an address to HTML."""
