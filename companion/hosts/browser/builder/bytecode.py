"""Python compiled ahead of time, which is most of what a start would otherwise cost."""

import gzip
import json
import re
import tempfile
from pathlib import Path

from companion.hosts.browser.builder import packages
from companion.hosts.browser.builder.programs import Files, cached, digest, node, unzipped, zipped

_COMPILER = Path(__file__).with_name("compile.mjs")
# Large parts of the standard library that neither Pyodide nor the app has any use for.
_UNUSED = re.compile(
    r"""
    (_pyrepl|ctypes|email|http|multiprocessing|unittest|wsgiref|xml|xmlrpc|importlib/metadata)/
    | (_pydatetime|_pyio|argparse|bdb|configparser|doctest|ftplib|imaplib|mailbox|modulefinder
      |optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|tarfile
      |trace|wave|logging/config|logging/handlers|urllib/request|urllib/robotparser)\.py
    # Pyodide's start would load these, for archives and connections that we never open.
    | (bz2|lzma|ssl)\.py | compression/(zstd/|bz2|lzma)
    | asyncio/(windows|proactor)_
    | encodings/(big|cp(?!437|1252)|euc|gb|hp|hz|iso|johab|koi|kz|mac|palm|ptcp|shift|tis)
    """,
    re.VERBOSE,
)


def standard_library(original: bytes) -> bytes:
    files = {name: data for name, data in unzipped(original).items() if not _UNUSED.match(name)}
    return _squeezed(zipped(kept(files)))


def kept(files: Files) -> Files:
    """As `compiled`, for files that seldom change."""

    def make(folder: Path) -> None:
        (folder / "compiled.zip").write_bytes(zipped(compiled(files)))

    key = digest({**files, _COMPILER.name: _COMPILER.read_bytes()})
    return unzipped(
        (cached(f"compiled-{packages.PYODIDE.version}-{key}", make) / "compiled.zip").read_bytes()
    )


def compiled(files: Files) -> Files:
    """Each .py becomes a .pyc. Only the browser's own Python writes the right bytecode."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, data in packages.PYODIDE.files().items():
            (folder / name).write_bytes(data)
        (folder / "in.zip").write_bytes(zipped(files))
        node(folder, _COMPILER)
        return unzipped((folder / "out.zip").read_bytes())


def bundle(files: Files) -> bytes:
    """A line of names and sizes, then the contents: quicker for the worker to unpack than a zip."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return _squeezed(b"".join([index, b"\n", *(files[name] for name in names)]))


def _squeezed(data: bytes) -> bytes:
    """Few servers compress what is not text, and the browser inflates faster than Python does."""
    return gzip.compress(data, 6, mtime=0)
