"""Shared with the stories, which also run on the offline site."""

from functools import cache

import pytest

from companion.hosts.browser.builder.site import build
from tests.site.support import FileServer
from tests.site.tablet import Tablet


@cache
def _built(folder):
    build(folder)
    return folder


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return _built(tmp_path_factory.getbasetemp() / "site")


@pytest.fixture
def files(site):
    with FileServer(site) as running:
        yield running


@pytest.fixture
def first_visit(files, open_page):
    """Opens the site on a new device, after running a script in each of its pages."""

    def first_visit(script="", link="", **device):
        page = open_page(f"{files.url}/licences.txt", **device)
        page.context.add_init_script(script)
        return Tablet(page, files.url, link)

    return first_visit


@pytest.fixture
def tablet(first_visit, files):
    """It has been to the site once, and the file server has then been stopped."""
    visited = first_visit().ready()
    files.stop()
    return visited
