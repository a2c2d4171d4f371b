"""Jungle Race: set-up, scoring and following live."""

from companion.hosts.streamlit.mount import show
from companion.screens.jungle_race import page

show("jungle_race", page.view)
