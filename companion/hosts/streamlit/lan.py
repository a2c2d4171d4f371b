"""Inviting other devices: this computer's addresses, the join code, and who counts as the host."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, ip_address
from unicodedata import normalize

import ifaddr
import psutil
import segno

from companion.core.text import Joined, Text
from companion.saves.join_keys import keys
from companion.saves.saves import Saves
from companion.screens.kit.host import Joining

_THIS_COMPUTER = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?", re.IGNORECASE)
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard|bluetooth",
    re.IGNORECASE,
)

_shared_port: int | None = None


def share_on(port: int | None) -> None:
    """Say that this process serves the whole network on a port, or with None that it does not."""
    global _shared_port
    _shared_port = port


def is_shared() -> bool:
    return _shared_port is not None


def is_host(client_ip: str | None, host_header: str) -> bool:
    """Whether a request comes from this computer. Streamlit gives None for a loopback client.

    The name matters too: a web site can point a name of its own at 127.0.0.1.
    """
    try:
        local = client_ip is None or ip_address(client_ip).is_loopback
    except ValueError:
        return False
    return local and _THIS_COMPUTER.fullmatch(host_header) is not None


def invitation(saves: Saves) -> Joining | None:
    if not is_shared():
        return None
    found = addresses()
    address, *others = (f"http://{ip}:{_shared_port}" for ip in found or ["localhost"])
    hints = [] if found else [Text("This computer is not on a network yet.")]
    if others:
        hints.append(Text("No luck? Try {addresses}.", addresses=Joined(others, ", ")))
    code = keys(saves).code
    return Joining(address, f"{code[:3]}-{code[3:]}", _qr_svg(link(address, code)), tuple(hints))


def link(address: str, code: str) -> str:
    return f"{address}/?join={tidy_code(code)}"


@lru_cache(maxsize=4)
def _qr_svg(url: str) -> str:
    # Black on white in both themes: not every camera reads an inverted code.
    return segno.make_qr(url).svg_inline(omitsize=True, dark="#000", light="#fff")


def addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be on the home Wi-Fi first."""
    ranked, dead = [], _disconnected()
    for adapter in ifaddr.get_adapters():
        virtual = _VIRTUAL_ADAPTER.search(adapter.nice_name) is not None
        for ip in (IPv4Address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified or str(ip) in dead):
                homely = str(ip).startswith("192.168.")
                ranked.append((virtual, not ip.is_private, not homely, str(ip)))
    return list(dict.fromkeys(entry[-1] for entry in sorted(ranked)))


def _disconnected() -> set[str]:
    """Windows lets an adapter keep its last address, and ifaddr does not say that it is down."""
    try:
        down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
        named = [(name, ip.address) for name, ips in psutil.net_if_addrs().items() for ip in ips]
    except OSError:
        return set()
    # The cable may now have the address that the Wi-Fi had.
    return {ip for _, ip in named} - {ip for name, ip in named if name not in down}


def tidy_code(typed: str) -> str:
    """A code as it is stored, whatever its case, spaces and dashes."""
    return "".join(filter(str.isalnum, normalize("NFKC", typed))).upper()
