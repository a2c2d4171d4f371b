"""What pages fetch beside Streamlit: their style, their script and the pulse of a game."""

import zlib
from functools import cache
from importlib.resources import files
from pathlib import Path

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from companion.table import current

_KINDS = {"css": "text/css", "js": "text/javascript"}


@cache
def _bundle(kind: str) -> bytes:
    """Every asset of one kind, the shared one first so that the others can build on it."""
    assets = list(Path(str(files("companion.screens"))).rglob(f"*.{kind}"))
    assets.sort(key=lambda asset: (asset.name != f"screen.{kind}", asset.name))
    return b"\n".join(asset.read_bytes() for asset in assets)


def _asset(request: Request) -> Response:
    kind = request.url.path.rpartition(".")[2]
    body = _bundle(kind)
    headers = {"ETag": f'"{zlib.crc32(body):x}"', "Cache-Control": "no-cache"}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    return Response(body, media_type=_KINDS[kind], headers=headers)


def _pulse(request: Request) -> Response:
    """Far cheaper to poll than a Streamlit run, and it never interrupts a tap."""
    pulse = current.pulse(request.query_params.get("game"))
    return PlainTextResponse(pulse, headers={"Cache-Control": "no-store"})


ROUTES = [*(Route(f"/_assets/screen.{kind}", _asset) for kind in _KINDS), Route("/_pulse", _pulse)]
