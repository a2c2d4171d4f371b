"""Describe a question by its stems, its concepts, what it denies, and who does what to whom.

A feature's first letter names its kind: w a word, n a denied word, b two words in a row, c a
concept, p a pair of concepts, o two near each other in order, r roles, s what is said of something
that is named twice, t a topic of house rules. A denied concept starts with "!".
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from companion.rulebook.concepts import Roles, Vocabulary, topics
from companion.rulebook.spelling import stem, word_set

FILLER = word_set("a an the is are do does please that so like")
_NEAR = 3
_PAIRED = 16  # the weightiest concepts; a long story's pairs would otherwise drown the rest
_DENIED = 0.2  # how much a denied word still counts as itself
_PASSIVES = word_set("was were is am be been being get gets got")

_HESITATIONS = word_set("um umm uh uhm er erm err hmm ah eh oh")
_WH = word_set("who what when where which why how whose")
_AUXILIARIES = word_set("can could do does did is are am was should must may will would")
_SUBJECTS = word_set("i im we he she they")
_JOINS = word_set("but and so because though although however while whereas instead then")
_NEGATIONS = word_set(
    "not no never without neither nor nobody nothing none noone dont doesnt didnt isnt arent "
    "wasnt werent hasnt havent hadnt aint"
)
# After one of these, what follows is the point again: "not pushed just driving".
_AFFIRMATIONS = _SUBJECTS | _WH | word_set("just only that sure know understand remember")
_OPENERS = _SUBJECTS | word_set("it you the my that this")  # they follow a question's auxiliary
# "I'm not asking about ..." puts the rest of its part aside.
_ASIDES = frozenset(
    tuple(phrase.split("-"))
    for phrase in word_set(
        "not-asking dont-mean never-mind not-about dont-care not-interested not-talking "
        "not-worried forget-about not-bothered leaving-aside isnt-about i-know we-know "
        "i-understand we-understand"
    )
) | {("forget",), ("ignore",), ("ignoring",)}
_KIN = word_set(
    "son daughter kid child brother sister wife husband partner friend mum mom dad gran"
)
# By how many sentences it comes before the nearest question, or after it.
_BEFORE = (1.0, 0.9, 0.55, 0.4)
_AFTER = (1.0, 0.5, 0.35)


class Part(NamedTuple):
    """A run of words between pauses."""

    words: list[str]
    denied: list[bool]  # for each word: a negation covers it


class Sentence(NamedTuple):
    parts: list[Part]
    asks: bool


class Features(NamedTuple):
    """Each with the weight of the most important sentence that has it."""

    named: dict[str, float]
    words: dict[str, float]


class _Mention(NamedTuple):
    concepts: list[str]
    word: str
    denied: bool
    passive: bool
    part: int


def features(words: list[str], vocabulary: Vocabulary) -> Features:
    """The features of a question's corrected words."""
    found = Features({}, {})
    concepts: dict[str, float] = {}
    story: list[_Mention] = []
    told = sentences(words)
    for sentence, weight in zip(told, weights(told), strict=True):
        opening = len(story)
        for number, part in enumerate(sentence.parts):
            _add_words(found, part, weight)
            mentions = list(_mentions(part, number, vocabulary, story))
            story += mentions
            names = [[f"!{c}" if m.denied else c for c in m.concepts] for m in mentions]
            _add(concepts, (name for each in names for name in each), weight)
            denied = (f"c {c}" for each in mentions if each.denied for c in each.concepts)
            _add(found.named, denied, weight * _DENIED)
            for at, firsts in enumerate(names):
                if mentions[at].passive and not vocabulary.roles.actions.isdisjoint(firsts):
                    firsts = [f"{name}-by" for name in firsts]
                later = [name for each in names[at + 1 : at + _NEAR] for name in each]
                _add(found.named, (f"o {a} {b}" for a in firsts for b in later), weight)
        _add(found.named, _roles(story[opening:], vocabulary.roles), weight)
    _add(found.named, _named_twice(story, vocabulary.roles.named), 1.0)

    totals = [word for word in words if word.isdigit() and len(word) > 1]
    if len(set(totals)) < len(totals):
        found.named["s number"] = 1.0

    found.named.update((f"c {name}", weight) for name, weight in concepts.items())
    weightiest = sorted(concepts, key=concepts.__getitem__, reverse=True)[:_PAIRED]
    for a, b in combinations(sorted(weightiest), 2):
        found.named[f"p {a} {b}"] = concepts[a] * concepts[b]
    return found


def _add(found: dict[str, float], names: Iterable[str], weight: float) -> None:
    for name in names:
        if weight > found.get(name, 0.0):
            found[name] = weight


def _add_words(found: Features, part: Part, weight: float) -> None:
    content = [each for each in zip(*part, strict=True) if each[0] not in FILLER]
    for denied, share in ((False, 1.0), (True, _DENIED)):
        words = [word for word, mark in content if mark == denied]
        _add(found.words, words, weight * share)
        _add(found.named, (f"w {stem(word)}" for word in words), weight * share)
    _add(found.named, (f"n {stem(word)}" for word, denied in content if denied), weight)
    every = [stem(word) for word in part.words]
    about = (
        name for tag in topics().tags(every) if not part.denied[tag.start] for name in tag.names
    )
    _add(found.named, (f"t {name}" for name in about), weight)
    stems = ["!" * denied + stem(word) for word, denied in content]
    _add(found.named, (f"b {a} {b}" for a, b in pairwise(stems)), weight)


