"""How often the desk is right: python -m benchmarks.desk_accuracy [FILE...]"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.core import language
from companion.games.answers import answer, ask

QUESTIONS = Path(__file__).parent / "questions"
DEFAULT_FILES = sorted(QUESTIONS.glob("*-held-out.jsonl"))


class Question(msgspec.Struct, frozen=True):
    """A question and the clauses that are a right first answer: none if it is uncovered."""

    game: str
    question: str
    style: str
    rules: tuple[str, ...]


class Ruling(msgspec.Struct, frozen=True):
    """A table's ruling, with rewordings that should find it and look-alikes that should not."""

    game: str
    question: str
    text: str
    same: tuple[str, ...]
    other: tuple[str, ...]
    clause: str | None = None
    table: int = 1
    """Those with the same number are saved together."""


class Sum(msgspec.Struct, frozen=True):
    """A question with numbers. `worked` is None if it must get no number."""

    game: str
    question: str
    worked: dict[str, int] | None


class Sums(NamedTuple):
    right: int
    answerable: int
    wrong: int
    asked: int


class Recall(NamedTuple):
    found_first: int
    rewordings: int
    found_wrongly: int
    look_alikes: int


@dataclass
class Tally:
    """Counts for a group of questions. An empty answer to an answerable one is wrong."""

    answerable: int = 0
    first: int = 0
    top_three: int = 0
    uncovered: int = 0
    empty: int = 0

    def add(self, right: tuple[str, ...], found: list[str]) -> None:
        """Count one answer."""
        if right:
            self.answerable += 1
            self.first += bool(found) and found[0] in right
            self.top_three += any(rule in right for rule in found[:3])
        else:
            self.uncovered += 1
            self.empty += not found


def load(path: Path) -> list[Question]:
    """The questions in a JSON Lines file."""
    return msgspec.json.Decoder(Question).decode_lines(path.read_bytes())


def measure(questions: Iterable[Question], *, game_given: bool = True) -> dict[str, Tally]:
    """A tally for each style, and last of all one named "all"."""
    styles: dict[str, Tally] = defaultdict(Tally)
    total = Tally()
    for each in questions:
        game = each.game if game_given else None
        found = [clause.id for clause in answer(each.question, game).clauses]
        styles[each.style].add(each.rules, found)
        total.add(each.rules, found)
    return dict(sorted(styles.items(), key=lambda pair: (pair[1].uncovered > 0, pair[0]))) | {
        "all": total
    }


def load_rulings(path: Path) -> list[Ruling]:
    return msgspec.json.Decoder(Ruling).decode_lines(path.read_bytes())


def recall(rulings: list[Ruling], *, game_given: bool = True) -> Recall:
    def found(question: str, ruling: Ruling) -> tuple[Ruling, ...]:
        saved = [each for each in rulings if each.table == ruling.table]
        return answer(question, ruling.game if game_given else None, rulings=saved).rulings

    same = [found(text, each)[:1] == (each,) for each in rulings for text in each.same]
    other = [each in found(text, each) for each in rulings for text in each.other]
    return Recall(sum(same), len(same), sum(other), len(other))


def load_sums(path: Path) -> list[Sum]:
    return msgspec.json.Decoder(Sum).decode_lines(path.read_bytes())


def worked_out(sums: list[Sum], *, game_given: bool = True) -> Sums:
    right = wrong = 0
    for each in sums:
        got = ask(each.question, each.game if game_given else None, language.current()).get(
            "worked"
        )
        right += got is not None and got == each.worked
        wrong += got is not None and got != each.worked
    return Sums(right, sum(each.worked is not None for each in sums), wrong, len(sums))


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%} ({part}/{whole})" if whole else "-"


def table(tallies: dict[str, Tally]) -> str:
    """The tallies as a text table."""
    rows = [("style", "right first", "in the top 3", "uncovered, empty")]
    rows += [
        (
            style,
            share(tally.first, tally.answerable),
            share(tally.top_three, tally.answerable),
            share(tally.empty, tally.uncovered),
        )
        for style, tally in tallies.items()
    ]
    return "\n".join(f"{a:<11}{b:>18}{c:>18}{d:>18}" for a, b, c, d in rows)


def report(path: Path, *, game_given: bool) -> str:
    if path.name.startswith("rulings"):
        counts = recall(load_rulings(path), game_given=game_given)
        return f"found by a rewording {share(*counts[:2])}, by a look-alike {share(*counts[2:])}"
    if path.name.startswith("worked"):
        sums = worked_out(load_sums(path), game_given=game_given)
        return f"worked out {share(*sums[:2])}, a wrong number {share(*sums[2:])}"
    return table(measure(load(path), game_given=game_given))


def main() -> None:
    """Print a table for each file. Its name gives its kind, and any language but English."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=DEFAULT_FILES, metavar="FILE")
    parser.add_argument("--no-game", action="store_true", help="search both games at once")
    arguments = parser.parse_args()
    for path in arguments.files:
        codes = [code for code in language.available() if code in path.stem.split("-")]
        with language.speaking(codes[0] if codes else language.ENGLISH):
            print(f"{path.name}\n{report(path, game_given=not arguments.no_game)}\n")


if __name__ == "__main__":
    main()
