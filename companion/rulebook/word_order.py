"""Puts glossed words in English order, where order tells who did what to whom."""

from companion.rulebook.spelling import word_set

_ACTIONS = word_set(
    "hit rammed rear-ended pushed attacked bite damaged side-swiped crashed overtake shot"
)
_OBJECTS = word_set("me him us them")
_ACTORS = word_set("i we he she it someone gator car safari dad mum brother sister player")
_OPENERS = word_set("the a my his her other another by into on from behind against to")
_TO_BE = word_set("am is are")
_JOINS = word_set(". ? , and or but if when because then that")


def as_in_english(words: list[str]) -> list[str]:
    ordered: list[str] = []
    start = 0
    for end in (at for at, word in enumerate([*words, "."]) if word in _JOINS):
        ordered += _clause(words[start:end]) + words[end : end + 1]
        start = end + 1
    return ordered


def _clause(words: list[str]) -> list[str]:
    """Both "the gator me hit" and "me hit the gator" are "the gator hit me"."""
    verb = next((at for at, word in enumerate(words) if word in _ACTIONS), None)
    if verb is None:
        return words
    before, after = words[:verb], words[verb + 1 :]
    objects = [word for word in before if word in _OBJECTS]
    before = [word for word in before if word not in _OBJECTS]
    actors = [at for at, word in enumerate(before) if _acts(word)]
    if actors and "from" in before[: actors[-1]][-3:] and "behind" not in before:
        before = ["by" if word == "from" else word for word in before]
    elif after[:1] == ["from"] and any(map(_acts, after[1:3])):
        after[0] = "by"
    if (objects or len(actors) > 1) and "by" not in before + after:
        before = [word for word in before if word not in _TO_BE]  # It makes a past, not a passive.
        actors = [at for at, word in enumerate(before) if _acts(word)]
    if len(actors) > 1:
        cut = actors[1]
        while cut > actors[0] + 1 and before[cut - 1] in _OPENERS:
            cut -= 1
        before, after = before[:cut], before[cut:] + after
    elif objects and not actors and "by" not in after:
        cut = next((at + 1 for at, word in enumerate(after) if _acts(word)), 0)
        before, after = before + after[:cut], after[cut:]
    return [*before, words[verb], *objects, *after]


def _acts(word: str) -> bool:
    return word in _ACTORS or word.istitle()
