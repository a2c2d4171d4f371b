"""Home: resume a game or start one."""

from companion.hosts.streamlit.mount import show

show("")
