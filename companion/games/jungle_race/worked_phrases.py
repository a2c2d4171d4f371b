"""The ways in which people describe a finish and a hand. The rest is left to the calculator."""

from companion.rulebook.worked_words import HARMLESS, phrase, rewrites

_SPELLED = """rabbit gorilla giraffe turtle elephant medals second finished rabbits gorillas
giraffes turtles elephants podium fourth finishes"""
SPELLED = _SPELLED.split()
_PARTS = {
    "pilot": "rabbit|gorilla|giraffe|turtle|elephant",
    "place": "1st|2nd|3rd|4th|5th",
    "came": r"came|comes?|coming|finish(?:ed|es|ing)?|ended(?: up)?|ends|placed|took|takes|got"
    r"|crossed the line|was|is|were|are|managed|made it(?: to)?|came home|claimed|grabbed|ran",
}
TOPIC = phrase(
    r"<pilot>s?|<place>|order|podium|hand|medals|points|score|passed|have|hold|all|first|second"
    r"|standings|results?|positions|places|ranking|what"
    r"|third|fourth|fifth|won|winner|finish\w*|how many",
    _PARTS,
)
_VAGUE = {"about", "again", "all", "but", "from", "out", "over", "there", "to", "up"}
_IDLE = """actual add added animal any away both came collect come count counted counts due early
earn earned end ended entire final finished finishing flipped get give gives grand haul if
immediately its jungle left leg line luckily lucky make many medal medals net number ones owed paid
pass passed payout pays pilot place plus points race receive respectively revealing round sadly say
score scored single stage standing stands straight take tally these those together turned
unfortunately value worth awarded bag claim comfortably easily eventually gain grab happily nicely
reward simply somehow surprisingly thankfully"""
IDLE = HARMLESS - _VAGUE | set(_IDLE.split())
"""What may be left between the phrases."""

