"""Joyride: set-up, the race and its resolvers."""

from companion.hosts.streamlit.mount import show

show("joyride")