def _mentions(
    part: Part, number: int, vocabulary: Vocabulary, earlier: list[_Mention]
) -> Iterator[_Mention]:
    words, it = part.words, vocabulary.roles.it
    known = any(it in each.concepts and not each.denied for each in earlier)
    for start, end, concepts in vocabulary.concepts.tags([stem(word) for word in words]):
        known = known or it in concepts
        if concepts == ["it"]:
            if not known:
                continue
            concepts = [it]
        passive = "by" in words[end : end + 4] or (
            not _PASSIVES.isdisjoint(words[max(start - 2, 0) : start])
            and not words[start].endswith(("ing", "s"))
            and not {"a", "the", "it"}.intersection(words[max(start - 1, 0) : start])
        )
        yield _Mention(concepts, stem(words[start]), part.denied[start], passive, number)


def _roles(mentions: list[_Mention], roles: Roles) -> Iterator[str]:
    """For each action in a sentence, who does it and to whom."""

    def actor(near: Iterable[_Mention]) -> str:
        return next((roles.actors[c] for m in near for c in m.concepts if c in roles.actors), "-")

    for at, each in enumerate(mentions):
        actions = [concept for concept in each.concepts if concept in roles.actions]
        if actions and not each.denied:
            doer = actor(reversed(mentions[:at]))
            target = actor(m for m in mentions[at + 1 : at + 6] if m.part == each.part)
            if each.passive:
                doer, target = target, doer
            yield f"r {doer} > {target}"
            for action in actions:
                yield from (f"r {doer} {action} {target}", f"r {doer} {action} *")
                yield f"r * {action} {target}"


def _named_twice(story: list[_Mention], named: str) -> Iterator[str]:
    """In "Rabbit leads, Turtle is second and I play Turtle", it is "second" that matters."""
    places = [at for at, each in enumerate(story) if named in each.concepts]
    names = [story[at].word for at in places]
    for order, at in enumerate(places):
        if names[order] in names[order + 1 :]:
            yield "s first" if order == 0 else "s later"
            for each in story[at + 1 : at + 2]:
                yield from (f"s {min(order, 1)} {concept}" for concept in each.concepts)


def sentences(words: list[str]) -> list[Sentence]:
    found = []
    run: list[str] = []
    for word in [*words, "."]:
        if word in (".", "?"):
            if parts := _parts(_as_asker(run)):
                opening = parts[0].words[0]
                found.append(Sentence(parts, word == "?" or opening in _WH | _AUXILIARIES))
            run = []
        elif word not in _HESITATIONS and [word] != run[-1:]:
            run.append(word)
    return _without_asides(found)


def weights(told: list[Sentence]) -> list[float]:
    """A story's point is its question, and what leads up to it."""
    asking = [at for at, sentence in enumerate(told) if sentence.asks]

    def weight(at: int, question: int) -> float:
        steps = _BEFORE if at <= question else _AFTER
        return steps[min(abs(question - at), len(steps) - 1)]

    return [max((weight(at, each) for each in asking), default=1.0) for at in range(len(told))]


def _as_asker(words: list[str]) -> list[str]:
    """What "my son" or "Ben" may do is what "I" may do, unless the asker comes into it too."""
    kin = words[1:2] == ["my"] and not _KIN.isdisjoint(words[2:3])
    rest = words[3 if kin else 2 :]
    other = (kin or words[1:2] == ["someone"]) and words[0] in ("can", "may", "could", "must")
    plain = len(rest) > 1 and {"i", "me", "my"}.isdisjoint(rest)
    return [words[0], "i", *rest] if other and plain else words


def _parts(words: list[str]) -> list[Part]:
    runs: list[list[str]] = [[]]
    for word in words:
        excepting = word == "but" and runs[-1][-1:] in (["everyone"], ["everybody"], ["all"])
        if word == "," or (word in _JOINS and not excepting):
            runs.append([])
        if word != ",":
            runs[-1].append(word)
    return [Part(run, _denied(run)) for run in runs if run]


def _denied(words: list[str]) -> list[bool]:
    found = []
    denying = False
    for at, word in enumerate(words):
        before = words[at - 1] if at else ""
        inverted = word in _AUXILIARIES and not _OPENERS.isdisjoint(words[at + 1 : at + 2])
        if (word in _AFFIRMATIONS or inverted) and before not in _NEGATIONS:
            denying = False
        found.append(denying)
        # "Doesn't gum halve it?" and "why isn't it" ask; they deny nothing.
        asks = word.endswith("nt") and before in ("", "why")
        denying = denying or (word in _NEGATIONS and not asks and before != "or")
    return found


def _without_asides(told: list[Sentence]) -> list[Sentence]:
    """Unless there is nothing else."""
    kept = [
        Sentence([part for each in parts if (part := _without_aside(each)).words], asks)
        for parts, asks in told
    ]
    kept = [sentence for sentence in kept if sentence.parts]
    return kept if sum(len(part.words) for each in kept for part in each.parts) > 2 else told


def _without_aside(part: Part) -> Part:
    words = part.words
    for at in range(min(len(words), 4)):
        if tuple(words[at : at + 2]) in _ASIDES or (not at and (words[0],) in _ASIDES):
            if at and words[at] in _SUBJECTS and words[at - 1] not in _JOINS:
                continue  # "How do I know ..."
            # Dictation has no commas, so the point may follow in the same part.
            resumes = (i for i in range(at + 4, len(words)) if words[i] in ("just", "only", "im"))
            rest = next(resumes, len(words))
            return Part(words[rest:], part.denied[rest:])
    return part