ANIMALS = rewrites(
    (
        (r"bunny|hare", "rabbit"),
        (r"bunnies|hares", "rabbits"),
        (r"(?:monkey|ape)(s?)", r"gorilla\1"),
        (r"tortoise(s?)", r"turtle\1"),
    )
)
# One word for each thing. Words in capitals are what worked.py reads.
SAME = rewrites(
    (
        (r"(?:first|second|third|last|final|1st|2nd|3rd|this|that) (stage|round|leg|race)", r"\1"),
        (
            r"(?:stage|round|leg) [1-9](?! <pilot>s)|[2-7] players?(?: game)?|(?:is|was) (?:over"
            r"|done)",
            "stage",
        ),
        (r"(?:add|tot|total|count) (?:it|that|them) (?:all )?up|work (?:it|that) out", "how many"),
        (r"(?:work out|add up)(?= my)", ""),
        (
            r"what (?:does|do) (?:that|it|they) (?:(?:come|add up|amount) to|make|give me|pay)"
            r"|how did i do",
            "how many",
        ),
        (r"(?<=my )(?:haul|tally|payout|winnings)|(?<=what is the )(?:payout|tally)", "score"),
        (r"what (?:am i owed|do i (?:receive|collect|win))", "how many"),
        (r"(?:from|by) the bank|(?:and )?played (?:them all|all of them)", ""),
        (r"(?:at|by) the end(?: of the \w+)? it (?:was|is)(?= <pilot>)", "order"),
        (r"(?:at|by) the end of the (?:stage|round|race)", "stage"),
        (
            r"(?:after|for) (?:the|this) (?:stage|round|race)|among my cards"
            r"|(?<=came )out(?= on top)",
            "",
        ),
        (r"(?<!i )has(?= won| finished| come)", ""),
        (r"along with|as well as|together with", "and"),
        (r"line ?up|placings|leaderboard", "order"),
        (r"(?<=i )(?:managed to get|picked up|was holding|am left holding)", "have"),
        (r"(?<=i )pick up|walk away with|take home", "get"),
        (r"(?:out )?in front(?= ,| and)", "1st"),
        (r"(?<=be )given", "paid"),
        (r"stage over|(?<=won )the (?:race|stage|round)", "stage"),
        (r"led at the (?:end|finish)|(?:was|is) (?:the )?(?:fastest|quickest)", "won"),
        (r"failed to (?:reach|make)(?= the podium)|out of(?= the (?:top 3|podium))", "missed"),
        (r"(?:laid|put|lay) down|laid|put(?= \d)|(?<=i )used", "played"),
        (r"(?<=i )(?:own|collected|drew|was dealt|(?:ended up|finished|am left) with)", "have"),
        (r"in front of me (?:are|is|i have)|i am sitting on", "i have"),
        (r"(?:backed|bet on|went (?:all in on|for)) the (<pilot>) with (\d) cards", r"have \2 \1s"),
        (r"every 1 of my (?:7 )?cards (?:is|was) an? (<pilot>)", r"i have 7 \1s"),
        (r"(?:nothing but|only) (<pilot>s) , all 7", r"7 \1"),
        (r"(?:of my )?cards match(?:ing)?(?= the)", "cards for"),
        (r"what (?:are|is) ((?:\d|my) [^,]*) worth", r", \1 , how many"),
        (
            r"(?:^|(?<=, ))(first|second|third|1st|2nd|3rd)(?: place)? (?:was|is|came)(?: the)?",
            r"\1",
        ),
        (
            r"(?:across|over|past) the (?:finish(?:ing)? )?line|there (?:are"
            r"|were)(?= \d.* in my hand)",
            "",
        ),
        (
            r"(?:took|takes|got|gets|claimed) (?:the )?(?:win|victory|top spot)"
            r"|led(?= , (?:followed|then))|beat every(?:one|body)",
            "won",
        ),
        (
            r"(?<=ended )up(?= holding| having)|equals(?= <place>)|(?<=for )(?:them|these"
            r"|those)(?= ,|$)",
            "",
        ),
        (r"(?:only )?scoring(?= cards| 1s)", ""),
        (r"(<pilot>) (?:was|is|came) next", r"then \1"),
        (r"(?:the )?(?:rest|others|other \d)(?: cards)? (?:scored?|are worth|get) nothing", ""),
        (r"medals? (?:count|total|tally|haul)", "score"),
        (r"what do i (?:end up with|take|make)", "how many"),
        (r"(\d) cards on the podium , (?:both|all)(?= <pilot>s)", r"\1"),
        (r"my 7 cards (?:are|were)(?= \d)", "i have"),
        (r"but(?= i (?:have|had|hold|played))", ","),
        (r"(?:second|2nd|next) (?:to |from )?last|fourth", "4th"),
        (
            r"first|gold|(?:won|wins)(?! the game)(?: it)?|winner|winning|(?:in )?the lead|on top"
            r"|(?<=came )top|(?<=finished )top|champion|victorious",
            "1st",
        ),
        (r"second|silver|runners? up", "2nd"),
        (r"third|bronze", "3rd"),
        (r"(?:dead )?last|fifth|at the (?:very )?back|bottom", "5th"),
        (r"(?:from )?1st to (?:5th|3rd)|front to back|leader 1st|from the front", "order"),
        (r"(?:did|do|does|was|were|is|are) not (?:place|(?:\w+ )?(?:on )?the podium)", "OFF"),
        (r"(?:off|missed|outside|not on) the (?:podium|top 3)|nowhere|unplaced", "OFF"),
        (r"(?:the )?(?:rest|others?|other \d|everything else)(?: cards)?(?: \w+){0,2} OFF", ""),
        (r"(?:the )?(?:rest|others) of my (?:hand|cards) (?:is |are )?OFF", ""),
        (r"\d (?:other )?(?:cards|others)(?: that| which)?(?: are| were)? OFF", ""),
        (r"1 , (<pilot>) (?:, )?2 , (<pilot>) (?:, )?3 , (<pilot>)", r"order \1 \2 \3"),
        (r"(<place>)(?: place)?(?: went| goes)? to the", r"\1"),
        (r"(?:and )?(?:nothing else|no other cards)(?: on the podium| that scores)?", ""),
        (r"(<place>) placed", r"\1"),
        (r"(\d) (?:cards? )?(?:of|for) the (<place>)(?: place)? (<pilot>)", r"\1 \3s CAME \2"),
        (
            r"1st (?:, )?(?:just )?ahead of (?:the )?(<pilot>) (?:and|then) (?:the )?(<pilot>)",
            r"1st then \1 then \2",
        ),
        (r"(?:<came> )+(?:in )?(?:the )?(<place>)(?: place| position)?", r"CAME \1"),
        (r"in (<place>)(?: place| position)?", r"CAME \1"),
        (r"(<place>) (?:place|position)(?: (?:went|goes) to)?", r"\1"),
        (r"without playing(?: anything| a card| any cards)?|on my (?:very )?1st (?:turn|go)", ""),
        (r"face ?down|(?:un|not )played|hidden|(?:left|still) in (?:my )?hand", "DOWN"),
        (r"face ?up|on the table", "UP"),
        (
            r"(?:, )?(?:and )?(?:(?:\d|all|both|some) of (?:them|which|those)"
            r"|all) (?:\w+ )?(?:DOWN|UP)",
            "",
        ),
        (r"(\d <pilot>s?(?: cards)?) (?:, )?\d (?:UP|played) (?:, )?(?:and )?\d DOWN", r"\1"),
        (
            r"(?:played )?(\d <pilot>s?)(?: cards)?(?: UP)? (?:, )?(?:and |plus )?(?:(?:have|had"
            r"|kept) )?(\d) more DOWN",
            r"\1 UP \2 DOWN",
        ),
        (r"do (?:they|those|the DOWN (?:ones|cards)) (?:still )?(?:count|score)", ""),
        (r"(?:including|counting) (?:the |my )?DOWN (?:ones|cards)|UP and DOWN(?: together)?", ""),
        (
            r"how (?:many|much)(?: medals| points)?(?: (?:do|did|will) i win)?"
            r"|what(?: \w+){0,4} (?:score|get|worth|earn|total)",
            "ASK",
        ),
        (r"(?:score|medals|points|total)(?= ,|$| for| please)", "ASK"),
        (r"in (?:that|this|the same) order", "THUS"),
        (
            r"(?:finishing |final |finish )?(?:order|standings|results?|ranking|positions|places)",
            "ORDER",
        ),
        (
            r"top 3|podium|finish|track|(?:finished|ended|ends|went)(?= (?:, |with )?<pilot>)",
            "ORDER",
        ),
        (r"(?:a )?(?:pair|couple) of", "2"),
        (r"the other(?: 1| card)? (?:is|was)", ""),
        (r"no|none of the", "0"),
        (r"(?:a single|a lone|an?|another|1 more)(?= (?:DOWN |UP )?<pilot>)", "1"),
        (r"(\d) more(?= <pilot>)", r"\1"),
        (
            r"(?:all )?(\d) (?:of )?(?:my |the )?(?:cards )?(?:are|were|is"
            r"|was) (?:1 )?(?=\w)(<pilot>s?)",
            r"\1 \2",
        ),
        (
            r"all (?:of )?my cards (?:are|were)|(?:my )?(?:whole|entire) hand (?:is|was)"
            r"|(?:a )?(?:full hand|hand full) of",
            "7",
        ),
        (r"all(?= \d| ,|$)|(?:my )?7 cards(?= (?:are |were )?(?:, )?(?:\d )?<pilot>)", "cards"),
        (
            r"(?:the )?(?:rest|others)(?: of my (?:cards|hand))?(?: (?:are|were|is"
            r"|all))*(?= <pilot>s)",
            "REST",
        ),
        (r"(\d) (?:x |cards? (?:of|for|with) (?:the )?|of (?:the )?)(<pilot>s?)", r"\1 \2"),
        (r"(<pilot>s?)(?: cards?)? (?:x|times) (\d)", r"\2 \1"),
        (r"(<pilot>) cards", r"\1s"),
        (r"(<pilot>) card", r"\1"),
        (r"(?:cards? )?(?:of|for) each(?: of (?:them|those))?", "EACH"),
        (
            r"of (?:them|those|it|(?:its|his|her|their|those) cards)|cards? (?:of|for) (?:it|him"
            r"|her)",
            "THEM",
        ),
        (
            r"(?<=\d )(?:cards? )?(?:of|for|on) (?:the )?(?:(?:animal|pilot|1) (?:that |who "
            r"|which )?)?(?:CAME )?(?=<place>)(\w+)",
            r"FOR \1",
        ),
        (r"(?<=\d )(<place>) cards?", r"FOR \1"),
        (r"played", "PLAYED"),
        (r"have|had|has|got|hold|held|holding|having|revealed|reveal|hand|cards|with|kept", "HAVE"),
        (r"followed by|then|next", "THEN"),
        (r"which|who|that|they|it|he|she", "WHICH"),
    ),
    _PARTS,
)

