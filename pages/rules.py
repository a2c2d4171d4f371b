"""The rules desk."""

from companion.hosts.streamlit.mount import show

show("rules")
