"""Remake the search's lexicon: python -m tools.fit_lexicon FOLDER. See docs/search.md."""

import argparse
import re
from importlib import import_module
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from companion.rulebook.lexicon import BITS, LexiconFile

LEXICON = Path(__file__).resolve().parents[1] / "companion/rulebook/english/lexicon.msgpack"

Floats = NDArray[np.float32]

_NAMES = "emma oliver sophie jack mia ben omar lucy sam noah zoe leo hannah tom maya"
_NAME_LIKE = 0.33
# Tokens come commonest first. Past these rows, a word of this length is doubtful.
_LAST_SURE_ROW = {2: 3000, 3: 9000, 4: 18000}


def embed(model: Path, rows: list[int], tokens: list[str]) -> Floats:
    """What the model makes of each token as a whole sentence, centred and of length 1."""
    runtime = import_module("onnxruntime")  # Only this tool needs it, so it is not a requirement.
    options = runtime.SessionOptions()
    options.intra_op_num_threads = 1
    session = runtime.InferenceSession(model / "onnx" / "model_quantized.onnx", options)
    sentences = np.array([[tokens.index("[CLS]"), row, tokens.index("[SEP]")] for row in rows])
    parts = []
    for ids in np.array_split(sentences, len(rows) // 128):
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        parts.append(session.run(None, inputs)[0].mean(axis=1))
    vectors: Floats = np.concatenate(parts)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


def codes(vectors: Floats) -> bytes:
    """Sign bits, after the rotation that loses least by them (iterative quantisation)."""
    # The first two axes say how common a word is and its part of speech, not what it means.
    reduced = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][2 : 2 + BITS].T
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(BITS, BITS)))[0]
    for _ in range(15):
        left, _, right = np.linalg.svd(reduced.T @ np.sign(reduced @ rotation))
        rotation = left @ right
    return np.packbits(reduced @ rotation > 0).tobytes()


def make(model: Path) -> LexiconFile:
    tokens = (model / "vocab.txt").read_text(encoding="utf-8").split("\n")
    rows = [row for row, token in enumerate(tokens) if re.fullmatch("[a-z]{2,}", token)]
    words = [tokens[row] for row in rows]
    vectors = embed(model, rows, tokens)
    typical = vectors[[words.index(name) for name in _NAMES.split()]].mean(axis=0)
    is_name = vectors @ typical > _NAME_LIKE * np.linalg.norm(typical)
    kept = [at for at in range(len(words)) if not is_name[at]]
    doubtful = [at for at in kept if rows[at] > _LAST_SURE_ROW.get(len(words[at]), len(tokens))]
    return LexiconFile(
        " ".join(words[at] for at in kept),
        " ".join(words[at] for at in doubtful),
        " ".join(word for word, named in zip(words, is_name, strict=True) if named),
        codes(vectors[kept]),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a copy of Xenova/all-MiniLM-L6-v2")
    LEXICON.write_bytes(msgspec.msgpack.encode(make(parser.parse_args().folder)))
