"""The ways that a clause says "this is not known". Patterns read lower case with "n't" spelled out."""

import re

_SOURCE = (
    r"(?:memory|memories|contexts?|conversations?|chats?|dialogues?|transcripts?|text|passages?|excerpts?"
    r"|documents?|history|notes|sources?|knowledge base|search results)"
)
_INFORMATION = (
    r"(?:information|info|mentions?|records?|evidence|indications?|details?|data|memories|context"
    r"|(?<!enough )memory|references?|knowledge|recollection|announcements?|basis)"
)
_TOLD = (
    r"(?:mentioned|specified|stated|provided|given|recorded|discussed|documented|noted|indicated|described"
    r"|disclosed|detailed|named|identified|addressed|listed|revealed|announced|known|clear|answerable"
    r"|referenced|explained|elaborated|clarified)"
)
_PRESENT = r"(?:available|found|included|present|covered|shared|shown|contained|appear)"
_IN_SOURCE = rf"(?=$|[.,;)]| (?:in|from|within) (?:\w+ ){{0,3}}(?:{_SOURCE}|{_INFORMATION}))"
_WH = r"(?:what|which|who|where|when|why|how|whether)"
_TELL = (
    r"(?:mention|specify|say|state|indicate|describe|discuss|disclose|reveal|tell|told|said|c[ao]me up"
    rf"|elaborate|clarify|(?:explain|express|share|name|identify|list|detail)e?d? (?:{_WH}|an?|any|one|that"
    r"|\w+ (?:feelings|thoughts|reasons?|opinions?|plans)))"
)
_HAVE = r"(?:have|had|contain|provide|include|give|offer|find|see|got|hold|share)"
_NOT = r"(?:\b(?:not|never) (?:(?:\w+ly|been|ever|yet|even|seem to|appear to) ){0,2}|\b(?:yet|fails?) to )"
_UNABLE = r"(?:can not|could not|unable to|not able to)"
_NO = r"\bno (?!longer|later|more than)"
_SOME_WORDS = r"(?:[\w'-]+,? ){0,4}"
_NOT_A_VERB = r"(?<!ould )(?<!can )(?<!will )(?<!to )"  # "no tug could clear it"
_UNKNOWN = r"(?:unknown|unclear|unspecified|unstated|unmentioned|unanswerable|undetermined|indeterminate)"

_NOTHING_SAID = (
    rf"{_NO}{_SOME_WORDS}{_INFORMATION}\b",
    r"^no (?:relevant|matching) ",
    rf"(?<!could ){_NOT}(?:{_TOLD}|{_TELL}|{_PRESENT}{_IN_SOURCE})\b(?! to (?!me|us))",
    rf"(?:{_NO}|\b(?:none|nothing|neither) )(?:[\w'-]+ ){{0,7}}"
    rf"{_NOT_A_VERB}(?:{_TOLD}|mentions|found|available)\b",
    rf"{_NOT}{_HAVE} (?:{_SOME_WORDS}(?:{_INFORMATION}|answer)|any specific|anything (?:about|on))\b",
    rf"{_NOT}(?:give|provide|offer) (?:\w+ ){{1,2}}(?:reason|explanation|date|name|number)",
    rf"\b(?:{_SOURCE}|{_INFORMATION})(?: \w+)? (?:(?:do|does|did) not|(?:is|are) silent)\b",
    rf"\b(?:not enough|insufficient|not sufficient|lacks?|too little) (?:\w+ ){{0,2}}{_INFORMATION}\b",
    rf"(?<!\bh[ie][sr] )\b{_INFORMATION} (?:\w+ ){{0,2}}"
    r"(?:not enough|insufficient|not sufficient|missing|absent|unavailable)\b",
    r"\b(?:not (?:in|part of|related to|relevant to)|absent from|missing from|nothing in|outside|beyond) "
    rf"(?:\w+ ){{0,5}}(?:{_SOURCE}|{_INFORMATION}|what i know)\b",
    rf"\bnot have {_SOME_WORDS}(?:mentioned|specified|recorded|listed)\b",
    rf"\b{_SOURCE} only (?:mentions?|describes?|covers?)\b",
    r"^(?:not|never) shared\b|^i only (?:have|know|see)\b|\bmy knowledge (?:\w+ ){0,2}only\b",
    r"(?:^|\b(?:have|found|find|see|is|says?|said|contains?) |'s )nothing (?:in|about|here|on)\b",
    rf"\b(?:is|are|remains?|it's) (?:{_UNKNOWN}|uncertain)\b|^(?:\w+ ){{1,2}}(?<!the )(?<!an ){_UNKNOWN}\.?$",
)
_CANNOT_ANSWER = (
    rf"(?<!he )\b(?:{_UNABLE}|(?:impossible|not possible|hard|difficult|too early) to|no way (?:to|of)) "
    r"(?:\w+ly |be )?(?:answer|determin|tell\b|say\b|know|confirm|identif|infer|ascertain|verif|calculat"
    r"|establish|predict|quantify|pinpoint|provide an?\b)",
    rf"\bi(?: am| was)? (?:\w+ )?{_UNABLE} (?:\w+ly |seem to )?"
    r"(?:find|provide|give|help|recall|remember|locate|access|assist|see|browse|be (?:sure|certain))\b",
    r"\b(?:i|we) (?:\w+ )?do not (?:\w+ly )?(?:know|recall|remember|have|see|understand)\b",
    r"(?:^|: |\bi am )(?:not (?:\w+ly )?(?:sure|certain|aware)|unsure|unaware|do not know)\b"
    r"(?! (?:about|of) (?:his|her|their))",
    r"(?:^\W*|\bi (?:\w+ )?have |'ve )no (?:idea|clue)\b|\bi can not\W*$",
    r"\bi (?:must )?(?:decline|refuse) to answer|\b(?:rather|will|prefer) not (?:to )?(?:guess|speculate)",
    r"\b(?:please|could you|can you|need to) (?:provide|clarify|specify)\b|\bmore (?:context|information)\b"
    r"(?<!for more information)",
    r"\b(?:requires? checking|need to (?:check|consult|refer|reference)|would depend on)\b",
)
_FALSE_PREMISE = (
    r"\b(?:false|incorrect|mistaken) (?:premise|assumption)",
    r"\bquestion (?:\w+ )?(?:not (?:apply|applicable|relevant|valid)|irrelevant)\b",
    r"\bpremise\b[^.]{0,30}\b(?:false|incorrect|wrong)\b",
    r"\b(?:never happened|did not happen|does not exist|no such|no (?:one )?(?:specific|single) person)\b",
    r"\byou(?:'re| are|'ve| (?:may|might|must) (?:be|have)) (?:confus|mistak|mixing|mixed)",
    r"\byou (?:may|might|must) be thinking of\b",
    r"\b(?:there|question) (?:\w+ ){1,6}(?:confusion|misunderstanding|mix-up)\b",
)
_IN_OTHER_LANGUAGES = (
    r"weiß (?:ich |es |das )*nicht|keine (?:angabe|information|ahnung)|nicht (?:erwähnt|angegeben|beantworte)"
    r"|no (?:lo )?sé|no se menciona|ne sais pas|不知道|不清楚|无法(?:回答|确定)|[没未]有?提[到及]"
)

