"""A question as plain words and digits, for the games' `worked.py`. See docs/search.md."""

import re
from collections.abc import Collection, Iterable, Mapping

from rapidfuzz.distance import OSA

LONGEST = 600
"""Characters. A longer question is left to the resolver."""

_NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty"""
_DIGITS = {word: str(n) for n, word in enumerate(_NUMBERS.split())} | {"thirty": "30"}
_SHORTEST_TYPO = 5

# Words that change no answer, in either game.
_HARMLESS = """, a about actually again ah all already alright also altogether am an and answer
anyway apparently are argue arguing argument as ask asking at basically be because been being brain
but calculate calculation can check cheers confirm confused correct correctly could currently dear
debate definitely did dispute do does er erm exactly figure finally fine folks for from go going got
guys had has have hello help here hey hi hmm honestly hooray how i in is it just know let like lol
look math maths me mean mine much my myself now obviously of official officially oh ok okay on only
out over overall please pls plz precisely proper question quick quickly really remind reminder right
rules see settle should so sorry still sum sure tell thank thanks that the then there this though
thx to tonight too total ugh uh um up urgent us very was we well were what whats when where which
while will with wondering work would wow yay yeah yes you"""
HARMLESS = frozenset(_HARMLESS.split())

# Even in the chatter before a question, these may change what is being asked.
_WARY = re.compile(
    r"\d|\b(?:not|no|never|without|house|variant|homebrew|custom|own|agreed?|instead|twice|double"
    r"\w*|triple\w*|half|halv\w+|round\w*|ignor\w+|extra|bonus\w*|handicap\w*|special|item\w*"
    r"|abilit"
    r"\w+|us(?:e|ed|es|ing)|cards?|worth|counts?|rule|way|version|play|unless|except|last|next)\b"
    r"|\b(?:boost|turbo|power|slow|stick|glu|goo|trap|bubble|chew|damag|penal|crash|smash|caught"
    r"|smok)"
    r"|\b(?:have|has|got) (?:the|an?|my|his|her) (?!\w* ?(?:question|argument|dispute))"
)

_IS = re.compile(
    r"\b(it|front|nose|rear|back|gum|trap|bonnet|tail|roll|move|car|anchor|hand|total)'s"
    r"(?! (front|nose|rear|back|bonnet|tail|turn|move)\b)"
)

Rewrites = tuple[tuple[re.Pattern[str], str], ...]


def phrase(pattern: str, parts: Mapping[str, str] | None = None) -> re.Pattern[str]:
    """Whole words only. `<name>` stands for one of the `parts`, which may use earlier ones."""
    for name, part in reversed(list((parts or {}).items())):
        pattern = f"(?:{part})".join(re.split(f"(?<!P)<{name}>", pattern))
    return re.compile(rf"(?<!\S)(?:{pattern})(?!\S)")


def rewrites(table: Iterable[tuple[str, str]], parts: Mapping[str, str] | None = None) -> Rewrites:
    return tuple((phrase(pattern, parts), words) for pattern, words in table)


def rewritten(text: str, table: Rewrites) -> str:
    for pattern, words in table:
        text, changes = pattern.subn(words, text)
        text = " ".join(text.split()) if changes else text
    return text


_PLAIN = rewrites(
    (
        (r"im", "i am"),
        (r"ive", "i have"),
        (r"id", "i would"),
        (r"ill", "i will"),
        (r"(do|does|did|is|are|was|were|have|has|had|would|could)nt", r"\1 not"),
        (r"cant|cannot|wont", "can not"),
        (r"(that|there|what|he|she)s", r"\1 is"),
        (r"(quick|easy|simple|silly|this|another) 1 ,", ","),
        (r"(quick|easy|simple|silly) 1|1 more question", ","),
        (r"no 1", "nobody"),
        (r"(we|you)ve", r"\1 have"),
        (r"(?<=does )will|will(?= (?:is|was|has|had|starts|rolled|rolls|played)\b)", "william"),
        (r"our(?= (?:dice|roll|car|front|nose|cards|hand|score))", "my"),
        (r"(\d+) is what i (\w+)", r"i \2 \1"),
        (r"i (?:need|want|would like) to know|any idea|(?:let us|lets) say|suppose", ","),
        (r"(we|i) (can|do) not (agree|decide|work it out)|we disagree", ","),
        (r"20 ([1-9])(?! spaces)", r"2\1"),
        (r",( ,)+", ","),
    )
)


def plain(question: str, spelled: Collection[str]) -> str:
    """Lower case, numbers as digits, and each break as a comma. Mends slips in `spelled` words."""
    text = question.casefold().replace("’", "'")
    text = _IS.sub(r"\1 is", text)
    # A fraction, a range or a negative number must not pass for whole numbers.
    text = re.sub(r"(?<=\d)[./](?=\d)|(?<![\w])[-−–](?=\d)", " ~ ", text.replace("'", ""))
    text = re.sub(r"(?<!\d-)\b(\d+)[-–](\d+)\b(?!-\d)", r"\1 ~ \2", text)
    text = re.sub(r"[.,;:!?()\[\]\n—–]| - ", " , ", text)
    for sign, word in {"+": "plus", "&": "and", "=": "equals", "×": "x", ">": "then"}.items():
        text = text.replace(sign, f" {word} ")
    text = re.sub(r"(?<=\d)(?=x\b)|(?<=\bx)(?=\d)|[-\"“”*/]", " ", text)
    words = (_DIGITS.get(word) or _mended(word, spelled) for word in text.split())
    return rewritten(" ".join(words), _PLAIN)


def _mended(word: str, spelled: Collection[str]) -> str:
    if len(word) < _SHORTEST_TYPO or word in spelled:
        return word
    # Another ending is another word, not a slip: "rolls" is someone else's roll.
    near = (each for each in spelled if each[0] == word[0] and word not in (f"{each}s", f"{each}d"))
    return next((each for each in near if OSA.distance(word, each, score_cutoff=1) < 2), word)


def without_chatter(text: str, topic: re.Pattern[str]) -> str:
    """Drops an opening that says nothing about the game, up to a break or to the speaker."""
    first = min((m.start() for m in (topic.search(text), _WARY.search(text)) if m), default=0)
    starts = [m.start() for m in re.finditer(r"(?<!\S)(?:,|i|my)(?!\S)", text[: first + 2])]
    return text[starts[-1] :] if starts else text
