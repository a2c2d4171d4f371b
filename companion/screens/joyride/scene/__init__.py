"""Setting pieces down on a patch of hexes, and the diagrams of the rules."""
