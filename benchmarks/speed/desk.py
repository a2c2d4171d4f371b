"""A question at the rules desk, beside a repaint."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks import desk_accuracy
from benchmarks.speed.bench import BARE_BUTTON, Bench, Row, compared, p95, tap
from companion.games.answers import answer


def search(bench: Bench) -> Iterator[Row]:
    bare = bench.page(bench.bare().url)
    questions = desk_accuracy.load(desk_accuracy.QUESTIONS / "everyday-held-out.jsonl")
    loading = _timed("who goes first", None)
    searches, repaints = [], []
    for number, question in enumerate(questions):
        searches.append(_timed(question.question, question.game))
        if number % 10 == 0:
            repaints.append(tap(bare, BARE_BUTTON))
    repaint = median(repaints)
    yield compared("Rules search, median", median(searches), "bare repaint", repaint, 0.2)
    yield compared("Rules search, 95th percentile", p95(searches), "bare repaint", repaint, 0.2)
    yield compared("Rules search, first after a start", loading, "bare repaint", repaint)


def _timed(question: str, game: str | None) -> float:
    began = time.perf_counter()
    answer(question, game)
    return (time.perf_counter() - began) * 1000
