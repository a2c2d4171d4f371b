"""Home: resume a game or start one."""

from companion.hosts.streamlit.mount import show
from companion.screens import home

show("", home.view)
