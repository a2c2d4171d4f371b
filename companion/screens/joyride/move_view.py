"""Going: use how_far."""

from companion.screens.joyride.how_far import strip as strip
