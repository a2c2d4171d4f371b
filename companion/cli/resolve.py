"""The resolve command."""

from pathlib import Path

import click

from companion.cli.console import complain, say, say_json
from companion.cli.options import data_option
from companion.core.errors import Refusal
from companion.formats import scene_file, text
from companion.games.joyride.scene import report, travel
from companion.games.joyride.scene.outcome import Ask, Outcome


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@data_option(hidden=True)
def resolve(files: tuple[str, ...], as_json: bool) -> None:
    """Work out what happens on a patch of the Joyride board."""
    failed = False
    for name in files:
        try:
            answer = travel.resolve(scene_file.read(text.read_bytes(Path(name), text.GAME_BYTES)))
        except Refusal as refusal:
            failed = True
            if as_json:
                error = {"event": refusal.event, "rule": refusal.rule, "message": str(refusal)}
                say_json({"error": error})
            else:
                complain(f"{name}: {refusal.in_full()}")
            continue
        if as_json:
            say_json(report.result(answer))
        elif len(files) == 1:
            _print_story(answer)
        else:
            say(f"{name}:")
            _print_story(answer)
            say()
    if failed:
        raise SystemExit(1)


def _print_story(answer: Outcome | Ask) -> None:
    say(report.headline(answer))
    for line in report.story(answer):
        say(f"  {line.text} ({', '.join(line.rules)})")
    if isinstance(answer, Ask):
        say('Add their choice, "pushed" or "smash", to the "choices" of the action.')
        return
    for player, car in answer.cars.items():
        say(f"{player}: front {[*car.front]}, rear {[*car.rear]}")
    if answer.gator:
        say(f"The Beetle-Gator: {[*answer.gator]}")
    say(" ".join(report.consequences(answer)))
