"""Jungle Race: set-up, scoring and following live."""

from companion.hosts.streamlit.mount import show

show("jungle_race")
