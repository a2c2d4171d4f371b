import json
import struct
from queue import Queue

import pytest
from playwright.sync_api import expect

from companion.core import language
from companion.hosts.streamlit.host import Laptop
from tests.harness import Server, new_page
from tests.server.client import guest, host

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shell")) as server:
        yield server


def png_size(answer):
    assert (answer.status, answer.body[1:4]) == (200, b"PNG")
    return "{}x{}".format(*struct.unpack(">II", answer.body[16:24]))


@pytest.mark.parametrize("path", ["/", "/index.html", "/history?game=abc"])
def test_every_page_has_our_title_styles_and_policy(app, path):
    answer = host(app).get(path, If_None_Match="*", Range="bytes=0-9")
    head = answer.text.split("</head>")[0]
    assert "<title>Race Companion</title>" in head
    for address in ("/_assets/screen.css", "/_assets/screen.js", "/manifest.webmanifest"):
        assert f'"{address}"' in head
        assert host(app).get(address).status == 200
    assert answer.headers["cache-control"] == "no-cache"
    assert answer.headers["content-security-policy"].startswith("default-src 'self'")
    assert host(app).get(path, "HEAD").headers["content-length"] == str(len(answer.body))


def test_the_home_screen_gets_our_name_and_icons_without_a_code(app):
    stranger = guest(app)
    manifest = json.loads(stranger.get("/manifest.webmanifest").body)
    assert manifest["name"] == "Race Companion"
    assert [png_size(stranger.get(icon["src"])) for icon in manifest["icons"]] == [
        icon["sizes"] for icon in manifest["icons"]
    ]
    assert png_size(stranger.get("/apple-touch-icon.png")) == "180x180"
    assert png_size(stranger.get("/favicon.png")) == "192x192"


def test_the_page_cannot_reach_another_host(app, browser):
    page = new_page(browser)
    page.goto(app.url)
    expect(page.get_by_text("Jungle Race").first).to_be_visible()
    load = """url => new Promise(done => Object.assign(new Image(), {
        onload: () => done(true), onerror: () => done(false), src: url }))"""
    assert page.evaluate(load, f"{app.url}/icon-192.png")
    assert not page.evaluate(load, f"http://localhost:{app.port}/icon-192.png")
    page.context.close()


@pytest.mark.parametrize(("picked", "code"), [("", "de"), ("it", "it"), ("../x", "de")])
def test_pages_with_no_session_are_in_the_devices_language(app, picked, code):
    sent = {"Accept_Language": "fr, de-AT;q=0.9", "Cookie": f"race_companion_language={picked}"}
    for device, path in ((guest(app), "/"), (host(app), "/"), (host(app), "/_download/game")):
        assert f'<html lang="{code}"' in device.get(path, **sent).text


def test_an_import_in_the_background_speaks_its_devices_language():
    heard = Queue()
    with language.speaking("it"):
        Laptop().in_background(lambda: heard.put(language.current()))
    assert heard.get(timeout=60) == "it"
