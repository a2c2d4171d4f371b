import pytest

from tests.screens.device import Device
from tests.site.fixtures import files, first_visit, site, tablet  # noqa: F401


@pytest.fixture(params=["laptop", "offline"])
def device(request, open_page):
    """Home on each host. The offline site's file server has been stopped."""
    if request.param == "offline":
        return request.getfixturevalue("tablet")
    return Device(open_page(request.getfixturevalue("server").url))
