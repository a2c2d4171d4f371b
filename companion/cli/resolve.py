"""The resolve command."""

from pathlib import Path

import click

from companion.cli.console import report_each, say
from companion.cli.options import data_option
from companion.formats import scene_file, text
from companion.games.joyride.scene import report, travel
from companion.games.joyride.scene.outcome import Ask, Outcome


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
