"""A question about one other player, retold as that player would ask it. See docs/search.md."""

import re
from collections.abc import Collection, Iterable

from companion.rulebook.lexicon import lexicon
from companion.rulebook.spelling import stem
from companion.rulebook.worked_words import phrase, rewrites, rewritten

_PARTS = {
    "kin": r"son|daughter|wife|husband|partner|brother|sister|friend|kid|child|mum|mom|mother|dad"
    r"|father|gran|granny|grandma|grandad|grandpa|uncle|aunt|niece|nephew|cousin|opponent",
    "owned": r"(?:own )?(?:front|nose|bonnet|rear|back|tail|car|roll|move|dice|turn|anchor|lock"
    r"|hand|cards|score|total|medals|points|\d)",
    "plays": r"roll(?:ed|s)|threw|throws|played|laid|holds|held|(?:has|had)(?= (?:got )?\d)"
    r"|(?:is|starts)(?= (?:stuck |sitting )?(?:on|in) (?:the |a )?gum)",
    "does": r"<plays>|has|had|is|was|got|starts|begins|uses|used|plays|drives|goes|moves|passed"
    r"|gets",
}
_KIN = phrase(r"(?:my|our) (<kin>)(s?)", _PARTS)
_NAMELESS = phrase(
    r"(?:^|(?<=, )|(?<=if ))(?:a (?:player|driver|car)|someone)(?! is)(?= <plays>| starts)", _PARTS
)
_NO_NAME = phrase(r"he|she|hi[ms]?|her|(?:every|any)\w*")
_FAMILY = phrase("<kin>", _PARTS)
_SPEAKER = phrase(r"i|my|mine|we|our|you|your|(?<!tell )(?<!for )(?<!help )(?:me|us)")
_SUBJECT = phrase(
    r"(?P<asked>(?:does|did|will) )?(?P<who>[^\W\d]+?)"
    r"(?(asked)(?= (?:go|get|move|score))|(?: (?P<plays><plays>)| <does>"
    r"|s (?!\d)(?:(?P<own>rolled|thrown|front|nose|hand|cards)|<owned>|on|got)))",
    _PARTS,
)
_PRONOUNS = (frozenset({"he", "his", "him"}), frozenset({"she", "her"}))
_ANYONE = frozenset({"someone", "somebody", "player", "driver", "opponent", "rival", "they"})
_THEY = rewrites((("they", "he"), ("their", "his")))
_HERS = phrase("her(?= <owned>)", _PARTS)
_AS_SPEAKER = (
    (_HERS, "my"),
    *rewrites((("his", "my"), ("he|she", "i"), ("(?<=of )(?:him|her)", "me"))),
)
_VERBS = rewrites(
    (
        (r"(roll|throw|use|hit|run|ram|bump|slam|keep|stay|play|drop|hold|meet|get)s", r"\1"),
        (r"(go|crash|reach)es", r"\1"),
        (r"rear ?ends(?! (?:on|in|are)\b)", "rearend"),
        (r"side ?swipes", "sideswipe"),
        (r"(i|and|but|then|,) is", r"\1 am"),
        (r"is i", "am i"),
        (r"does i", "do i"),
        (r"(i|and|,) has", r"\1 have"),
    )
)


def vocabulary(patterns: Iterable[re.Pattern[str]], words: Iterable[str]) -> frozenset[str]:
    """Every word that a game's tables spell out, and its stem."""
    listed = {word for each in patterns for word in re.findall("[a-z]{2,}", each.pattern)}
    return frozenset(form for word in listed.union(words) for form in (word, stem(word)))


def as_their_own(text: str, known: Collection[str]) -> str:
    """Unchanged unless it is surely about one person. `known` words are nobody's name."""
    told = _NAMELESS.sub("friend", _KIN.sub(r"\1\2", text), count=1)
    if told.split().count("friend") > text.split().count("friend"):
        told = rewritten(told, _THEY)
    spoken = set(told.split())
    genders = [each for each in _PRONOUNS if each & spoken]
    people = [m for m in _SUBJECT.finditer(told) if _is_person(m, known)]
    names = {m["who"] for m in people}
    if _SPEAKER.search(told) or len(genders) > 1 or len(names) > 1 or not (names or genders):
        return text
    # "He" before the name is somebody else, and so is the first in "Ben and Ada rolled".
    before = told[: people[0].start()].split() if people else []
    if any(each.intersection(before) for each in genders) or _shared(before, known):
        return text
    for name in names:
        told = phrase(f"{name}s(?= <owned>)", _PARTS).sub("my", told)
        told = phrase(f"{name}s(?= on| got| rolled| thrown)").sub("i am", told)
        told = phrase(name).sub("i", told)
    if _alone(told, known):
        told = rewritten(told, _AS_SPEAKER)
    elif spoken & {"he", "she", "his"} or _HERS.search(told):
        return text
    return rewritten(told, _VERBS)


def _is_person(subject: re.Match[str], known: Collection[str]) -> bool:
    who = subject["who"]
    if who in known or f"{who}s" in known or _NO_NAME.match(who):
        return False
    named = lexicon().base(who) is None or _FAMILY.match(who)
    return bool(named or subject["plays"] or subject["own"] or subject["asked"])


def _shared(before: list[str], known: Collection[str]) -> bool:
    return len(before) > 1 and before[-1] in ("and", "or") and before[-2] not in known


def _alone(told: str, known: Collection[str]) -> bool:
    """Nobody else is mentioned, whom "he" or "she" could mean."""
    words = set(filter(str.isalpha, rewritten(told, _VERBS).split())).difference(*_PRONOUNS)
    return not words & _ANYONE and all(x in known or stem(x) in known for x in words)
