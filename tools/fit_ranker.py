"""Fit the rules search to its phrasings: python -m tools.fit_ranker. See docs/search.md."""

import argparse
import hashlib
import json
from collections import Counter, defaultdict
from importlib import import_module
from importlib.resources import files
from math import log, sqrt
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion.games.books import books
from companion.rulebook.book import Book
from companion.rulebook.concepts import topics, vocabulary
from companion.rulebook.features import features
from companion.rulebook.ranker import Inputs, RankerFile, encode
from tools import phrasings
from tools.fit_lexicon import LEXICON
from tools.phrasings import Example

Floats = NDArray[np.float32]


class Settings(NamedTuple):
    """A change makes the fitted files stale."""

    variants: int = 5  # noisy copies of each phrasing
    penalty: float = 0.007
    steps: int = 80
    ridge: float = 1.0  # the penalty of the least-squares fit
    ridge_gain: float = 10.0  # which puts its scores on the scale of the softmax's
    levels: int = 31  # weights are rounded to this many each way, which compresses well
    kinds: tuple[tuple[str, float], ...] = (
        ("w", 1.0),
        ("n", 0.4),
        ("b", 0.5),
        ("c", 1.2),
        ("p", 0.4),
        ("o", 0.6),
        ("r", 0.9),
        ("t", 0.7),
        ("s", 1.0),
    )


SETTINGS = Settings()


def _scales(examples: list[Example], book: Book) -> dict[str, int]:
    """Weigh each feature by its kind, its rarity and how few labels it is spread over."""
    spread: dict[str, Counter[str]] = defaultdict(Counter)
    for words, label in examples:
        for name in features(words, vocabulary(book.package)).named:
            spread[name][label] += 1
    kinds = dict(SETTINGS.kinds)
    most_entropy = log(len({label for _, label in examples}))
    scales = {}
    for name, labels in sorted(spread.items()):
        seen = labels.total()
        if seen == 1 and name[0] not in "wc":
            continue
        entropy = -sum(n / seen * log(n / seen) for n in labels.values())
        focus = 2 * (1 - entropy / most_entropy) * seen / (seen + 1.5)
        scales[name] = round(100 * kinds[name[0]] * sqrt(focus * log(len(examples) / seen) / 5))
    return scales


def fingerprint(book: Book) -> str:
    """A digest of the fit's inputs as the ranker sees them, so it follows code and data alike."""
    material = phrasings.material(book)
    sample = phrasings.variants(material, material.examples[::10])
    scales = _scales(sample, book)
    stored = RankerFile(counts=material.counts, scales=scales)
    digest = hashlib.sha256(LEXICON.read_bytes())
    digest.update(json.dumps([SETTINGS, material.examples, material.counts, scales]).encode())
    digest.update(json.dumps([material.chatter, material.denials, material.colour]).encode())
    digest.update(json.dumps(material.vocabulary.concepts.words + topics().words).encode())
    for words, _ in sample[::10]:
        dense = encode(words, material.vocabulary, stored).dense
        digest.update(str([round(x, 3) for x in dense]).encode())
    return digest.hexdigest()


def _regress(inputs: list[Inputs], names: list[str], targets: Floats) -> tuple[Floats, Floats]:
    """The sparse and the dense weights: the mean of two fits, which make different mistakes."""
    column = {name: at for at, name in enumerate(names)}
    rows = [at for at, each in enumerate(inputs) for _ in each.sparse]
    columns = [column[name] for each in inputs for name in each.sparse]
    values = np.array([x for each in inputs for x in each.sparse.values()], np.float32)
    # Only fitting needs SciPy, so the tests can check the fingerprint without it.
    shape = (len(inputs), len(names))
    sparse = import_module("scipy.sparse").csr_array((values, (rows, columns)), shape)
    dense = np.array([each.dense for each in inputs], np.float32)
    both = _softmax(sparse, dense, targets) + _least_squares(sparse, dense, targets)
    return both[: len(names)] / 2, both[len(names) :].T / 2


