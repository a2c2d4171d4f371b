"""The commands that referee a file: replay for a game, and resolve for a scene."""

from pathlib import Path
from typing import Any

import click

from companion.cli.console import aligned, report_each, say
from companion.cli.options import data_option
from companion.core.replay import Replay
from companion.formats import game_file, scene_file, text
from companion.games.joyride.scene import report, travel
from companion.games.joyride.scene.outcome import Ask, Outcome
from companion.transfer.summary import who_wins


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@data_option(hidden=True)
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Print the score sheet of each game file."""
    report_each(files, _read_game, Replay.result if as_json else None, _print_sheet)


def _read_game(path: Path) -> Replay[Any]:
    return game_file.read(text.read_bytes(path, game_file.MOST_BYTES)).replay


def _print_sheet(replay: Replay[Any]) -> None:
    game, state = replay.game, replay.state
    status = who_wins(state.winners) if state.finished else f"{game.progress(state)}, unfinished"
    for line in (f"{game.title} – {status}", "", *aligned(game.sheet(replay))):
        say(line)
    for index, step in enumerate(replay.steps):
        place = f"event {index - 1}" if index else "set-up"
        for warning in step.warnings:
            say(f"Warning, {place}: {warning.text} ({', '.join(warning.rules)})")


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@data_option(hidden=True)
def resolve(files: tuple[str, ...], as_json: bool) -> None:
    """Work out what happens on a patch of the Joyride board."""
    report_each(files, _read, report.result if as_json else None, _print_story)


def _read(path: Path) -> Outcome | Ask:
    return travel.resolve(scene_file.read(text.read_bytes(path, text.GAME_BYTES)))


def _print_story(answer: Outcome | Ask) -> None:
    say(str(report.headline(answer)))
    for line in report.story(answer):
        say(f"  {line.text} ({', '.join(line.rules)})")
    if isinstance(answer, Ask):
        say('Add their choice, "pushed" or "smash", to the "choices" of the action.')
        return
    for player, car in answer.cars.items():
        say(f"{player}: front {[*car.front]}, rear {[*car.rear]}")
    if answer.gator:
        say(f"The Beetle-Gator: {[*answer.gator]}")
    say(" ".join(map(str, report.consequences(answer))))
