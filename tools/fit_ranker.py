"""Fit the rules search to its phrasings: python -m tools.fit_ranker. See docs/search.md."""

import argparse
import hashlib
import json
import random
import re
from collections import Counter, defaultdict
from math import log, sqrt
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion.rulebook.clauses import GAMES, clauses
from companion.rulebook.features import concept_words, features
from companion.rulebook.lexicon import DIMENSIONS, LexiconFile, lexicon
from companion.rulebook.ranker import UNCOVERED, RankerFile, encode
from companion.rulebook.spelling import Speller, split

RULEBOOK = Path(__file__).resolve().parents[1] / "companion" / "rulebook"

Floats = NDArray[np.float32]
Example = tuple[list[str], str]


class Settings(NamedTuple):
    """Everything tunable. A change makes the fitted files stale."""

    variants: int = 6  # noisy copies of each phrasing
    drop: float = 0.15  # the chance that a copy loses a word
    chatter: float = 0.4  # that it gains small talk, at each end
    join: float = 0.15  # that it gains a second phrasing of its clause
    penalty: float = 0.007
    steps: int = 120
    kinds: tuple[tuple[str, float], ...] = (
        ("w", 1.0),
        ("b", 0.5),
        ("c", 1.2),
        ("p", 0.4),
        ("o", 0.4),
        ("r", 0.6),
    )


SETTINGS = Settings()


def _lines(name: str) -> list[str]:
    text = (RULEBOOK / "phrasings" / f"{name}.txt").read_text(encoding="utf-8")
    return [line for line in map(str.strip, text.splitlines()) if line and line[0] != "#"]


def phrasings(game: str) -> list[tuple[str, str]]:
    """Every text written for a game, with its label: the phrasings and the clauses' own words."""
    found = []
    label = UNCOVERED
    for line in _lines(game) + _lines("off-topic"):
        if line.startswith("["):
            label = line.strip("[]")
        else:
            found.append((line, label))
    for each in clauses(game):
        texts = [each.title, each.ruling, *(statement.text for statement in each.statements)]
        found += [(text, each.id) for text in texts]
    return found


def _word_counts(game: str) -> dict[str, int]:
    """The spelling vocabulary. A word that is only ever capitalised is a name, and is left out."""
    texts = [text for text, _ in phrasings(game)] + _lines("chatter")
    typed = [word for text in texts for word in split(text)]
    typed += [word for each in concept_words(game).values() for phrase in each for word in phrase]
    common = {word.lower() for word in typed if not word.istitle()}
    return dict(sorted(Counter(word.lower() for word in typed if word.lower() in common).items()))


def _examples(game: str) -> tuple[list[Example], list[list[str]]]:
    speller = Speller(_word_counts(game), lexicon())
    examples = [(speller.words(text), label) for text, label in phrasings(game)]
    return examples, [speller.words(text) for text in _lines("chatter")]


def _scales(examples: list[Example], game: str) -> dict[str, float]:
    """Weigh each feature by its kind, its rarity and how few labels it is spread over."""
    spread: dict[str, Counter[str]] = defaultdict(Counter)
    for words, label in examples:
        for name in features(words, game):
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
        scales[name] = round(kinds[name[0]] * sqrt(focus * log(len(examples) / seen) / 5), 3)
    return scales


def fingerprint(game: str) -> str:
    """A digest of the fit's inputs as the ranker sees them, so it follows code and data alike."""
    examples, chatter = _examples(game)
    scales = _scales(examples, game)
    digest = hashlib.sha256((RULEBOOK / "fitted" / "lexicon.msgpack").read_bytes())
    digest.update(json.dumps([SETTINGS, examples, chatter, _word_counts(game), scales]).encode())
    for words, _ in examples[::100]:
        digest.update(str([round(x, 3) for x in encode(words, game, scales)[1]]).encode())
    return digest.hexdigest()


def _variants(examples: list[Example], chatter: list[list[str]]) -> list[Example]:
    """Noisy copies, so that no one word is relied on and a story's padding counts for nothing."""
    chance = random.Random(0)
    by_label = defaultdict(list)
    for words, label in examples:
        by_label[label].append(words)
    found = []
    for original, label in examples * SETTINGS.variants:
        words = original
        if label != UNCOVERED and chance.random() < SETTINGS.join:
            words = words + chance.choice(by_label[label])
        if len(words) > 3:
            words = [word for word in words if chance.random() > SETTINGS.drop]
        if chance.random() < SETTINGS.chatter:
            words = chance.choice(chatter) + words
        if chance.random() < SETTINGS.chatter:
            words = words + chance.choice(chatter)
        found.append((words, label))
    return found


