"""Starting the server: its port, its data folder, and what the host is told."""

import errno
import importlib.util
import os
import socket
import sys
import threading
import tomllib
import webbrowser
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from companion.core.errors import Problem
from companion.hosts.streamlit import terminal
from companion.hosts.streamlit.host import describe_folder
from companion.hosts.streamlit.lan import invitation, share_on
from companion.saves import current, upkeep

DEFAULT_PORT = 8501
_LOOPBACK, _EVERY_ADAPTER = "127.0.0.1", "0.0.0.0"
_PACKAGE = Path(__file__).resolve().parents[2]
_APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


def serve(port: int | None, lan: bool, browser: bool) -> None:
    """Run the app until Ctrl+C. Raises Problem if it cannot start."""
    with listen(DEFAULT_PORT if port is None else port, lan) as listener:
        port = listener.getsockname()[1]
        share_on(port if lan else None)
        # Checking a long history for damage takes a while, so Streamlit loads meanwhile.
        with ThreadPoolExecutor() as beside:
            opening = beside.submit(current.saves)
            app = _load(port)
        upkeep.check_writable(saves := opening.result())
        address = f"http://localhost:{port}"
        where, warning = describe_folder(saves.folder)
        terminal.show(address, where, str(warning or ""), invitation(saves))
        if browser:
            # Some browsers' commands do not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        run(app, listener)


def listen(port: int, lan: bool) -> socket.socket:
    """A busy port is refused, not swapped for another: the tablet's link names the port."""
    try:
        if lan:
            # Windows and macOS would let us share the port with a program on loopback alone.
            _bound(_LOOPBACK, port).close()
        return _bound(_EVERY_ADAPTER if lan else _LOOPBACK, port)
    except OverflowError:
        raise Problem(f"There is no port {port}: choose one from 1 to 65535.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Problem(
                f"Port {port} is in use. If Race Companion is already running, open "
                f"http://localhost:{port}; if not, choose another port with --port."
            ) from None
        raise Problem(
            f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        ) from None


def _bound(address: str, port: int) -> socket.socket:
    # Only when the protocol is named does asyncio send small messages without a 40 ms wait.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # Windows frees a port at once, and gives this option another meaning.
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen()
    except (OSError, OverflowError):
        listener.close()
        raise
    return listener


def _load(port: int) -> ASGIApp:
    """The app, under our Streamlit settings whatever the working directory."""
    from streamlit.web import bootstrap

    ours = tomllib.loads((_APP / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    bootstrap.load_config_options({**dict(_dotted(ours)), "server.port": port})
    script = _APP / "streamlit_app.py"
    spec = importlib.util.spec_from_file_location(script.stem, script)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    app: ASGIApp = module.app
    return app


def run(app: ASGIApp, listener: socket.socket) -> None:
    options = uvicorn.Config(
        app,
        # Windows's default loop stops listening when one accept fails (python/cpython#93821).
        loop="asyncio:SelectorEventLoop",
        lifespan="on",
        log_level="error",
        access_log=False,
        # The gate must see the real client, whatever a header claims.
        proxy_headers=False,
        ws_per_message_deflate=False,
        # A sleeping tablet must not hold up Ctrl+C.
        timeout_graceful_shutdown=2,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(options).run([listener])


def _dotted(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in section.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value
