"""The rules desk."""

from companion.hosts.streamlit.mount import show
from companion.screens.desk import page as desk

show("rules", desk.view)
