"""Cut a question into sentences and parts, and see what each denies and how much it matters."""

from typing import NamedTuple

from companion.rulebook.spelling import word_set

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
_OPENERS = _SUBJECTS | word_set(
    "it you the my that this"
)  # after an auxiliary, they start a question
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
