import io
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, redirect_stdout
from types import SimpleNamespace

import ifaddr
import psutil
import pytest
import segno
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus

from companion.hosts.streamlit import lan, terminal
from companion.hosts.streamlit.host import change_code
from companion.saves import current
from companion.saves.saves import Saves
from companion.store.database import FILE_NAME
from tests.harness import ROOT, Server, free_port
from tests.server.client import host

# Runs the app, noting and stopping any attempt to reach or look up another machine.
AUDITED = """
import runpy, sys

def audit(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        target = arguments[1][0] if isinstance(arguments[1], tuple) else None
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        target = arguments[0]
    else:
        if event == "socket.bind":
            print("AUDIT is on", flush=True)
        return
    if target not in (None, "localhost", "127.0.0.1", "::1"):
        print("OUTSIDE", event, target, flush=True)
        raise OSError("stopped by the test")

sys.addaudithook(audit)
runpy.run_module("companion", run_name="__main__")
"""

# As root, permissions do not bind, so the database is opened the way they would leave it.
READ_ONLY = """
import runpy, sqlite3

def connect(address, real=sqlite3.connect, **options):
    return real(address.replace("mode=rw", "mode=ro"), **options)

sqlite3.connect = connect
runpy.run_module("companion", run_name="__main__")
"""


class StreamlitRun(Server):
    def arguments(self):
        return ["--server.port", str(self.port), "--server.headless", "true"]


def refusal(data, *flags, port=None, how=("-m", "companion")):
    """The one line with which the app declines to start."""
    result = subprocess.run(
        [sys.executable, *how, "--no-browser", "--port", str(port or free_port()), *flags],
        cwd=ROOT,
        env={**os.environ, "COMPANION_DATA": str(data)},
        capture_output=True,
        text=True,
        errors="replace",
        timeout=120,
    )
    assert result.returncode != 0
    (line,) = (result.stdout + result.stderr).splitlines()
    return line


def listening(server):
    launched = psutil.Process(server.pid)
    family = [launched, *launched.children()]
    sockets = [each for process in family for each in process.net_connections()]
    return {tuple(each.laddr) for each in sockets if each.status == psutil.CONN_LISTEN}


def adapters(monkeypatch, *pairs):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in pairs]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


def printed(invitation, encoding):
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), encoding)) as console:
        terminal.show("http://localhost:8501", "C:/Users/李明", "", invitation)
    return console.buffer.getvalue().decode(encoding)


@pytest.fixture
def saves(tmp_path, monkeypatch):
    monkeypatch.setattr(lan, "_shared_port", 8501)
    monkeypatch.setenv("COMPANION_DATA", str(tmp_path))
    yield current.saves()
    current.close()


@pytest.mark.slow
def test_without_lan_only_loopback_is_bound(server):
    assert listening(server) == {("127.0.0.1", server.port)}
    assert f"http://localhost:{server.port}" in server.output
    assert "join" not in server.output.lower()


@pytest.mark.slow
def test_a_restart_does_not_look_like_a_change_to_open_pages(server):
    before = host(server).get("/_pulse").body
    assert host(server.restart()).get("/_pulse").body == before


@pytest.mark.parametrize("flags", [[], ["--lan"]])
@pytest.mark.slow
def test_a_busy_port_gets_one_line(tmp_path, flags):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in refusal(tmp_path, *flags, port=port)


@pytest.mark.slow
def test_a_folder_that_cannot_be_made_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert f"{folder} cannot be used" in refusal(folder)


@pytest.mark.slow
def test_a_read_only_folder_gets_one_line(tmp_path):
    Saves(tmp_path).database.close()
    line = refusal(tmp_path, how=("-c", READ_ONLY))
    assert f"{tmp_path} cannot be used: the data folder is read-only" in line


@pytest.mark.slow
def test_a_newer_or_damaged_database_gets_one_line_and_is_left_alone(tmp_path):
    path = tmp_path / FILE_NAME
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 999")
    for content, cause in ((path.read_bytes(), "newer"), (b"not a database" * 99, "damaged")):
        path.write_bytes(content)
        assert cause in refusal(tmp_path).replace(str(tmp_path), "")
        assert path.read_bytes() == content


def test_streamlit_run_opens_a_deep_link_on_a_cold_server(tmp_path, open_page):
    command = [sys.executable, "-m", "streamlit", "run", "streamlit_app.py"]
    with StreamlitRun(tmp_path, command=command) as server:
        page = open_page(f"{server.url}/jungle_race?game=missing")
        expect(page.get_by_text("no saved game")).to_be_visible()
        assert listening(server) == {("127.0.0.1", server.port)}
        assert "Traceback" not in server.output


