"""The ways in which people describe a move. What is not here is left to the resolver."""

from companion.rulebook.worked_words import HARMLESS, phrase, rewrites

_SPELLED = """rolled anchor spaces reverse reversing beetle gator bonus space front starting ahead
movement reversed altogether"""
SPELLED = _SPELLED.split()
TOPIC = phrase(
    r"(?:roll|gum|anchor|gator|front|rear|revers|hit|push|mov)\w*|dice|die|back|cars?|start|far"
    r"|end\w*|stop\w*|land\w*|finish\w*|spaces|head|side\w*|barrier|oil|mines?|nitro|rockets?"
    r"|clear|nothing|stuck|drive|distance"
)
_VAGUE = {"over", "up", "out", "mine", "about", "should", "can", "could", "while"}
_IDLE = """actual advance afterwards allowed along annoyingly anywhere bang big both by carry come
comes continue count counting cover covered covering dead decent dice directly drive end ending ends
entire facing final finish forward full get gets gives gone good grand great happens heading its
joyride keep lane leave leaves legally length long lousy luckily lucky make makes manage managed
means meant measly move moving net nice normal normally number onward ordinary parked path plus
pointing progress properly real rest result road roll run sadly sat say showing shows simple simply
sitting slap spaces squarely standing start straight stuck supposed take things today track travel
turn unfortunately unlucky way whole whopping works"""
IDLE = HARMLESS - _VAGUE | set(_IDLE.split())
"""What may be left when every phrase has been read."""