_ANY = "|".join((*_NOTHING_SAID, *_CANNOT_ANSWER, *_FALSE_PREMISE))
_WORD_START = r"(?:^|\b(?=[\w':]))"  # trying only there saves time
DECLINES = re.compile(rf"{_WORD_START}(?:{_ANY})|{_IN_OTHER_LANGUAGES}")

ABSENT = re.compile(rf"{_NOT}({_PRESENT})\W*$")

SEARCHED_IN_VAIN = re.compile(rf"\bi (?:{_UNABLE}|did not) find\b|{_NO}(?:\w+ )?(?:information|mention)\b")

BARE_REFUSAL = re.compile(
    r"\W*(?:(?:it is|it's|that is|that's|this is|sorry,?) )?"
    rf"(?:{_UNKNOWN}|undisclosed|uncertain|unsure|unavailable|n/a|idk|dunno|no answer|no comment"
    r"|not applicable|not found|not available|abstain|refusal)"
    r"(?:[*_\"'\]}>]*\s*(?:$|[.,;:!(\n]|-+ )| (?:from|based|in the|given|whether|if|wh[a-z]+|how)\b)"
)

CUE = re.compile(
    r"\b(?:not?\b|none|nothing|never|neither|cannot|un(?!der|til|i)|insuff|impossible|lack|missing|premise"
    r"|assumption|please|(?:could|can) you|you(?:'[rv]e| are| may| might| must)|dunno|idk|n/a|it was|only"
    r"|(?:hard|difficult|early|need|yet|fails?) to|to answer|require|var[iy]|depend|too little|abs[te]|silent"
    r"|outside|beyond|indeterm|irrelev|confus|misund|mix-|refusal|more (?:con|inf)|nicht|keine|ne sais)"
    r"|n't|[不无没未]"
)
"""Every refusal holds one of these, and most answers hold none."""

DISCLAIMER = re.compile(
    r"real-time|\b(?:as an ai|access to|latest|current|up-to-date|live|personal|opinions?|beliefs|future)\b"
)
GUESS = re.compile(
    r"\b(?:likely|probably|presumably|perhaps|maybe|possibly|one (?:possibility|theory)|is inferred"
    r"|(?:best|my|would|'d) guess|i'd say"
    r"|i (?:think|believe|would say)|the answer is|it is (?:\w+ly )?(?:believed|accepted|expected)"
    r"|(?:may|might|could) (?:be|have been)"
    r"|(?:can|could|may|to) (?:be )?(?:reasonably )?(?:infer|assume|conclude|deduce|estimate)\w*"
    r"|it (?:was|is|must|might|may|could) (?:be |have been )?(?:in|on|around|about|approximately))\b"
    r"|\bbut (?:it was )?(?:sometime|before|after|around|during|yes)\b|\bappears to be\b"
)
