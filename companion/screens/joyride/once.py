"""Going: use saving."""

from companion.screens.joyride.saving import saved_elsewhere as saved_elsewhere


def drafts_of(*_: object) -> list[str]:
    return []
