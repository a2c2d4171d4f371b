"""The screens of Joyride: Unleashed."""
