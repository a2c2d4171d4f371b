"""What the terminal shows when the app starts, and when the join code changes."""

import io
import os
import sys
from contextlib import suppress

import segno

from companion.hosts.streamlit import lan
from companion.screens.kit.host import Joining

_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def show(address: str, folder: str, warning: str, invitation: Joining | None) -> None:
    alone = "Only this computer can connect. For a tablet, start it with --lan."
    _print(
        f"Race Companion is running at {address}\nGames are saved in {folder}",
        warning,
        _invite(invitation) if invitation else alone,
        "Keep this window open while you play. Ctrl+C stops the app.",
    )


def show_new_code(invitation: Joining) -> None:
    with suppress(OSError):  # The window may have gone, and the code has changed all the same.
        _print("The join code has changed: the one above no longer works.", _invite(invitation))


def _print(*paragraphs: str) -> None:
    print("", _printable("\n\n".join(filter(None, paragraphs))), "", sep="\n", flush=True)


def _printable(text: str) -> str:
    encoding = sys.stdout.encoding or "ascii"
    return text.encode(encoding, "replace").decode(encoding)


def _invite(invitation: Joining) -> str:
    url = lan.link(invitation.address, invitation.code)
    first = f"On a tablet or phone on the same Wi-Fi, open {url}"
    typed = f"Or open {invitation.address} and type the join code: {invitation.code}"
    return "\n".join([first, *_qr_code(url), typed, *map(str, invitation.hints)])


def _qr_code(url: str) -> list[str]:
    """Its light squares are block characters. Where there are none, Home still shows it."""
    segno.make_qr(url).terminal(drawn := io.StringIO(), border=2, compact=True)
    # The old Windows console prints colour codes as text; Windows Terminal sets WT_SESSION.
    coloured = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    rows = drawn.getvalue().splitlines() if _printable("▄▀█") == "▄▀█" else []
    return [_WHITE_ON_BLACK.format(row) if coloured else row for row in rows]
