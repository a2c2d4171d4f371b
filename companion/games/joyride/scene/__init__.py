"""A few pieces on a patch of hexes, and what one move does to them."""
