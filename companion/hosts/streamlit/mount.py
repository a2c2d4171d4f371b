"""Putting a screen into Streamlit: one component that shows its HTML and queues its taps."""

import json
import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import msgspec
import streamlit as st

from companion.core.errors import Problem
from companion.hosts.streamlit import lan
from companion.screens.desk.clause import overlay
from companion.screens.kit import widgets
from companion.screens.kit.markup import Html, join
from companion.screens.kit.screen import Screen, Tap
from companion.table import current

View = Callable[[Screen], Html]
_KEY = "screen"
_JS = "export default (component) => window.raceCompanion.show(component)"
_log = logging.getLogger(__name__)


class _Batch(msgspec.Struct):
    device: str
    taps: list[Tap]


@dataclass
class _Session:
    screen: Screen = field(default_factory=Screen)
    # Streamlit starts a new run without waiting for the one that it interrupts.
    lock: threading.Lock = field(default_factory=threading.Lock)
    handled: int = 0
    refused: int = 0
    moved: bool = False
    """A tap has changed the address, and the browser has not been told yet."""


def show(page: str, view: View) -> None:
    """Handle any taps, then draw the page. No Streamlit call comes between a tap and its commit."""
    session: _Session = st.session_state.setdefault("session", _Session())
    screen, address = session.screen, st.query_params.to_dict()
    taps = _taps(screen.device)
    screen.timezone = st.context.timezone or "UTC"
    screen.is_host = lan.is_host(st.context.ip_address, st.context.headers.get("Host", ""))
    with session.lock:
        if not session.moved:
            screen.page, screen.address = page, address
        data = _run(session, page, view, taps)
        below = screen.below
    if "leave" not in data:
        if screen.address != address:
            st.query_params.from_dict(screen.address)
        session.moved = False
    component = st.components.v2.component("race_companion", js=_JS, isolate_styles=False)
    # As bytes, which Streamlit passes on without searching them for data frames.
    component(key=_KEY, data=json.dumps(data).encode(), on_taps_change=lambda: None)
    for element in below:
        element()


def draw(screen: Screen, view: View) -> Html:
    screen.begin_drawing()
    try:
        body = view(screen)
        return join(body, overlay(screen), widgets.notice(screen))
    except Problem as problem:
        return widgets.dead_end(screen, str(problem))
    except Exception:
        _log.exception("A screen could not be drawn")
        return widgets.dead_end(screen, "This screen could not be drawn. Your games are safe.")


def _taps(device: str) -> list[Tap]:
    sent = (st.session_state.get(_KEY) or {}).get("taps")
    try:
        batch = msgspec.convert(sent, _Batch)
    except msgspec.ValidationError:
        return []
    return batch.taps if batch.device == device else []


def _run(session: _Session, page: str, view: View, taps: list[Tap]) -> dict[str, Any]:
    """What the component should show, or the link to leave for."""
    screen = session.screen
    fresh = [tap for tap in taps if tap.number > session.handled]
    for tap in fresh:
        if screen.page == page:
            if tap is not fresh[0]:
                draw(screen, view)  # Each tap meets the buttons that the one before it left.
            session.moved = True
            screen.handle(tap)
            if tap.key and screen.notice and screen.notice.tone == "bad":
                session.refused = tap.number
        session.handled = tap.number
    if screen.page != page:
        # `st.switch_page` takes two steps, which leaves a stray page in the browser's history.
        screen.below = []
        return {"leave": f"/{screen.page}?{urlencode(screen.address)}".removesuffix("?")}
    # Read before drawing, so that a change made meanwhile is never missed.
    pulse = current.pulse(screen.get("game"))
    return {
        "html": str(draw(screen, view)),
        "device": screen.device,
        "handled": session.handled,
        "refused": session.refused,
        "revision": screen.revision,
        "game": screen.get("game"),
        "pulse": pulse,
        "awake": screen.keep_awake,
        "place": " ".join([page, *map(screen.get, ("game", "view", "panel", "tool", "fix"))]),
    }
