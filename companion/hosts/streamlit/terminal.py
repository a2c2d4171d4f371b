"""What the terminal shows when the app starts."""

import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING

import segno

if TYPE_CHECKING:
    from companion.hosts.streamlit.lan import Invitation

_BLOCKS = " ▄▀█"
_BLACK_ON_WHITE, _WHITE, _BLACK, _RESET = "\x1b[30;107m", "\x1b[107m", "\x1b[40m", "\x1b[0m"


def show(address: str, folder: str, warning: str | None, invitation: "Invitation | None") -> None:
    lines = ["", f"Race Companion is running at {address}", f"Games are saved in {folder}", ""]
    if warning:
        lines += [warning, ""]
    if invitation is None:
        lines.append("Only this computer can connect. For a tablet, start it with --lan.")
    else:
        lines += _invite(invitation)
    _print([*lines, "", "Keep this window open while you play. Ctrl+C stops the app.", ""])


def show_new_code(invitation: "Invitation") -> None:
    with suppress(OSError):  # The window may have gone, and the code has changed all the same.
        _print(
            [
                "The join code has changed: the one above no longer works.",
                "",
                *_invite(invitation),
                "",
            ]
        )


def _encoding() -> str:
    return sys.stdout.encoding or "ascii"


def _print(lines: list[str]) -> None:
    encoding = _encoding()
    print("\n".join(lines).encode(encoding, "replace").decode(encoding), flush=True)


def _invite(invitation: "Invitation") -> list[str]:
    if not invitation.on_network:
        return [
            "This computer is on no network. Once it is on the Wi-Fi, Home shows the address.",
            f"Join code: {invitation.code}",
        ]
    lines = [
        "On a tablet or phone on the same Wi-Fi, scan this:",
        *_qr_lines(invitation.url, _encoding(), _has_colour()),
        f"Or open {invitation.url}",
        f"Or open {invitation.address} and type the join code: {invitation.code}",
    ]
    if invitation.others:
        lines.append(f"If that does not answer, try {' or '.join(invitation.others)}")
    return lines


def _has_colour() -> bool:
    # The old Windows console prints colour codes as text; Windows Terminal sets WT_SESSION.
    return sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)


def _qr_lines(url: str, encoding: str, colour: bool) -> list[str]:
    """Without colour, the terminal is taken to be dark, and the light squares are drawn."""
    dark = [[bool(cell) for cell in row] for row in segno.make_qr(url).matrix_iter(border=2)]
    if _BLOCKS.encode(encoding, "replace").decode(encoding) != _BLOCKS:
        cells, end = ((f"{_WHITE}  ", f"{_BLACK}  "), _RESET) if colour else (("##", "  "), "")
        return ["".join(cells[cell] for cell in row) + end for row in dark]
    dark.append([False] * len(dark))  # Two rows to a line, and their number is odd.
    inked = [[cell == colour for cell in row] for row in dark]
    start, end = (_BLACK_ON_WHITE, _RESET) if colour else ("", "")
    return [
        start + "".join(_BLOCKS[2 * a + b] for a, b in zip(upper, lower, strict=True)) + end
        for upper, lower in zip(inked[::2], inked[1::2], strict=True)
    ]
