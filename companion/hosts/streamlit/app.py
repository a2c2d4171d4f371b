"""What `streamlit_app.py` adds to Streamlit's server: routes, middleware and automatic backups."""

import asyncio
import logging
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files

from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from companion.core.errors import Problem
from companion.hosts.streamlit import downloads, host, html_pages
from companion.hosts.streamlit.gate import Gate
from companion.saves import current, upkeep
from companion.screens.app import bundle

_KINDS = {"css": "text/css", "js": "text/javascript"}
_BACKUP_CHECK_SECONDS = 300
_log = logging.getLogger(__name__)


@cache
def _bundle(kind: str) -> bytes:
    ours = files("companion.hosts.streamlit") / f"transport.{kind}"
    return bundle(kind) + b"\n" + ours.read_bytes()


def _asset(request: Request) -> Response:
    kind = request.url.path.rpartition(".")[2]
    body = _bundle(kind)
    headers = {"ETag": f'"{zlib.crc32(body):x}"', "Cache-Control": "no-cache"}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(body, media_type=_KINDS[kind], headers=headers)


def _plotly(_request: Request) -> Response:
    script = str(files("plotly") / "package_data/plotly.min.js")
    return FileResponse(script, media_type=_KINDS["js"], headers={"Cache-Control": "max-age=86400"})


def _pulse(request: Request) -> Response:
    """Far cheaper to poll than a Streamlit run, and it never interrupts a tap."""
    pulse = current.pulse(request.query_params.get("game"))
    return PlainTextResponse(pulse, headers={"Cache-Control": "no-store"})


ROUTES = [
    *(Route(f"/_assets/screen.{kind}", _asset) for kind in _KINDS),
    Route("/_assets/plotly.js", _plotly),
    Route("/_pulse", _pulse),
    Route("/_upload", host.receive_upload, methods=["POST"]),
    *downloads.ROUTES,
    *html_pages.ROUTES,  # Last, since it takes any other name for a page.
]
MIDDLEWARE = [Middleware(Gate)]


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    backups = asyncio.create_task(_keep_backups())
    yield
    backups.cancel()


async def _keep_backups() -> None:
    while True:
        try:
            await asyncio.to_thread(lambda: upkeep.back_up_if_due(current.saves()))
        except Problem as problem:
            _log.warning("%s", problem)
        await asyncio.sleep(_BACKUP_CHECK_SECONDS)
