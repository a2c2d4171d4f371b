"""The picture on Home."""

from companion.screens.joyride import home

COVER = home.COVER.art
