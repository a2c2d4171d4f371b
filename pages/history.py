"""History: past games, statistics, players and backups."""

from companion.hosts.streamlit.mount import show

show("history")
