"""Race Companion's pages, and the server around them."""

from copy import copy
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.navigation.page import Page

from companion.hosts.streamlit.app import MIDDLEWARE, ROUTES, lifespan

PAGES = Path(__file__).parent / "pages"


@cache
def _pages() -> list[Page]:
    # One title for all, so that a Home Screen shortcut has our name wherever it is made.
    return [
        st.Page(file, title="Race Companion", default=file.stem == "home")
        for file in sorted(PAGES.glob("*.py"))
    ]


def main() -> None:
    # Finding the pages' files would slow every tap. Copies, because a run marks the page it opens.
    st.navigation([copy(page) for page in _pages()], position="hidden").run()


# A callable entry runs for every link, even the first one to a freshly started server.
app = st.App(main, routes=ROUTES, middleware=MIDDLEWARE, lifespan=lifespan)
