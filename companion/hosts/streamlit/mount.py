"""Putting the tap loop into Streamlit: one component that shows its frames and sends its taps."""

import threading

import msgspec
import streamlit as st

from companion.hosts.streamlit import lan
from companion.hosts.streamlit.host import Laptop
from companion.screens.session import Session

_KEY = "screen"
_JS = "export default (component) => window.raceCompanion.mount(component)"


class _Device:
    def __init__(self) -> None:
        self.host = Laptop()
        self.session = Session(self.host)
        # Streamlit starts a new run without waiting for the one that it interrupts.
        self.lock = threading.Lock()
        self.ahead = False
        """The session's address may be newer than the one that the browser has been told."""


def show(page: str) -> None:
    """No Streamlit call, at which a run can be cut short, comes between a tap and its commit."""
    if "device" not in st.session_state:
        st.session_state.device = _Device()
    device: _Device = st.session_state.device
    screen, address = device.session.screen, st.query_params.to_dict()
    batch = (st.session_state.get(_KEY) or {}).get("taps")
    device.host.timezone = st.context.timezone or "UTC"
    name = st.context.headers.get("Host", "")
    device.host.at_the_keyboard = lan.is_host(st.context.ip_address, name)
    with device.lock:
        if device.ahead and screen.page != page:
            frame = {"leave": screen.href(screen.page, **screen.address)}
        else:
            # Taps were made on our last frame, whatever address Streamlit's page sent with them.
            tapped = isinstance(batch, dict) and batch.get("device") == screen.device
            ours = device.ahead or (tapped and screen.page == page)
            frame = device.session.step(page, screen.address if ours else address, batch)
        device.ahead = True
    # `st.switch_page` takes two steps, which leaves a stray page in the browser's history.
    if "leave" not in frame:
        if screen.address != address:
            st.query_params.from_dict(screen.address)
        device.ahead = False
    component = st.components.v2.component("race_companion", js=_JS, isolate_styles=False)
    # As bytes, which Streamlit passes on without searching them for data frames.
    component(key=_KEY, data=msgspec.json.encode(frame), on_taps_change=lambda: None)