_NTH = tuple(enumerate(("first|1st", "second|2nd", "third|3rd", "fourth|4th", "fifth|5th"), 1))
# One word for each thing, so that the phrases below stay short.
SAME = rewrites(
    (
        (r"((bubble|chewing|sticky) ?)?gum ?(trap|token|space|tile|hex)?(?! ?traps)|trap", "gum"),
        (r"(upright |standing )?(beetle ?)?(gator|alligator|croc|crocodile)|beetle", "gator"),
        (
            r"(?:thr[eo]wn?|chuck(?:ed)?|toss(?:ed)?|put|let) (?:out |down )?(?:the|my"
            r"|an) anchor(?: out| down)?|anchor is (?:down|out|in play|in effect)"
            r"|(?<=^)after the anchor",
            "anchored",
        ),
        (r"(?<=my )(?:jeep|4x4|truck|vehicle)", "car"),
        (r"(?<=the )(?:safari(?: 4x4)?|jeep|truck)(?= after|$| ,| and)", "car"),
        (r"(?:ended|finished) (?:my |the )?(?:last|previous) (?:turn|move|round)", "start"),
        (r"(?<=gum )(?:from|since) (?:my |the )?(?:last|previous) (?:turn|move|round)", ""),
        (r"(?:drove|went|got|am) past (?:the )?gum (?:last turn|earlier)", "am clear of gum"),
        (
            r"(?<=anchor )to slow (?:me )?down|(?<=how many spaces )(?:back|backwards?)"
            r"|(?<=gum )(?:anywhere )?near(?:by| me)",
            "",
        ),
        (r"(?<=along )in front of me|(?<=front )will(?= land| reach| hit| stop| end)", ""),
        (r"(?:if|as|while) i (?:keep|carry on|continue)(?: on)? pushing", ", keep pushing"),
        (
            r"(?<=how far )(?:does|will|would) (?:an?|my) (?:roll of )?(\d+) (?:go|get me|take me)",
            r", roll \1 ,",
        ),
        (r"(?<=dice )i (?=got)got", "got"),
        (r"(?<=i )gets?(?= an? \d)", "got"),
        (r"(?:^|(?<=, ))gum at (?:the )?start(?= ,)", "start on gum"),
        (
            r"(?:touching|(?:resting|lying) (?:on|across))(?= (?:a |the )?gum)(?<!not touching)",
            "on",
        ),
        (
            r"(?:there is )?(?:a |the |some )?gum(?: trap)? (?:is )?(?:under|beneath) (?:me"
            r"|my car)",
            "on gum",
        ),
        (r"has (?:already |just )?(?:left|cleared|passed)(?= (?:a |the )?gum)", "is clear of"),
        (r"(?:nowhere near|well clear of|well past)(?= (?:a |the |any )?gum)", "clear of"),
        (r"on top of (?:that|it all)|as well|(?<=\d )showing(?= on)|(?<=gum )first(?= ,|$)", ""),
        (r"anchor (?:is |was )?(?:played|dropped|deployed|activated)", "anchored"),
        (r"(?:drive|carry|go|keep going)(?: straight)?(?: on)? through(?= ,|$)", ""),
        (
            r"(?:glued|stuck) to|(?:(?<=\d )from|atop|(?:(?<=starts )|(?<=is )"
            r"|(?<=sits ))over)(?= (?:a |the )?gum)",
            "on",
        ),
        (r"(?:which|who|whom|that) i (?:then )?push(?:ed)?", "push it"),
        (r"it is (an? \d+)(?: for me)?(?= and|,| ,)", r"i got \1"),
        (
            r"(?:covered|rolled along|sped|zoom(?:ed)?|race[d]?)(?= \d+ (?:space|hex|square))",
            "drive",
        ),
        (
            r"(?:barge|barrel|plow|plough|slam|smack|smash|crash|bang|ram|career)(?:ed|d|med"
            r"|ing)?(?= (?:straight |right )?into)",
            "run",
        ),
        (r"collid(?:es|ed|ing)", "collide"),
        (r"(?:pushed|shoved)(?= (?:him|her|it|them) (?:all|the|for|along|to))", "push"),
        (r"(?:start(?:s|ing)?|set(?:s|ting)? off) from(?= (?:a |the )?gum)", "start on"),
        (r"(?:shunt|shunts|bump|bumps|tap|taps)(?= (?:\w+ ){1,3}from behind)", "hit"),
        (r"catch(?:es)? up (?:with|to) (\w+) (after \d+ \w+) and (.*? (?:him|her|it))", r"\2 \3"),
        (r"(?:scored?|get|got) (?:an? )?(\d+) (?:on|from|with) (?:the|my) dice", r"roll \1"),
        (r"(?<=\d )from (?:the|my) dice|(?:way|far|well) off(?= , \d)", ""),
        (
            r"(?:using |use |with )?sloth and steady (?:, )?(?:and )?(?:i )?(?:pick|cho+se)\w*",
            "roll",
        ),
        (
            r"what (?:does|is) (?:an?|my) (?:roll of )?(\d+) (?:become|turn into)",
            r"roll \1 , how far",
        ),
        (
            r"(?<=how many spaces )is (?:an?|my) (\d+) worth(?: from(?= (?:a |the )?gum))?",
            r"roll \1 on",
        ),
        (r"(?:my |the )?locked dice", "dice"),
        (r"(?<=, )clear for(?= \d)", "drive"),
        (r"(?:^|(?<=, ))(?:not pushed|nobody pushed me|i was not pushed)(?= ,)", ""),
        (r"sticky (?:stuff|patch|bit)|goo", "gum"),
        (r"(?:have )?(?:got|have) (?:the|my) anchor (?:active|on|out|down)(?= ,| and)", "anchored"),
        (r"(?<=anchor )first|(?<=gum ),(?= under)|(?:so )?am i slowed(?: down)?(?= , how)", ""),
        (r"am (\d+) spaces (?:short of|before) (?:the |a )?gum", r", gum \1 ahead"),
        (r"(?<=move )(?:would|should|will) be", "is"),
        (r"what is it now|what does (?:it|that) (?:become|leave me|come to)", "how far"),
        (r"^an? (\d+)(?= with| on| from)", r"roll \1"),
        (r"in front|(up|down|along) the (road|track)|further up", "ahead"),
        (r"hex(es|agons?)?|squares?|space|steps?|tiles?|spots?", "spaces"),
        (r"a (single )?spaces|1 single spaces", "1 spaces"),
        (r"rolled|rolling|threw|thrown|throw", "roll"),
        (r"movement( points?)?|moves", "move"),
        (r"(nose|bonnet|hood|front)( (end|wheels?|bumper|half|tyres|tires|axle|part))?", "front"),
        (r"rear ?end(ed|ing)?(?! (is|on|in|of|was|sits|sitting|start\w*|stuck|still))", "rearend"),
        (r"(my|only) rearend", r"\1 rear"),
        (r"(back|rear|tail) (end|wheels?|bumper|half|tyres|tires|axle|part)|boot|trunk", "rear"),
        (r"tail|(?<=my )back|(?<=the )back|back(?= (is |only )?(on|in) (the )?gum)", "rear"),
        (r"(front|rear) of (my|the) (car|safari)|(?:my|the) cars (front|rear)", r"my \1\4"),
        (r"the my", "my"),
        (r"my (own )?(car|safari( 4x4)?)", "i"),
        (r"(in )?revers(e|ing|ed)|backwards?|back(ing)? up|backing", "reverse"),
        (r"forwards", "forward"),
        (r"start(s|ed|ing)?|begin(s|ning)?|began", "start"),
        (r"driv(es|ing)|drove|driven|travel(s|l?ed|l?ing)|went|gone|moved|advance", "drive"),
        (r"push(es|ing)|shov(e|es|ing)", "push"),
        (r"shoved|knocked|bumped(?= (me|right|off|out|onto))|shunted|rammed(?= off)", "pushed"),
        (r"side ?swip(e|ed|ing)|t bone[d]?", "sideswipe"),
        (r"head ?on", "headon"),
        (r"pile ?up", "pileup"),
        (r"wall", "barrier"),
        (r"on to", "onto"),
        (r"(does|will|would|can) the car", r"\1 it"),
        (r"(?:the|my) car(?= (?:start|is|sits) )", "i"),
        (r"speed of|(?:distance|score) of", "move of"),
        (r"(gum .*(?:front|rear)(?: is| still)* (?:on|in)) it", r"\1 gum"),
        (
            r"(gum .*(?:ahead|spaces)(?: \S+){0,6} (?:go|drive|run) (?:straight )?)(?:onto"
            r"|into) it",
            r"\1",
        ),
        (r"(?:on|at) spaces (\d)(?! spaces)", r"spaces no \1"),
        (r"ago", "earlier"),
        (r"(?:so )?(?:i )?(?:just |never |do not |can not )?reach it", ""),
        (r"(?:and )?(?:drive|go|carry on|keep going) straight (?:off|over|through) it", ""),
        (r"(\d+ spaces) (?:along|on)(?= ,| i)", r"after \1"),
        (
            r"am (?:right|directly) behind \w+ (?:,|and|so)(?: i)? (rearend (?:him|her|it"
            r"|them))(?: .*?(?:no 1|at once|immediately|straight away))?",
            r"\1 immediately",
        ),
        (
            r"((?:on|in) (?:the |a )?gum) (?:, )?(front|rear)(?: first| only)?(?= ,)",
            r"\1 with my \2",
        ),
        (
            r"(?<!a )while|whilst|after(?= (i )?roll)|after seeing|on top of(?= (my|the|a) roll)"
            r"|(?<=how far )(rear|back)",
            "",
        ),
        (
            r"(?:(?:a|the|another) )?(car|gator) (?:is )?(?:right|directly"
            r"|immediately) ahead(?: of "
            r"me)?(?: ,| so| and| i)* (rearend|drive into|run into|hit) (?:it|him|her|them)"
            r"(?: straight away| immediately| at once)?",
            r"\2 the \1 immediately",
        ),
        *((rf"(?:on |in )?(?:the|my) (?:{nth}) spaces", f"spaces no {n}") for n, nth in _NTH),
        (r"(1|2|3)s", r"\1 s"),
        (r"ones", "1 s"),
        (r"twos", "2 s"),
        (r"threes", "3 s"),
        (r"(a )?(pair of|double)(?= [123])", "2"),
        (r"triple(?= [123])", "3"),
    )
)

