"""The parts that `streamlit_app.py` hands to Streamlit's server."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.middleware import Middleware

from companion.core.errors import Problem
from companion.hosts.streamlit import downloads, routes
from companion.hosts.streamlit.gate import Gate
from companion.hosts.streamlit.shell import Shell
from companion.table import current, upkeep

ROUTES = [*routes.ROUTES, *downloads.ROUTES]
MIDDLEWARE = [Middleware(Gate), Middleware(Shell)]
_BACKUP_CHECK_SECONDS = 300
_log = logging.getLogger(__name__)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    backups = asyncio.create_task(_keep_backups())
    yield
    backups.cancel()


async def _keep_backups() -> None:
    while True:
        try:
            await asyncio.to_thread(lambda: upkeep.back_up_if_due(current.table()))
        except Problem as problem:
            _log.warning("%s", problem)
        await asyncio.sleep(_BACKUP_CHECK_SECONDS)
