"""The licences of everything that the site carries, as one text."""

from pathlib import Path

from companion.hosts.browser.builder import parts

# Pyodide's package holds no licence, neither its own nor those of what is compiled into it.
_INSIDE_PYODIDE = Path(__file__).with_name("licences")
_PREFACE = f"""\
Race Companion's offline site carries the software below, some of it trimmed or compiled.

The source of Pyodide is at https://github.com/pyodide/pyodide/tree/{parts.PYODIDE.version}
Pyodide also holds SQLite and liblzma, which ask for no notice.
"""


def text() -> bytes:
    inside = {path.stem: path.read_bytes() for path in sorted(_INSIDE_PYODIDE.glob("*.txt"))}
    notices = {f"pyodide {parts.PYODIDE.version}": inside.pop("pyodide")}
    notices |= {f"{name}, inside Pyodide": notice for name, notice in inside.items()}
    for package in (parts.PLOTLY, parts.FONT, parts.ICONS, *parts.WHEELS):
        notices[f"{package.name} {package.version}"] = b"\n".join(package.licences().values())
    rule = "=" * 80
    sections = (f"\n{rule}\n{name}\n{rule}\n\n".encode() + body for name, body in notices.items())
    return b"".join([_PREFACE.encode(), *sections])
