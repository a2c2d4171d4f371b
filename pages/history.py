"""History: past games, statistics, players and backups."""

from companion.hosts.streamlit.mount import show
from companion.screens.history import page

show("history", page.view)
