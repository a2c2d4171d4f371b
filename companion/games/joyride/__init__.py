"""The rules of Joyride: Unleashed, as pure functions."""