DOUBTS = phrase(
    # Another question: what is left, or two things at once.
    r"how (?:far|many)[^,]* (?:there|takes?(?! me)|still|rest)|how (?:far|many) .* how (?:far|many)"
    # Another player's car, or this one being hit.
    r"|i .*you (?:are|have|use|roll|start|drive)|you (?:are|have|use|roll|start|drive) .* i"
    r"|how (?:far|many)[^,]* (?:push|roll)(?! move)(?: it| him| her| them)?(?= ,|$)"
    r"|we (?:are )?both(?! smash)|(?:am|was|get|got) hit"
    r"|(?:i(?: choose| agree| get| am| was)?|and get) (?:to be )?pushed back"
    # Something that may not have happened.
    r"|(?:have|got) (?:my|an|the) anchor(?! (?:on|active|used))|(?:do|shall) i (?:use|play)"
    r"|(?:does|will|can) \w+ (?:get|be) pushed"
)
"""Made of harmless words, yet not a plain account of one move."""

_PARTS = {
    "n": r"\d{1,2}",
    "a": r"(?:(?:a|an|the|my|some|that|this) )?",
    "is": r"(?:(?:is|am|are|was|were|still|already|right|now|currently|just|sits|sitting|sat|stuck"
    r"|parked|standing|resting|directly|both|only|start|off|out|that|which|squarely|firmly|trapped"
    r"|caught|actually|now) ){0,4}",
    "end": r"(?:only |just )?(?:my |the )?(?P<end>front|rear)",
    "gum": r"(?:(?:a|the|some|that|my own|my|another|a second|\w+s) )?gum",
    "car": r"him|her|them|it|some(?:one|body)(?: elses?)?(?: car)?|my (?!front|rear)\w+(?: car)?"
    r"|(?:a|an|the|another) (?:\w+ )?(?:car|player|opponent|driver|rival)(?: ahead(?: of me)?)?"
    r"|(?!(?:me|i|my|a|an|the|after|and|then|at|on|in|by|with|from|gum|gator|anchor|barrier|how"
    r"|immediately|straight|right|oil|nobody|partway|later|somewhere|twice"
    r"|again)\b)[a-z]+(?: car)?",
    "hit": r"hit|hitting|meet|ram|rammed|(?:drive|go|run|ran|running|crash|crashed|bump|bumped|slam"
    r"|plough|plow|smack|smash|ram|bang) (?:straight |right )?into|collide with",
    "they": r"(?:, )?(?:and |but )?(?:(?:the |its )?(?:other )?(?!i\b)[a-z]+ )?",
    "rest": r"(?:for )?(?:the (?:whole |entire )?(?:rest|remainder)(?: of (?:the|my) (?:way|move))?"
    r"|all the way|the (?:whole|entire) (?:way|time|move)|(?:for )?what(?:ever)? (?:is left"
    r"|remains)|from (?:then|there) on|(?:to|until|till) the end(?: of (?:the|my) move)?)",
    "thing": r"(?:(?:a|an|the|my|any|other|further|more) )*(?:gum|traps|anchor|collisions?|crash"
    r"(?:es)?|cars?"
    r"|bonus(?:es)?|items?|obstacles?|effects?|barriers?|traffic|steering|gator|anyone|anybody"
    r"|anything|rearend)(?: else)?",
    "die": r"(?:an? )?(?:[1-5] [123] s|<n>)(?! (?:spaces|more|further|ahead|away|dice|clear|free"
    r"|extra))",
    "dice": r"(?P<dice><die>(?: (?:, )?(?:and |plus )?<die>){0,5})",
    "ago": r"(?:on |in |at the end of )?(?:my |the |his |her )?(?:last|previous) (?:turn|round"
    r"|move)"
    r"|earlier(?: on| this round| in the round)?|before my (?:turn|move|go)|(?:on|during) (?:his"
    r"|her|their|\w+s) (?:turn|go|move)",
    "whole": r"(?:in )?total|in all|altogether|overall|from (?:the|my) start|into (?:the|my) move"
    r"|of (?:the|my) move|in(?= ,| i| and|$)",
}

