"""The replay command."""

from pathlib import Path
from typing import Any

import click

from companion.cli.console import aligned, complain, say, say_json
from companion.cli.options import data_option
from companion.core.errors import Refusal
from companion.core.replay import Replay
from companion.core.words import who_wins
from companion.formats import game_file, text


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@data_option(hidden=True)
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Print the score sheet of each game file."""
    failed = False
    for name in files:
        try:
            game = game_file.read(text.read_bytes(Path(name), game_file.MOST_BYTES)).replay
        except Refusal as refusal:
            failed = True
            if as_json:
                error = {"event": refusal.event, "rule": refusal.rule, "message": str(refusal)}
                say_json({"error": error})
            else:
                complain(f"{name}: {refusal.in_full()}")
            continue
        if as_json:
            say_json(game.result())
        elif len(files) == 1:
            _print_sheet(game)
        else:
            say(f"{name}:")
            _print_sheet(game)
            say()
    if failed:
        raise SystemExit(1)


def _print_sheet(replay: Replay[Any]) -> None:
    game, state = replay.game, replay.state
    status = who_wins(state.winners) if state.finished else f"{game.progress(state)}, unfinished"
    for line in (f"{game.title} – {status}", "", *aligned(game.sheet(replay))):
        say(line)
    for index, step in enumerate(replay.steps):
        place = f"event {index - 1}" if index else "set-up"
        for warning in step.warnings:
            say(f"Warning, {place}: {warning.text} ({', '.join(warning.rules)})")
