"""The processes of a browser that this one started, known by its profile folder."""

from contextlib import suppress

import psutil


def of_browser(profile) -> list[psutil.Process]:
    browser = next(
        process
        for process in psutil.Process().children(recursive=True)
        if f"--user-data-dir={profile} " in _command(process) and "--type=" not in _command(process)
    )
    return [browser, *browser.children(recursive=True)]


def of_tabs(profile) -> list[psutil.Process]:
    """Each runs a page and its worker."""
    return [process for process in of_browser(profile) if "--type=renderer" in _command(process)]


def _command(process) -> str:
    with suppress(psutil.Error):
        return " ".join(process.cmdline()) + " "
    return ""
