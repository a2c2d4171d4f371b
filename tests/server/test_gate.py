import re

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus

from companion.hosts.streamlit import lan
from companion.hosts.streamlit.gate import OVERALL, PER_CLIENT, WINDOW_SECONDS, Guesses
from companion.saves import join_keys
from companion.saves.saves import Saves
from tests.harness import Server
from tests.server.client import Device, guest, host

pytestmark = pytest.mark.slow
GUARDED = [
    "/",
    "/history",
    "/jungle_race?game=abc",
    "/_pulse",
    "/_assets/screen.js",
    "/_download/backup",
    "/_stcore/health",
    "/_stcore/host-config",
    "/_stcore/agent/openapi.json",
    "/media/anything",
    "/icon-192.png/../_pulse",
]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared"), lan=True) as server:
        yield server
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def own(tmp_path):
    with Server(tmp_path, lan=True) as server:
        yield server
        assert "Traceback" not in server.output, server.output


def joined(server):
    device = guest(server)
    assert device.get(f"/?join={server.code}").status == 303
    return device


def change_code(server):
    saves = Saves(server.data)
    join_keys.renew(saves)
    saves.database.close()


def refused(device, origin=None):
    try:
        with device.stream(origin):
            return False
    except InvalidStatus as error:
        return error.response.status_code == 403


@pytest.mark.parametrize("path", GUARDED)
def test_a_stranger_gets_the_join_page_on_every_path(shared, path):
    answer = guest(shared).get(path)
    assert answer.status == 403
    assert "Join the table" in answer.text
    assert shared.code not in answer.text


def test_a_stranger_cannot_upload_or_open_a_websocket(shared):
    assert guest(shared).get("/_stcore/upload_file/a/b", "PUT").status == 403
    assert refused(guest(shared))


def test_the_host_needs_no_code(shared):
    assert host(shared).get("/").status == 200
    assert not refused(host(shared))


@pytest.mark.parametrize(
    ("client", "name", "expected"),
    [
        (None, "localhost:8501", True),
        ("127.0.0.1", "127.0.0.1:8501", True),
        ("::1", "[::1]:8501", True),
        ("127.0.0.1", "LOCALHOST", True),
        (None, "localhost.example.test:8501", False),
        (None, "192.168.1.20:8501", False),
        (None, "", False),
        ("192.168.1.21", "localhost:8501", False),
        ("unknown", "localhost:8501", False),
    ],
)
def test_the_host_has_both_a_loopback_address_and_a_loopback_name(client, name, expected):
    assert lan.is_host(client, name) is expected


def test_the_join_link_keeps_the_deep_link_and_drops_the_code(shared):
    device = guest(shared)
    answer = device.get(f"/jungle_race?game=abc&join={shared.code}&view=tv")
    assert (answer.status, answer.headers["location"]) == (303, "/jungle_race?game=abc&view=tv")
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert "Max-Age=34560000" in answer.headers["set-cookie"]
    assert device.get("/jungle_race?game=abc").status == 200
    assert not refused(device)


@pytest.mark.parametrize("path", ["//example.test/", "/%5Cexample.test", "/%2Fexample.test"])
def test_joining_never_leads_to_another_host(shared, path):
    location = guest(shared).get(f"{path}?join={shared.code}").headers["location"]
    assert re.match(r"/[^/\\]", location)


def test_a_link_cannot_put_markup_on_the_join_page(shared):
    assert "<b>" not in guest(shared).get("/%22%3E%3Cb%3E?%22%3E%3Cb%3E=%22%3E%3Cb%3E").text


@pytest.mark.parametrize("cookie", ["race_companion=", "race_companion=x", "race_companion=é"])
def test_a_made_up_cookie_is_refused(shared, cookie):
    assert guest(shared).get("/", Cookie=cookie).status == 403


def test_another_site_is_refused_even_on_a_device_that_is_in(shared):
    for device in (host(shared), joined(shared)):
        assert refused(device, origin="http://example.test")
        assert device.get("/_pulse", Origin="http://example.test").status == 403


def test_without_lan_even_the_right_code_and_cookie_are_refused(own):
    device = joined(own)
    own.lan = False
    own.restart()
    for path in ("/", f"/?join={own.code}"):
        answer = device.get(path)
        assert answer.status == 403
        assert "--lan" in answer.text
    assert refused(device)


def test_a_device_stays_in_across_a_restart_until_the_code_is_changed(own):
    device, old = joined(own), own.code
    own.restart()
    assert device.get("/").status == 200
    with device.stream() as stream, host(own).stream() as hosts:
        change_code(own)
        with pytest.raises(ConnectionClosed):
            stream.recv(timeout=30)
        assert hosts.ping().wait(30)
    assert device.get("/_pulse").status == 403
    assert refused(device)
    assert device.get(f"/?join={old}").status == 403
    assert device.get(f"/?join={own.code}").status == 303


def test_wrong_guesses_are_slowed_without_locking_out_those_who_are_in(own):
    member, guesser = joined(own), Device(own)
    for number in range(PER_CLIENT):
        answer = guesser.get("/?join=%E6%9D%8E", X_Forwarded_For=f"127.0.1.{number}")
        assert "That is not the code" in answer.text
    answer = guesser.get(f"/?join={own.code}")
    assert answer.status == 429
    assert 0 < int(answer.headers["retry-after"]) <= WINDOW_SECONDS
    guesser.cookie = member.cookie
    assert guesser.get("/").status == 200
    assert guesser.get("/?join=STALE").status == 303
    assert host(own).get("/").status == 200


def test_one_guesser_slows_only_itself_and_only_for_a_minute():
    guesses = Guesses()
    for second in range(PER_CLIENT):
        assert guesses.wait("a", second) == 0
        guesses.wrong("a", second)
    assert (guesses.wait("a", 10), guesses.wait("b", 10), guesses.wait("a", 60)) == (50, 0, 0)


def test_guesses_from_many_addresses_are_slowed_together():
    guesses = Guesses()
    for client in range(OVERALL):
        assert guesses.wait(str(client), 0) == 0
        guesses.wrong(str(client), 0)
    assert (guesses.wait("new", 1), guesses.wait("new", 60)) == (59, 0)


def test_typing_the_code_on_a_phone_opens_the_link_it_was_given(shared, open_page):
    link = f"{shared.guest_url}/rules?q=gum+trap"
    page = open_page(link, size=(390, 844))
    box, button = page.get_by_role("textbox"), page.get_by_role("button", name="Join")
    assert min(box.bounding_box()["height"], button.bounding_box()["height"]) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    box.fill("wrong")
    button.tap()
    expect(page.get_by_role("alert")).to_contain_text("not the code")
    box.fill(f" {shared.code[:3].lower()} – {shared.code[3:]} ")
    with page.expect_response(link) as landing:
        button.tap()
    assert landing.value.status == 200


def test_a_guests_page_returns_to_the_join_page_when_the_code_changes(own, open_page):
    page = open_page(f"{own.guest_url}/?join={own.code}")
    expect(page.get_by_text("Jungle Race").first).to_be_visible()
    change_code(own)
    expect(page.get_by_role("heading", name="Join the table")).to_be_visible()
