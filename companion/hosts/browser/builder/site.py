"""The whole site: the runtime, the app, a page for each address, and the service worker."""

import base64
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from string import Template

import companion
from companion.core import language
from companion.hosts.browser.builder import bytecode, folder, packages, script_words
from companion.hosts.browser.builder.programs import Files, digest, unzipped, zipped
from companion.screens.app import bundle, pages
from companion.screens.kit.markup import join, p

_PACKAGE = Path(companion.__file__).parent
_WEB = _PACKAGE / "hosts/browser/web"
_ICONS = _PACKAGE / "hosts/streamlit/static"
_TEMPLATES = ("index.html", "service-worker.js")
_LAPTOP_ONLY = ("_app/", "cli/", "hosts/streamlit/", "hosts/browser/builder/", "hosts/browser/web/")
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}


def build(target: Path, say: Callable[[str], object] = lambda _: None) -> None:
    folder.ours(target)  # Refuse before the slow part.
    say("Preparing Pyodide and the libraries. The first time, this needs the internet.")
    runtime = _runtime()
    say("Compiling the app.")
    folder.write(target, assemble(runtime, _app()))


def assemble(runtime: Files, app: Files) -> Files:
    """A folder is named for its contents, so no page can mix the files of two versions."""
    runtime_in, app_in = f"runtime-{digest(runtime)}", f"app-{digest(app)}"
    files = {
        **{f"{runtime_in}/{name}": data for name, data in runtime.items()},
        **{f"{app_in}/{name}": data for name, data in app.items()},
        **{path.name: path.read_bytes() for path in sorted(_ICONS.glob("*.png"))},
        "manifest.webmanifest": _manifest(),
        "licences.txt": packages.notices(),
    }

    words = script_words.by_language()

    def page(up: str) -> str:
        return Template((_WEB / "index.html").read_text("utf-8")).substitute(
            up=up,
            no_script=join(p("", said["noScript"], lang=code) for code, said in words.items()),
            app=app_in,
            runtime=runtime_in,
            bundles=f"{runtime_in}/libraries.bin {app_in}/companion.bin",
            plotly=f"{runtime_in}/plotly-basic.min.js",
        )

    # A file server finds `history` by sending the browser to `history/`, one level down.
    top, below = page(""), page("../")
    names = pages()
    on_disk = {"index.html": top} | {f"{name}/index.html": below for name in names}
    offline = on_disk | dict.fromkeys(["", *names], top) | {f"{name}/": below for name in names}
    return {
        **files,
        ".nojekyll": b"",
        **{name: html.encode() for name, html in on_disk.items()},
        "sw.js": _service_worker(files, offline),
    }


def _runtime() -> Files:
    """What seldom changes, and so is seldom downloaded again."""
    # Not every file server knows that .mjs is JavaScript.
    files = {name.replace(".mjs", ".js"): data for name, data in packages.PYODIDE.files().items()}
    files["python.bin"] = bytecode.standard_library(files.pop("python_stdlib.zip"))
    listed = {**json.loads(files["pyodide-lock.json"]), "packages": {}}
    files["pyodide-lock.json"] = json.dumps(listed).encode()
    libraries = {name: data for wheel in packages.WHEELS for name, data in wheel.files().items()}
    files["libraries.bin"] = bytecode.bundle(bytecode.kept(libraries))
    return files | packages.PLOTLY.files()


def _app() -> Files:
    paths = {path.relative_to(_PACKAGE).as_posix(): path for path in _PACKAGE.rglob("*")}
    source = {
        f"companion/{name}": path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and _runs_in_the_browser(name)
    }
    catalogues = {
        f"companion/languages/{code}/messages.mo": language.compiled(code)
        for code in language.available()[1:]
    }
    words = f"var WORDS = {json.dumps(script_words.by_language())};\n".encode()
    return {
        **{path.name: path.read_bytes() for path in _WEB.iterdir() if path.name not in _TEMPLATES},
        **{PurePosixPath(name).name: data for name, data in packages.FONT.files().items()},
        "start.js": words + (_WEB / "start.js").read_bytes(),
        "screen.css": bundle("css"),
        "screen.js": bundle("js"),
        "companion.bin": bytecode.bundle(bytecode.compiled(source) | _icons(source) | catalogues),
    }


def _icons(source: Files) -> Files:
    """Lucide's own archive, cut down to the icons whose names stand in quotes in the screens."""
    ((path, archive),) = packages.ICONS.files().items()
    screens = b"".join(data for name, data in source.items() if "/screens/" in name).decode(
        errors="ignore"
    )
    named = {f"{word}.svg" for word in re.findall(r"""(?<=["'])[\w-]+(?=["'])""", screens)}
    return {path: zipped({name: svg for name, svg in unzipped(archive).items() if name in named})}


def _runs_in_the_browser(name: str) -> bool:
    # Phrasings are only for fitting the search. Styles and scripts are in the page's own bundles.
    source_only = name.endswith((".pyc", ".css", ".js", ".po", ".pot"))
    unused = source_only or "phrasings" in name or "/." in f"/{name}"
    return not unused and not name.startswith(_LAPTOP_ONLY)


def _manifest() -> bytes:
    manifest = json.loads((_ICONS / "manifest.webmanifest").read_bytes())
    icons = [{**icon, "src": icon["src"].lstrip("/")} for icon in manifest["icons"]]
    # The laptop's shortcut stays in the browser, which it needs for downloads over plain HTTP.
    installable = {"display": "standalone", "start_url": "./", "scope": "./", "icons": icons}
    return json.dumps(manifest | installable).encode()


def _service_worker(files: Files, html: dict[str, str]) -> bytes:
    """It carries the pages itself, since some hosts add to the HTML that they serve."""
    code = (_WEB / "service-worker.js").read_bytes()
    listed = {
        name: {
            "size": len(data),
            "sha256": base64.b64encode(hashlib.sha256(data).digest()).decode(),
            "type": _TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
        }
        for name, data in sorted(files.items())
    }
    version = digest({**files, "sw.js": code, "pages": json.dumps(html).encode()})
    site = json.dumps({"version": version, "files": listed, "pages": html})
    return f"const SITE = {site};\n".encode() + code
