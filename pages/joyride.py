"""Joyride: set-up, the race and its resolvers."""

from companion.hosts.streamlit.mount import show
from companion.screens.joyride import page

show("joyride", page.view)
