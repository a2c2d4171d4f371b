"""The questions that the search is fitted on, and noisy copies of them. See docs/search.md."""

import random
from collections import Counter, defaultdict
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

from companion.rulebook.book import Book
from companion.rulebook.concepts import Vocabulary, topics, vocabulary
from companion.rulebook.ranker import UNCOVERED, Ranker, RankerFile
from companion.rulebook.spelling import split, stem

Words = list[str]
Example = tuple[Words, str]

# The chance that a copy ...
_DROP = 0.12  # loses a word
_JOIN = 0.15  # gains a second phrasing of its clause
_DENY = 0.2  # denies something that it does not mention
_STORY = 0.25  # is buried in a story
_CHAT = 0.3  # gains a remark, at each end
_DICTATE = 0.15  # loses its punctuation

_STOPS = (".", "?")
_NOT_DENIED = frozenset({"not", "me", "other", "everyone", "it", "car", "play"})


class Material(NamedTuple):
    vocabulary: Vocabulary
    counts: dict[str, int]
    examples: list[Example]
    chatter: list[Words]  # says nothing about the game
    denials: list[Words]  # "I wasn't pushed"
    colour: list[Words]  # mentions the game, and is not the point


def _labelled(source: Traversable) -> list[tuple[str, str]]:
    found = []
    label = ""
    for line in map(str.strip, source.read_text(encoding="utf-8").splitlines()):
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            found.append((line, label))
    return found


def texts(book: Book) -> list[tuple[str, str]]:
    """Every text written for a game, with its label: the phrasings and the clauses' own words."""
    found = _labelled(files(book.package) / "search" / "phrasings.txt")
    found += _labelled(files("companion.rulebook") / "english" / "phrasings-off-topic.txt")
    for each in book.clauses.values():
        own = [each.title, each.ruling, *(statement.text for statement in each.statements)]
        found += [(text, each.id) for text in own]
    return found


def material(book: Book) -> Material:
    labelled = texts(book)
    asides = _labelled(files("companion.rulebook") / "english" / "phrasings-chatter.txt")
    asides += _labelled(files(book.package) / "search" / "phrasings-asides.txt")
    known = vocabulary(book.package)

    # The spelling vocabulary. A word that is only ever capitalised is a name, and is left out.
    typed = [word for text, _ in labelled + asides for word in split(text)]
    typed += known.concepts.words + topics().words
    common = {word.lower() for word in typed if not word.istitle()}
    counts = Counter(word.lower() for word in typed if word.lower() in common and word.isalnum())

    words = Ranker(known, RankerFile(counts=dict(sorted(counts.items())))).words
    return Material(
        known,
        dict(sorted(counts.items())),
        [(words(text), label) for text, label in labelled],
        *([words(t) for t, label in asides if label == kind] for kind in ("", "denials", "colour")),
    )


def variants(material: Material, examples: list[Example]) -> list[Example]:
    """Noisy copies, so that no one word is relied on, and asides count for nothing."""
    chance = random.Random(0)
    by_label = defaultdict(list)
    for words, label in material.examples:
        by_label[label].append(words)

    def concepts(words: Words) -> set[str]:
        tags = material.vocabulary.concepts.tags([stem(word) for word in words])
        return {name for tag in tags for name in tag.names} - _NOT_DENIED

    # Never deny what a clause is usually about: "no gum" cannot lead to a question on gum.
    usual = {}
    for label, phrased in by_label.items():
        seen = Counter(name for words in phrased for name in concepts(words))
        usual[label] = {name for name, n in seen.items() if n > len(phrased) / 4}
    denials = [(words, concepts(words)) for words in material.denials]
    told = [words for words in material.chatter if words[-1] in _STOPS]

    def story(most: int) -> Words:
        pools = chance.choices([told, material.colour], [3, 1], k=chance.randint(most - 2, most))
        return [word for pool in pools for word in chance.choice(pool)]

    found = []
    for words, label in examples:
        if label != UNCOVERED and chance.random() < _JOIN:
            words = _ended(words, ".") + chance.choice(by_label[label])
        about = concepts(words) | usual[label]
        if len(words) > 4:
            words = [word for word in words if word in _STOPS or chance.random() > _DROP]
        if chance.random() < _DENY:
            for denial, denied in chance.sample(denials, chance.randint(1, 2)):
                if about.isdisjoint(denied):
                    words = [*denial, chance.choice(".,"), *words]
        if chance.random() < _STORY:
            words = story(3) + _ended(words, "?") + story(2)
        else:
            if chance.random() < _CHAT:
                words = chance.choice(material.chatter) + words
            if chance.random() < _CHAT:
                words = words + chance.choice(material.chatter)
            if chance.random() < _DICTATE:
                words = [word for word in words if word.isalnum()]
        found.append((words, label))
    return found


def _ended(words: Words, stop: str) -> Words:
    return words if words and words[-1] in _STOPS else [*words, stop]
