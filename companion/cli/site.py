"""The command that writes the app as a static site."""

from pathlib import Path

import click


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
