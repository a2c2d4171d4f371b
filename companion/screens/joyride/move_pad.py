"""Going: use how_far."""

from companion.screens.joyride.how_far.draft import MoveDraft as MoveDraft