def _regress(
    sparse: list[dict[int, float]], width: int, dense: Floats, targets: Floats
) -> tuple[Floats, Floats]:
    """Softmax regression by preconditioned Nesterov descent: the sparse and the dense weights."""
    rows = np.array([at for at, row in enumerate(sparse) for _ in row])
    columns = np.array([column for row in sparse for column in row])
    values = np.array([value for row in sparse for value in row.values()])
    share, penalty = 1 / (1 + SETTINGS.variants), SETTINGS.penalty

    def times(weights: Floats) -> Floats:
        return np.array([np.bincount(rows, values * w[columns], len(sparse)) for w in weights])

    def back(errors: Floats) -> Floats:
        return np.array([np.bincount(columns, values * e[rows], width) for e in errors])

    curvature = back(times(np.ones((1, width), np.float32)))
    rate = 1 / (0.04 * share * curvature + penalty)
    dense_rate = np.linalg.inv(0.25 * share * dense.T @ dense + penalty * np.eye(dense.shape[1]))
    weights, velocity = np.zeros((2, len(targets), width), np.float32)
    dense_weights, dense_velocity = np.zeros((2, len(targets), dense.shape[1]), np.float32)
    for _ in range(SETTINGS.steps):
        ahead, dense_ahead = weights + 0.9 * velocity, dense_weights + 0.9 * dense_velocity
        scores = times(ahead) + dense_ahead @ dense.T
        odds = np.exp(scores - scores.max(axis=0))
        errors = share * (odds / odds.sum(axis=0) - targets)
        velocity = 0.9 * velocity - rate * (back(errors) + penalty * ahead)
        dense_velocity = (
            0.9 * dense_velocity - (errors @ dense + penalty * dense_ahead) @ dense_rate
        )
        weights += velocity
        dense_weights += dense_velocity
    return weights.T, dense_weights


def _as_bytes(values: Floats) -> tuple[bytes, float]:
    step = float(np.abs(values).max()) / 127
    return np.round(values / step).astype(np.int8).tobytes(), step


def fit(game: str) -> RankerFile:
    """Fit one game's ranker."""
    examples, chatter = _examples(game)
    scales = _scales(examples, game)
    examples += _variants(examples, chatter)
    labels = [*(each.id for each in clauses(game)), UNCOVERED]
    column = {name: at for at, name in enumerate(scales)}
    inputs = [encode(words, game, scales) for words, _ in examples]
    weights, dense_weights = _regress(
        [{column[name]: value for name, value in sparse.items()} for sparse, _ in inputs],
        len(scales),
        np.array([dense for _, dense in inputs], np.float32),
        np.eye(len(labels), dtype=np.float32)[:, [labels.index(label) for _, label in examples]],
    )
    packed, step = _as_bytes(weights)
    rounded = [[round(float(value), 3) for value in row] for row in dense_weights]
    return RankerFile(fingerprint(game), labels, _word_counts(game), scales, packed, step, rounded)


def make_lexicon(model: Path) -> LexiconFile:
    """Shrink the word embeddings in a folder that holds all-MiniLM-L6-v2."""
    raw = (model / "model.safetensors").read_bytes()
    body = 8 + int.from_bytes(raw[:8], "little")
    entry = json.loads(raw[8:body])["embeddings.word_embeddings.weight"]
    start, end = entry["data_offsets"]
    table = np.frombuffer(raw[body + start : body + end], "<f4").reshape(entry["shape"])

    tokens = (model / "vocab.txt").read_text(encoding="utf-8").split("\n")
    rows = [row for row, token in enumerate(tokens) if re.fullmatch("[a-z]{2,}", token)]
    words = [tokens[row] for row in rows]
    vectors = table[rows] - table[rows].mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)

    seeds = "emma oliver sophie jack mia ben omar lucy sam noah zoe leo hannah tom maya"
    typical = vectors[[words.index(name) for name in seeds.split()]].mean(axis=0)
    is_name = vectors @ typical > 0.225 * np.linalg.norm(typical)
    # Tokens come commonest first. A rare short one is likelier to be a typo than a word.
    kept = [
        at
        for at, word in enumerate(words)
        if not is_name[at] and rows[at] < {2: 3000, 3: 9000, 4: 18000}.get(len(word), len(tokens))
    ]
    axes = np.linalg.svd(vectors, full_matrices=False)[2][:DIMENSIONS]
    names = [word for word, named in zip(words, is_name, strict=True) if named]
    return LexiconFile([words[at] for at in kept], names, *_as_bytes(vectors[kept] @ axes.T))


def _save(name: str, stored: msgspec.Struct) -> None:
    path = RULEBOOK / "fitted" / f"{name}.msgpack"
    path.write_bytes(msgspec.msgpack.encode(stored))
    print(f"{path.name}: {path.stat().st_size // 1000} kB")


def main() -> None:
    """Refit both games."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--lexicon", type=Path, metavar="FOLDER", help="first remake the lexicon from this model"
    )
    if model := parser.parse_args().lexicon:
        _save("lexicon", make_lexicon(model))
    for game in GAMES:
        _save(game, fit(game))


if __name__ == "__main__":
    main()
