"""Running Streamlit on our own socket, from a checkout or from an installed wheel."""

import importlib.util
import socket
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import uvicorn
from starlette.types import ASGIApp
from streamlit import config
from streamlit.web import bootstrap

_PACKAGE = Path(__file__).resolve().parents[2]
_APP = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent


def load(port: int) -> ASGIApp:
    """The app, under our Streamlit settings whatever the working directory."""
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
        ws_max_size=config.get_option("server.maxMessageSize") * 2**20,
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
