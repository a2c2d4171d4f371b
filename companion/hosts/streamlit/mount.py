"""Putting the tap loop into Streamlit: one component that shows its frames and sends its taps.

Streamlit's page only says where a visit begins. From then on the session holds the address, and
the page's script writes it to the browser's history.
"""

import threading

import msgspec
import streamlit as st

from companion.hosts.streamlit import gate, lan
from companion.hosts.streamlit.host import Laptop
from companion.screens import app
from companion.screens.session import Session

_KEY = "screen"
_JS = "export default (component) => window.raceCompanion.mount(component)"

# A computer can afford every screen at once, and then no tap waits for an import.
list(app.importing())


class _Device:
    def __init__(self, page: str) -> None:
        host, headers = Laptop(), st.context.headers
        host.timezone = st.context.timezone or "UTC"
        host.languages = (st.context.locale or "", *gate.languages(headers))
        host.at_the_keyboard = lan.is_host(st.context.ip_address, headers.get("Host", ""))
        self.session = Session(host)
        screen = self.session.screen
        screen.page, screen.address = page, st.query_params.to_dict()
        # Streamlit starts a new run without waiting for the one that it interrupts.
        self.lock = threading.Lock()
        self.placed = False
        """Whether the page has said where it is. Streamlit only knows where the visit began."""


def show(page: str) -> None:
    """No Streamlit call, at which a run can be cut short, comes between a tap and its commit."""
    if "device" not in st.session_state:
        st.session_state.device = _Device(page)
    device: _Device = st.session_state.device
    screen = device.session.screen
    batch = (st.session_state.get(_KEY) or {}).get("taps")
    with device.lock:
        if not device.placed and isinstance(batch, dict) and "link" in batch:
            device.placed = True
            screen.page, screen.address = screen.host.place(batch["link"])
            screen.remembered = dict(batch["remembered"])
        frame = device.session.step(screen.page, screen.address, batch)
        frame["placed"] = device.placed
    component = st.components.v2.component("race_companion", js=_JS, isolate_styles=False)
    # As bytes, which Streamlit passes on without searching them for data frames.
    component(key=_KEY, data=msgspec.json.encode(frame), on_taps_change=lambda: None)
