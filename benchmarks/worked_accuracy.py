"""How many questions with numbers get the right one: python -m benchmarks.worked_accuracy"""

import argparse
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.games.answers import ask

QUESTIONS = Path(__file__).parent / "questions"
DEFAULT_FILES = [QUESTIONS / f"worked-{x}.jsonl" for x in ("tuning", "held-out")]


class Question(msgspec.Struct, frozen=True):
    """`worked` is None for a question that must get no number."""

    game: str
    question: str
    worked: dict[str, int] | None


class Score(NamedTuple):
    answerable: int
    right: int
    traps: int
    wrong: list[str]


def measure(path: Path) -> Score:
    questions = msgspec.json.Decoder(Question).decode_lines(path.read_bytes())
    given = [(each, ask(each.question, each.game).get("worked")) for each in questions]
    answerable = sum(each.worked is not None for each in questions)
    right = sum(got is not None and got == each.worked for each, got in given)
    wrong = [each.question for each, got in given if got not in (None, each.worked)]
    return Score(answerable, right, len(questions) - answerable, wrong)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=DEFAULT_FILES)
    for path in parser.parse_args().files:
        score = measure(path)
        print(
            f"{path.name}: {score.right} of {score.answerable} worked out, "
            f"{score.traps} traps, {len(score.wrong)} wrong numbers",
            *score.wrong,
            sep="\n  ",
        )


if __name__ == "__main__":
    main()
