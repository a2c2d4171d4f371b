"""Other people's work that the site carries, at pinned versions, and its licences."""

import tarfile
import tomllib
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from companion.core import language
from companion.hosts.browser.builder.programs import Files, cached, npm, pip, unzipped

_PYTHON = "3.14"
_IN_THE_BROWSER = "pyemscripten_2026_0_wasm32"
# These have no wheel for the browser. Any wheel holds their pure-Python fallbacks.
_FOR_ITS_PYTHON = "manylinux_2_28_x86_64"
# Pyodide's package holds no licence, neither its own nor those of what is compiled into it.
_INSIDE_PYODIDE = Path(__file__).with_name("licences")
_LEXICON_LICENCE = Path(__file__).parents[3] / "rulebook/english/lexicon-licence.txt"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    wanted: tuple[str, ...]
    """Patterns for the files that the site needs."""

    def files(self) -> Files:
        return self._matching(self.wanted)

    def licences(self) -> Files:
        return self._matching(("LICENSE", "*.dist-info/licenses/*", "*.dist-info/LICENSE*"))

    def _matching(self, patterns: tuple[str, ...]) -> Files:
        key = f"{self.name.rpartition('/')[2]}-{self.version}"
        (archive,) = cached(key, self._fetch).iterdir()
        return {
            name: data
            for name, data in self._read(archive).items()
            if any(fnmatchcase(name, pattern) for pattern in patterns)
        }

    def _fetch(self, folder: Path) -> None:
        npm(folder, "pack", "--ignore-scripts", f"{self.name}@{self.version}")

    def _read(self, archive: Path) -> Files:
        with tarfile.open(archive) as tar:
            entries = ((entry.name, tar.extractfile(entry)) for entry in tar)
            return {name.partition("/")[2]: file.read() for name, file in entries if file}


@dataclass(frozen=True)
class Wheel(Package):
    platform: str = _IN_THE_BROWSER

    def _fetch(self, folder: Path) -> None:
        target = ("--platform", self.platform, "--python-version", _PYTHON)
        only = ("--no-deps", "--only-binary", ":all:")
        pip(folder, "download", *only, *target, f"{self.name}=={self.version}")

    def _read(self, archive: Path) -> Files:
        return unzipped(archive.read_bytes())


PYODIDE = Package(
    "pyodide", "314.0.7", ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")
)
PLOTLY = Package("plotly.js-basic-dist-min", "4.2.0", ("plotly-basic.min.js",))
# The typeface that Streamlit brings, so that a screen is laid out alike on both hosts.
FONT = Package("@fontsource-variable/source-sans-3", "5.3.1", ("files/*-latin*-normal.woff2",))
_GLOSSARIES = [path.read_text("utf-8") for path in sorted(language.FOLDER.glob("*/glossary.toml"))]
_STEMMERS = ["english", *(tomllib.loads(glossary)["stemmer"] for glossary in _GLOSSARIES)]
_SNOWBALL = ["among", "basestemmer", *(f"{name}_stemmer" for name in _STEMMERS)]
ICONS = Wheel("lucide", "1.1.4", ("lucide/lucide.zip",))
WHEELS = (
    Wheel("msgspec", "0.23.0", ("msgspec/*.py", "msgspec/*.so")),
    Wheel("markupsafe", "3.0.4", ("markupsafe/*.py",), _FOR_ITS_PYTHON),
    Wheel("platformdirs", "4.16.0", ("platformdirs/*.py",)),
    Wheel("rapidfuzz", "4.0.1", ("rapidfuzz/*.py",), _FOR_ITS_PYTHON),
    # Without its __init__.py, which imports every language.
    Wheel("snowballstemmer", "3.2.1", tuple(f"snowballstemmer/{name}.py" for name in _SNOWBALL)),
    Wheel("tzdata", "2026.6", ("tzdata/*",)),
)


def notices() -> bytes:
    preface = f"""\
Race Companion's offline site carries the software below, some of it trimmed or compiled.

The source of Pyodide is at https://github.com/pyodide/pyodide/tree/{PYODIDE.version}
Pyodide also holds SQLite and liblzma, which ask for no notice.
"""
    inside = {path.stem: path.read_bytes() for path in sorted(_INSIDE_PYODIDE.glob("*.txt"))}
    texts = {f"pyodide {PYODIDE.version}": inside.pop("pyodide")}
    texts |= {f"{name}, inside Pyodide": text for name, text in inside.items()}
    for package in (PLOTLY, FONT, ICONS, *WHEELS):
        texts[f"{package.name} {package.version}"] = b"\n".join(package.licences().values())
    texts["the search's lexicon"] = _LEXICON_LICENCE.read_bytes()
    rule = "=" * 80
    sections = (f"\n{rule}\n{name}\n{rule}\n\n".encode() + body for name, body in texts.items())
    return b"".join([preface.encode(), *sections])