# Each is read in turn, and its words are then spent. The names are those in worked.py.
PHRASES = tuple(
    (name, phrase(pattern, _PARTS))
    for name, pattern in (
        ("ask", r"(?:do|should|would|can) i (?:move|go|drive|get) <n> (?:spaces )?or <n>"),
        ("ask", r"is (?:it|that) <n> (?:spaces )?or <n>"),
        (
            "ask",
            r"how (?:far|many(?: total)? spaces|many(?= do| can| in| total| ,|$))(?: (?:can|should"
            r"|could)(?= i))?|distance",
        ),
        ("ask", r"how (?:long|much) is (?:my|the) move|what is (?:my|the) (?:\w+ )?move(?! of)"),
        ("ask", r"(?:total|final|actual) (?:spaces|move)(?= ,|$)|(?<=, )spaces(?= ,$|$)"),
        ("nth", r"spaces no (?P<far><n>)(?: ahead(?: of (?:me|my front))?| of (?:the|my) move)?"),
        ("ask", r"where do i (?:end up|stop|land)|what do i (?:actually )?(?:move|get)"),
        (
            "",
            r"(?:(?:my|the) )?(?!dice|roll)\w+ (?:says?|thinks?|reckons?) (?:its "
            r"|it is )?(?:only )?<n>",
        ),
        ("", r"(?:gear [1-5]|(?:first|second|third|fourth|fifth|top|1st|2nd|3rd|[45]th) gear)"),
        (
            "halving",
            r"(?:does|will|do) (?:it|that|the gum) (?:still )?(?:slow|halve|affect|count|matter"
            r"|apply|catch)(?: me| it| my move)?(?: down)?",
        ),
        (
            "halving",
            r"(?:after|with) (?:the |all the |both )?halvings?|(?:(?:gets?|is) )?(?:halved"
            r"|slowed)(?: down)?(?= by)",
        ),
        (
            "",
            r"(?:nobody|nothing) (?:else )?(?:to hit|is hit|gets hit|after that|on the way|around"
            r"|slows me(?: down)?)",
        ),
        ("", r"(?:lap|round) <n>|this (?:turn|round|time|move)|end up|work(?:s)? out"),
        (
            "total",
            r"(?P<count>[1-5]) dice (?:, )?(?:and )?(?:got|for|total(?:l?ing)?|showing|of"
            r"|, )+ <dice>",
        ),
        ("count", r"(?P<count>[1-5]) dice"),
        (
            "",
            r"(?:no|without(?: using| hitting)?|nor) <thing>(?: (?:or"
            r"|nor) <thing>)*(?: (?:in the way|used))?",
        ),
        (
            "",
            r"(?:not|never) (?:use|using|used|play|playing|have|got|<hit>|touch|touching"
            r"|rearend) <thing>(?: or (?:(?:use|<hit>) )?<thing>)*",
        ),
        (
            "",
            r"(?:not (?:in )?reverse|(?:hit|hitting) (?:nothing|nobody)|nothing else(?: happens)?)",
        ),
        ("", r"(?:nothing|nobody)(?: else)?(?: is)? (?:in (?:the|my) way|ahead(?: of me)?)"),
        ("", r"(?:clear|open|empty) (?:road|track|run)(?: ahead| after that)?"),
        ("", r"(?:road|track|way) (?:ahead )?is (?:clear|empty)"),
        ("free", r"<end> <is>(?:clear|free|not on|off|past|out(?= ,| of))(?: of)?(?: it| <gum>)?"),
        ("free", r"not <end>(?! (?:is|on|in))"),
        ("free", r"(?<=but )<end> is not(?= ,)"),
        (
            "pushed off",
            r"(?:<ago> (?:, )?)?(?:(?:was|got|been|get) pushed|(?:(?:a|the|another"
            r"|my) )?\w+(?: car)? pushed"
            r" (?:me|i)|pushed) (?:right |completely |clean |clear )?(?:off|out"
            r"|clear)(?: of)? <gum>"
            r"(?: by (?:<car>|the gator)| in a (?:collision|crash))?(?: <ago>)?",
        ),
        (
            "clear",
            r"am (?:now |completely |fully |well )*(?:clear|off|free)(?: of)?(?: it| <gum>)?",
        ),
        ("clear", r"(?:not|no longer) on (?:it|<gum>)(?: any ?more)?"),
        ("behind", r"<gum> <is>behind (?:me|i)"),
        ("reverse", r"reverse(?= (?:off|out|onto|over|into))"),
        (
            "bonus",
            r"(?:plus )?<a>(?:plus )?(?P<by><n>) (?:spaces |move )?(?:bonus|boost)(?: spaces)?",
        ),
        (
            "bonus",
            r"(?:plus )?<a>(?:bonus|boost) (?:of |is |gives me |adds )?(?:plus )?(?P<by><n>)",
        ),
        (
            "bonus",
            r"(?:plus|extra) (?P<by><n>) (?:spaces )?from <a>(?:item|ability|bonus|card|boost)",
        ),
        (
            "bonus",
            r"<a>(?:item|ability) (?:that )?(?:gives|adds|giving|adding) (?:me )?(?:plus )?"
            r"(?P<by><n>)(?: (?:more|extra))?",
        ),
        (
            "bonus",
            r"(?:plus )?(?P<by><n>) extra(?: spaces| move)?(?: from <a>(?:item|ability|bonus))?",
        ),
        (
            "bonus",
            r"(?:with|get|got|have|and) (?:an? )?plus (?P<by><n>)(?: spaces)?(?: (?:item|ability"
            r"|card))?",
        ),
        ("bonus", r"add (?P<by><n>)(?: spaces)? (?:for|from|with) <a>(?:item|ability|bonus)"),
        (
            "sum",
            r"(?:equals|making|makes|totall?ing|for a total of|that is|so) (?P<dice><n>)(?! sp)",
        ),
        ("", r"(?:for )?(?:my |the |a )?(?:lock|roll) (?=move)move(?! (?:of |is |was |, )?\d)"),
        (
            "total",
            r"(?:roll|dice|(?:lock|roll|a|my) move|move(?= of| is)|total|locked)(?: (?:of|is|was"
            r"|are"
            r"|were|show|shows|showing|say|came|come|up|add|adds|added|to|total|totals|a total"
            r"|and got"
            r"|got|gave me|give me|,))* <dice>",
        ),
        (
            "total",
            r"(?:an? )?(?P<dice><n>) (?:spaces )?(?:of )?(?:move|roll|to (?:move|spend|go|drive"
            r"|use))",
        ),
        (
            "total",
            r"(?:have|got|roll|move of|move is|move was|total of"
            r"|total is) (?P<dice><n>) spaces(?! a[hw])",
        ),
        ("total", r"(?:with|on|got|have) (?=an? )<dice>"),
        ("total", r"my (?P<dice><n>)(?! spaces)"),
        ("total", r"(?:got|have) (?P<dice><n>)(?= ,| and| with| but| in total)"),
        ("total", r"<dice> on (?:the|my) dice"),
        ("total", r"(?=[1-5] [123] s)<dice>"),
        ("total", r"(?P<dice>[123](?: plus [123]){1,4})"),
        ("moving", r"(?<=reverse )(?P<far><n>)(?: spaces)?"),
        ("reverse", r"reverse"),
        ("further", r"(?:(?:after|drive|go|move) )?another (?P<far><n>)(?: spaces)?"),
        (
            "further",
            r"(?:(?:after|drive|go|move) )?(?P<far><n>) (?:spaces )?(?:more(?: spaces)?|later"
            r"|further(?: on| along)?|(?:after|past|beyond) (?:that|it))",
        ),
        ("further", r"push <car> (?:along |back )?(?:for )?(?P<far><n>)(?: spaces)?"),
        ("from start", r"(?:after (?:drive )?)(?P<far><n>) (?:spaces )?<whole>"),
        ("from start", r"(?P<far><n>) spaces (?:into (?:the|my) move|in(?! total| all))"),
        (
            "ahead",
            r"(?P<far><n>) (?:spaces )?(?:directly |straight )?(?:ahead|away|(?P<behind>behind))"
            r"(?: (?:of |from )?(?:me|i|<end>))?",
        ),
        ("ahead", r"(?P<far><n>) spaces from (?:me|i|<end>)"),
        ("next", r"(?:that is |which is )?(?:immediately|just) ahead(?: of (?:me|<end>))?"),
        (
            "next",
            r"(?:(?:on|in) )?the (?:very )?next spaces|(?:directly|right) ahead(?: of (?:me"
            r"|<end>))?",
        ),
        (
            "after",
            r"after (?:i )?(?:have )?(?:(?:drive|going|go|moving|move) )?(?:just |only "
            r"|exactly )?(?P<far><n>)(?: spaces)?",
        ),
        (
            "moving",
            r"(?P<i>i )?(?:move|moving) (?:forward )?(?P<far><n>)(?: spaces)?(?! spaces| before"
            r"| clear| free| first)",
        ),
        (
            "drive",
            r"(?:drive|go|move|moving|going) (?:forward )?(?:just |only )?(?P<far><n>)(?: (?:clear"
            r"|free|empty))?(?: spaces)?(?: (?:freely|first|normally))?(?: before)?",
        ),
        (
            "drive",
            r"(?P<far><n>) (?:clear |free |empty )?spaces(?: of (?:clear|open) (?:road"
            r"|track))?(?:(?= (?:, )?(?:and )?then)| before(?= i))",
        ),
        (
            "at once",
            r"immediately|straight (?:away|off)|right away|at once|instantly|before (?:moving"
            r"|i move)",
        ),
        (
            "at once",
            r"(?:at|from) the (?:very )?start(?: of (?:the|my) (?:move|turn))?|to start with",
        ),
        (
            "anchor",
            r"(?:(?:use|used|using|play|played|playing|drop|dropped|with|activate|activated|plus"
            r"|throw out|deploy|deployed|apply|fire|pop|spend) )<a>anchor(?: item)?",
        ),
        (
            "anchor",
            r"(?<!have )(?<!got )(?<!an )(?<!the )<a>anchor(?: (?:is )?(?:used|active|on(?! (?:him"
            r"|her))))?|anchored",
        ),
        (
            "on gum",
            r"(?:<ago> (?:, )?)?(?:i )?(?:stopped|ended|finished"
            r"|landed)(?: <ago>)? (?:with <end> )?(?:on|in) <gum>(?: <ago>)",
        ),
        (
            "on gum",
            r"<end> (?P<start>start )(?:(?:my|the|this) (?:move|turn) )?<is>(?:on|in) <gum>",
        ),
        (
            "on gum",
            r"(?P<start>start )(?:(?:my|the|this) (?:move|turn) )?(?:with <end> )?<is>(?:on"
            r"|in)(?: top of)? <gum>(?: with (?:my |the )(?P<end2>front|rear))?",
        ),
        ("on gum", r"<end> <is>(?:on|in)(?: top of)? <gum>"),
        ("on gum", r"<gum> <is>(?:under|underneath|beneath|on|at) <end>"),
        (
            "meet gum",
            r"(?:<end> )?(?:<hit>|hits|meets|reach|reaches|enters?|cross|(?:lands?|landing|stops?"
            r"|ends?(?: up)?|finish(?:es)?|will be|would be|arrives?) (?:exactly |right )?(?:on|in"
            r"|at)|(?:drive|go|goes|run|runs|move|gets?|roll)? ?(?:onto|over|through"
            r"|across)) <gum>",
        ),
        (
            "leave gum",
            r"(?:<end> )?(?:(?:drive|move|pull|pulling) )?(?:off|out of|leave|leaving"
            r"|leaves) <gum>",
        ),
        ("on gum", r"(?:<ago> (?:, )?)?(?:i )?(?:was|got) pushed (?:onto|into) <gum>(?: <ago>)?"),
        ("on gum", r"(?:on|in) <gum>(?: with (?:only )?(?:my|the) (?P<end>front|rear)(?: only)?)?"),
        ("meet gum", r"<gum>"),
        ("", r"(?:drive|go|going) (?:straight |right )?(?:over|through|across|off|out of) it"),
        ("gator", r"(?:<hit>|rearend|push) (?:the rear of )?<a>gator"),
        ("barrier", r"<hit> <a>(?:barrier|obstacle)(?: and smash)?"),
        ("pileup", r"(?:cause |causing )?<a>pileup"),
        (
            "head on",
            r"(?:<hit> <car> headon|(?:<hit> )?<a>headon(?: collision| crash)?(?: (?:with"
            r"|into) <car>)?)",
        ),
        (
            "sideswipe",
            r"(?<!get )(?<!got )(?<!was )(?<!am )(?:sideswipe(?! me| i\b)(?: (?:with )?<car>)?"
            r"|(?:<hit>|clip) the side of <car>)",
        ),
        ("rear end", r"<hit> (?:the rear of <car>|<car> from behind|<car> in the rear|\w+s rear)"),
        (
            "rear end",
            r"(?<!get )(?<!got )(?<!was )(?<!am )(?<!been )(?<!and is )(?<!gets )"
            r"(?<!being )rearend(?! me)(?: collision)?(?: "
            r"(?:with |into )?<car>)?",
        ),
        ("let go", r"(?:stop|stopped|no longer|am no longer) push(?: <car>)?"),
        (
            "smash",
            r"<they>(?:refuses?|refused)(?: (?:the push|to (?:be pushed(?: back)?|move|budge)))?",
        ),
        (
            "smash",
            r"<they>(?:chooses?|chose|picks?|picked|decides?|opts?) (?:to |the |for )?smash"
            r"|(?:we )?both (?:cars )?smash",
        ),
        ("yield", r"<they>(?:takes?|took|accepted) the push|<they>gives? way"),
        (
            "yield",
            r"<they>(?:chooses?|chose|agrees?|agreed|picks?|decides?|opts?|accepts?|lets?|is"
            r"|gets?) (?:to |me |the )?(?:be |being |get )?(?:pushed|push(?: <car>)?)(?: back"
            r"| reverse)?(?: <rest>)?",
        ),
        (
            "yield",
            r"(?:(?:keep|keep on|carry on|continue|still) )?push(?: (?!all|for|to"
            r"|until)<car>)?(?: (?:along|back|ahead))?(?: <rest>)?",
        ),
        (
            "yield",
            r"(?:stay|staying|remain) (?:right |stuck )?(?:behind"
            r"|in contact with) <car>(?: <rest>)?|<rest>",
        ),
    )
)
