"""A built site, a plain file server for it, and a tablet that has opened it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BASE = "/club/race companion/"


class _Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        base = BASE.replace(" ", "%20")
        self.server.asked.append(path)
        inside = path[len(base) - 1 :] if path.startswith(base[:-1]) else "/missing"
        self.directory = str(self.server.folder)
        return super().translate_path(inside)

    def guess_type(self, path):
        # As an old server would, which the site must not depend on.
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        pass  # A killed browser leaves its downloads unfinished.


class FileServer:
    """Python's own file server on loopback, with the site under a sub-path."""

    def __init__(self, folder: Path):
        self.folder, self.port, self.asked, self._server = folder, 0, [], None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}{BASE.replace(' ', '%20')}".removesuffix("/")

    def start(self):
        self._server = _Server(("127.0.0.1", self.port), _Handler)
        self._server.folder, self._server.asked = self.folder, self.asked
        self.port = self._server.server_port
        threading.Thread(target=partial(self._server.serve_forever, 0.02), daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def serve(self, folder: Path):
        """The same address with other files, as after a new release."""
        self.stop()
        self.folder = folder
        self.start()