def test_our_settings_win_over_those_of_the_working_directory(tmp_path, open_page, monkeypatch):
    (tmp_path / ".streamlit").mkdir()
    theirs = '[theme.light]\nbackgroundColor = "#ff0000"\n[browser]\ngatherUsageStats = true\n'
    (tmp_path / ".streamlit" / "config.toml").write_text(theirs, encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    with Server(tmp_path / "data", cwd=tmp_path) as server:
        page = open_page(server.url)
        expect(page.get_by_text("Jungle Race").first).to_be_visible()
        expect(page.locator(".stApp")).to_have_css("background-color", "rgb(246, 242, 231)")


def test_a_shared_server_shows_its_code_and_contacts_nobody(tmp_path, open_page):
    with Server(tmp_path, lan=True, command=[sys.executable, "-c", AUDITED]) as server:
        code = f"{server.code[:3]}-{server.code[3:]}"
        assert listening(server) == {("0.0.0.0", server.port)}
        assert code in server.output
        page = open_page(server.url)
        expect(page.get_by_text(code)).to_be_attached()
        for name in ("jungle_race", "joyride", "rules", "history"):
            page.goto(f"{server.url}/{name}")
            expect(page.get_by_role("button").first).to_be_visible()
        with pytest.raises(InvalidStatus), host(server).stream(origin="http://example.test"):
            pass
        assert "AUDIT is on" in server.output
        assert "OUTSIDE" not in server.output


def test_the_invitation_names_the_wifi_before_other_adapters(saves, monkeypatch):
    adapters(
        monkeypatch,
        ("lo", "127.0.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Ethernet", "169.254.3.3"),
        ("en0", ("fe80::1", 0, 0)),
        ("Wi-Fi", "10.0.0.7"),
    )
    invitation = lan.invitation(saves)
    assert invitation.address == "http://10.0.0.7:8501"
    assert list(map(str, invitation.hints)) == ["No luck? Try http://192.168.56.1:8501."]
    assert invitation.qr_svg.startswith("<svg")
    lan.share_on(None)
    assert lan.invitation(saves) is None


def test_the_invitation_passes_over_a_disconnected_adapter(saves, monkeypatch):
    pairs = ("Ethernet", "192.168.1.9"), ("Old Wi-Fi", "10.0.0.7"), ("Wi-Fi", "10.0.0.7")
    adapters(monkeypatch, *pairs)
    states = {name: SimpleNamespace(isup=name == "Wi-Fi") for name, _ in pairs}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    addresses = {name: [SimpleNamespace(address=ip)] for name, ip in pairs}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    invitation = lan.invitation(saves)
    assert (invitation.address, invitation.hints) == ("http://10.0.0.7:8501", ())


def test_the_terminal_shows_a_changed_code(saves, monkeypatch, capsys):
    adapters(monkeypatch, ("Wi-Fi", "192.168.1.20"))
    old = lan.invitation(saves)
    change_code()
    new, shown = lan.invitation(saves), capsys.readouterr().out
    assert (new.code in shown, old.code in shown) == (True, False)


def test_a_computer_on_no_network_says_so(saves, monkeypatch):
    adapters(monkeypatch, ("lo", "127.0.0.1"))
    assert "not on a network" in printed(lan.invitation(saves), "utf-8")


@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_any_console_shows_the_link_and_if_it_can_the_qr_code(saves, monkeypatch, encoding):
    adapters(monkeypatch, ("Wi-Fi", "192.168.1.20"))
    invitation = lan.invitation(saves)
    text = printed(invitation, encoding)
    url = f"http://192.168.1.20:8501/?join={invitation.code.replace('-', '')}"
    lines = text.split(url)[1].split("Or open")[0].splitlines()[1:]
    dark = [[cell not in lit for cell in line] for line in lines for lit in ("▀█", "▄█")][:-1]
    whole = [list(map(bool, row)) for row in segno.make_qr(url).matrix_iter(1, 2)]
    assert dark == (whole if encoding in ("utf-8", "cp437") else [])


def test_run_py_explains_an_old_python():
    old = "import run, sys; sys.version_info = (3, 9, 6); run.main([])"
    result = subprocess.run([sys.executable, "-c", old], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 1
    assert "needs Python 3.11 or newer, and this is 3.9" in result.stderr


def test_the_starters_have_their_systems_line_endings():
    windows = (ROOT / "start-windows.bat").read_bytes()
    assert windows.count(b"\n") == windows.count(b"\r\n") > 0
    assert b"\r" not in (ROOT / "start-mac.command").read_bytes()
    assert os.access(ROOT / "start-mac.command", os.X_OK)