NOT_THIS_HAND = phrase(
    r"(?:he|she|they) (?:has|have|had|holds?|played|got)|(?:was|were|been) played"
    r"|(?:played|have|had) (?:an? |the )?<pilot> (?:, )?(?:and )?then (?:an? |the )?<pilot>"
    r"|(?:and|plus) (?:the |my )?(?:face down |played )?cards"
    r"(?! (?:are|were|is|, (?:\d|<pilot>)|\d))"
    r"|on the podium (?:are|were|is)|podium (?:has|had)"
    r"|then (?:i )?played|(?:you|we) (?:have|had|hold|played|got).* i|i .*(?:you|we) (?:have|had"
    r"|hold|played|got)"
    r"|(?:last|first) (?:stage|round) .*(?:now|this)|this .*last (?:stage|round)"
    r"|(?:stage|round) (\d) .*(?:stage|round) (?!\1)\d|how many (?:cards|places|<pilot>s)",
    _PARTS,
)
"""Another player's cards, another stage's, some left untold, or another question."""

SIGNS = {
    "HAVE": "H", "PLAYED": "H", "ORDER": "R", "THEN": "T", "CAME": "c", "OFF": "X", "DOWN": "D",
    "UP": "U", "ASK": "Q", "THUS": "Z", "REST": "r", "EACH": "E", "THEM": "M", "FOR": "F",
    "WHICH": "w", ",": ",", "and": ",",
}  # fmt: skip
"""A letter for each word. Besides these, P is a pilot, S is several, N a number and O a place."""

PHRASES = (
    ("", r"[,HQwTRc]"),
    ("cards", r"(?:[DU][,H]*)?(?:N[DU]?|r)[PS](?:,?H?[DU])?"),
    ("cards", r"(?:[DU],?)?H[,H]*(?:[DU],?)?(?:,*(?:N?P|NS))+[DU]?"),
    ("cards", r"D[,H]*P(?:,*P)+"),
    ("more", r"N[PS]U,*H?ND"),
    ("placed cards", r"[Nr][PS][DU]?,?w?c?[OX]"),
    ("cards by place", r"NFO(?:P(?!c?[OX]))?"),
    ("each", r"NE"),
    ("them", r"NM[DU]?"),
    ("places", r"[PS],?w?c?O|c?O,?P|P(?:,*P)+,?c?O(?:,*c?O)+"),
    ("off", r"[PS](?:,*[PS])*w?X"),
    ("order", r"R[,R]*H?P(?:[,T]*P){2,}Z?|P(?:,*TP){2,}|P(?:[,T]*P)+[,R]*Z"),
    ("run", r"Pc?O(?:,*TP(?!c?O))+(?:,P(?!c?O))?"),
    ("thus", r"Z"),
)
"""What a run of letters may mean. A question is read in every way that uses all of it."""
