"""Starting the server: its port, its data folder, and what the host is told."""

import errno
import os
import socket
import threading
import webbrowser
from concurrent.futures import ThreadPoolExecutor

from companion.core.errors import Problem
from companion.hosts.streamlit import terminal
from companion.hosts.streamlit.host import describe_folder
from companion.hosts.streamlit.lan import invitation, share_on
from companion.table import current, upkeep
from companion.table.table import Table

DEFAULT_PORT = 8501
_LOOPBACK, _EVERY_ADAPTER = "127.0.0.1", "0.0.0.0"


def serve(port: int | None, lan: bool, browser: bool) -> None:
    """Run the app until Ctrl+C. Raises Problem if it cannot start."""
    with listen(DEFAULT_PORT if port is None else port, lan) as listener:
        # Checking a long history for damage takes a while, so Streamlit loads meanwhile.
        with ThreadPoolExecutor() as beside:
            opening = beside.submit(_writable_table)
            from companion.hosts.streamlit import server
        table = opening.result()
        port = listener.getsockname()[1]
        share_on(port if lan else None)
        app = server.load(port)
        address = f"http://localhost:{port}"
        where, warning = describe_folder(table.folder)
        terminal.show(address, where, str(warning or ""), invitation(table))
        if browser:
            # Some browsers' commands do not return until the browser is closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run(app, listener)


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


def _writable_table() -> Table:
    upkeep.check_writable(table := current.table())
    return table
