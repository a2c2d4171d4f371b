"""The icon and the web manifest, which a Home Screen fetches without the join cookie."""

from pathlib import Path

from markupsafe import Markup

_STATIC = Path(__file__).parent / "static"

ICONS = {
    "/favicon.ico": (_STATIC / "icon-192.png", "image/png"),
    "/favicon.png": (_STATIC / "icon-192.png", "image/png"),
    "/apple-touch-icon.png": (_STATIC / "icon-180.png", "image/png"),
    "/icon-192.png": (_STATIC / "icon-192.png", "image/png"),
    "/icon-512.png": (_STATIC / "icon-512.png", "image/png"),
    "/manifest.webmanifest": (_STATIC / "manifest.webmanifest", "application/manifest+json"),
}

HEAD = Markup("""<title>Race Companion</title>
    <link rel="apple-touch-icon" href="/apple-touch-icon.png" />
    <link rel="manifest" href="/manifest.webmanifest" />
    <meta name="apple-mobile-web-app-title" content="Race Companion" />
    <meta name="theme-color" content="#f6f2e7" media="(prefers-color-scheme: light)" />
    <meta name="theme-color" content="#111a16" media="(prefers-color-scheme: dark)" />""")