def _least_squares(sparse: Any, dense: Floats, targets: Floats) -> Floats:
    """Ridge regression by conjugate gradients."""

    def back(errors: Floats) -> Floats:
        return np.concatenate([sparse.T @ errors, dense.T @ errors])

    residual = back(targets)
    weights, direction = np.zeros_like(residual), residual
    for _ in range(SETTINGS.steps // 3):
        scores = sparse @ direction[: sparse.shape[1]] + dense @ direction[sparse.shape[1] :]
        change = back(scores) + SETTINGS.ridge * direction
        before = (residual**2).sum(axis=0)
        stride = before / (direction * change).sum(axis=0)
        weights += stride * direction
        residual = residual - stride * change
        direction = residual + (residual**2).sum(axis=0) / before * direction
    return weights * np.float32(SETTINGS.ridge_gain)


def _softmax(sparse: Any, dense: Floats, targets: Floats) -> Floats:
    """Softmax regression by preconditioned Nesterov descent."""
    share, penalty = 1 / (1 + SETTINGS.variants), SETTINGS.penalty
    rate = 1 / (0.04 * share * (sparse.T @ sparse.sum(axis=1))[:, None] + penalty)
    curvature = 0.25 * share * dense.T @ dense + penalty * np.eye(dense.shape[1], dtype=np.float32)
    dense_rate = np.linalg.inv(curvature)
    weights, velocity = np.zeros((2, sparse.shape[1], targets.shape[1]), np.float32)
    dense_weights, dense_velocity = np.zeros((2, dense.shape[1], targets.shape[1]), np.float32)
    for _ in range(SETTINGS.steps):
        ahead, dense_ahead = weights + 0.9 * velocity, dense_weights + 0.9 * dense_velocity
        scores = sparse @ ahead + dense @ dense_ahead
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = share * (odds / odds.sum(axis=1, keepdims=True) - targets)
        velocity = 0.9 * velocity - rate * (sparse.T @ errors + penalty * ahead)
        dense_slope = dense.T @ errors + penalty * dense_ahead
        dense_velocity = 0.9 * dense_velocity - dense_rate @ dense_slope
        weights += velocity
        dense_weights += dense_velocity
    return np.concatenate([weights, dense_weights])


def _as_bytes(values: Floats, levels: int) -> tuple[bytes, float]:
    step = float(np.abs(values).max()) / levels
    return np.round(values / step).astype(np.int8).tobytes(), step


def fit(book: Book) -> RankerFile:
    """Fit one game's ranker."""
    material = phrasings.material(book)
    examples = material.examples
    noisy = phrasings.variants(material, examples * SETTINGS.variants)
    # The asides bring words of their own, which must be learned to count for nothing.
    scales = _scales(examples, book)
    extra = _scales(noisy[: len(examples)], book)
    scales |= {k: x for k, x in extra.items() if k not in scales and k[0] in "wnc"}
    examples = examples + noisy
    labels = sorted({label for _, label in examples})
    stored = RankerFile(counts=material.counts, scales=scales)
    inputs = [encode(words, material.vocabulary, stored) for words, _ in examples]
    targets = np.eye(len(labels), dtype=np.float32)[[labels.index(x) for _, x in examples]]
    weights, dense = _regress(inputs, list(scales), targets)
    packed, step = _as_bytes(weights, SETTINGS.levels)
    dense_packed, dense_step = _as_bytes(dense, 127)
    return RankerFile(
        fingerprint(book), labels, material.counts, scales, packed, step, dense_packed, dense_step
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=list(books()), help="only this one")
    for game, book in books(parser.parse_args().game).items():
        folder = Path(str(files(book.package))) / "search"
        if folder.is_dir():
            size = (folder / "ranker.msgpack").write_bytes(msgspec.msgpack.encode(fit(book)))
            print(f"{game}: {size // 1000} kB")


if __name__ == "__main__":
    main()
