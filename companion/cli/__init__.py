"""The top-level command: start the app, or run one of the others."""

import os
import sys
from pathlib import Path

import click

from companion.cli.ask import ask
from companion.cli.console import complain
from companion.cli.options import data_option
from companion.cli.referee import replay, resolve
from companion.cli.saved_games import export, import_, restore
from companion.core.errors import Problem


@click.command()
@click.argument("folder", metavar="DIR")
def site(folder: str) -> None:
    """Write the app as static files, to run offline in a browser with no computer."""
    from companion.hosts.browser.builder.site import build  # No other command needs the builder.

    if not folder:
        raise click.BadParameter("name a folder.", param_hint="DIR")
    path = Path(folder).expanduser()
    build(path, lambda step: click.echo(step, err=True))
    click.echo(f"The site is in {path}. Put it on any static host with HTTPS.")


@click.group(
    commands=[replay, ask, resolve, import_, export, restore, site],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="Listen on this port.")
@data_option()
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--lan", is_flag=True, help="Let tablets and phones on this network join.")
@click.pass_context
def companion(context: click.Context, port: int | None, no_browser: bool, lan: bool) -> None:
    """A table companion for Jungle Race and Joyride: Unleashed. With no command, start the app."""
    if context.invoked_subcommand is None:
        from companion.hosts.streamlit.launch import serve  # No other command needs the server.

        serve(port=port, lan=lan, browser=not no_browser)


def main() -> None:
    """Every failure is one line. Click itself sees to Ctrl-C and to a closed pipe."""
    try:
        companion()
    except Problem as problem:
        message = str(problem)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        message = f"{place}{error.strerror or error}."
        _drop_unwritten_output()
    except MemoryError:
        message = "This computer ran out of memory."
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        message = f"Unexpected fault, {error!r}. Run python -X dev -m companion for the details."
    else:
        return
    complain(message)
    raise SystemExit(1)


def _drop_unwritten_output() -> None:
    """Python would try to write it again on its way out, and report that failure too."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
