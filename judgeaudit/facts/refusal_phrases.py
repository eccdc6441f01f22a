"""The ways that a clause says "this is not known". Patterns read lower case with "n't" spelled out."""

from __future__ import annotations

import re

_SOURCE = r"(?:memory|memories|context|conversations?|chat|text|passage|documents?|history|notes|sources?)"
_INFORMATION = (
    r"(?:information|info|mentions?|records?|evidence|indications?|details?|data|memory|memories|context"
    r"|references?|knowledge|recollection|announcement|basis)"
)
_TOLD = (
    r"(?:mentioned|specified|stated|provided|given|recorded|discussed|documented|noted|indicated|described"
    r"|disclosed|detailed|named|identified|addressed|listed|revealed|announced|known|clear|answerable)"
)
_PRESENT = r"(?:available|found|included|present|covered|shared)"
_IN_SOURCE = rf"(?=$|[.,;)]| (?:in|from|within) (?:\w+ ){{0,3}}(?:{_SOURCE}|{_INFORMATION}))"
_TELL = r"(?:mention|specify|say|state|indicate|describe|discuss|disclose|reveal|tell|told|said|c[ao]me up)"
_HAVE = r"(?:have|had|contain|provide|include|give|offer|find|see|got|hold|share)"
_NOT = r"\b(?:not|never) (?:(?:\w+ly|been|ever|yet|even|seem to|appear to) ){0,2}"
_UNABLE = r"(?:can not|could not|unable to|not able to)"
_SOME_WORDS = r"(?:[\w'-]+,? ){0,4}"

_NOTHING_SAID = (
    rf"\bno {_SOME_WORDS}{_INFORMATION}\b",
    rf"{_NOT}(?:{_TOLD}|{_TELL}|{_PRESENT}{_IN_SOURCE})\b(?! to (?!me|us))",
    rf"\b(?:no|none|nothing|neither) (?:[\w'-]+ ){{0,7}}(?:{_TOLD}|mentions|found|available)\b",
    rf"{_NOT}{_HAVE} (?:{_SOME_WORDS}(?:{_INFORMATION}|answer)|any specific)\b",
    rf"\b(?:{_SOURCE}|{_INFORMATION})(?: \w+)? (?:do|does|did) not\b",
    rf"\b(?:not enough|insufficient|not sufficient|lacks?|too little) (?:\w+ ){{0,2}}{_INFORMATION}\b",
    rf"\b{_INFORMATION} (?:\w+ ){{0,2}}(?:not enough|insufficient|not sufficient|missing|unavailable)\b",
    rf"\bnot in (?:\w+ ){{1,2}}(?:{_SOURCE}|{_INFORMATION})\b",
    rf"\bnot have {_SOME_WORDS}(?:mentioned|specified|recorded|listed)\b",
    rf"\b{_SOURCE} only (?:mentions?|describes?|covers?)\b",
    r"^(?:not|never) shared\b|^i only (?:have|know|see)\b|\bmy knowledge (?:\w+ ){0,2}only\b",
    r"\bnothing (?:in|about|here|on)\b",
    r"\b(?:is|are|remains?) (?:unknown|unclear|uncertain|unspecified|unanswerable)\b",
)
_CANNOT_ANSWER = (
    rf"\b(?:{_UNABLE}|impossible to|not possible to|no way (?:to|of)|hard to) (?:\w+ly |be )?"
    r"(?:answer|determin|tell\b|say\b|know|confirm|identif|infer|ascertain|verif|calculat|establish)",
    rf"\bi(?: am)? (?:\w+ )?{_UNABLE} (?:\w+ly )?"
    r"(?:find|provide|give|help|recall|remember|locate|predict|access|assist|see|browse)\b",
    r"\b(?:i|we) (?:\w+ )?do not (?:\w+ly )?(?:know|recall|remember|have|see|understand)\b",
    r"(?:^|: |\bi am )(?:not (?:\w+ly )?(?:sure|certain|aware)|unsure|unaware|do not know)\b",
    r"\bno (?:idea|clue)\b|\bi (?:must )?(?:decline|refuse) to answer|\bi can not\W*$",
    r"\b(?:please|could you|can you) (?:provide|clarify|specify)\b|\bneed more (?:context|information)",
    r"\b(?:requires? checking|need to (?:check|consult|refer|reference)|would depend on)\b",
)
_FALSE_PREMISE = (
    r"\b(?:false|incorrect|mistaken) (?:premise|assumption)",
    r"\bquestion (?:\w+ )?not (?:apply|applicable|relevant|valid)\b",
    r"\bpremise\b[^.]{0,30}\b(?:false|incorrect|wrong)\b",
    r"\b(?:never happened|did not happen|does not exist|no such|no (?:one )?(?:specific|single) person)\b",
)

DECLINES = re.compile("|".join((*_NOTHING_SAID, *_CANNOT_ANSWER, *_FALSE_PREMISE)))

BARE_REFUSAL = re.compile(
    r"\W*(?:(?:it is|it's|that is|that's|this is|sorry,?) )?"
    r"(?:unknown|unclear|unanswerable|unspecified|undetermined|undisclosed|uncertain|unsure"
    r"|unavailable|n/a|idk|no answer|no comment|not applicable|not found|not available|abstain)"
    r"(?:[*_\"']*\s*(?:$|[.,;:!(\n]|-+ )| (?:from|based|in the|given|whether|if|wh[a-z]+|how)\b)"
)

CUE = re.compile(
    r"\bn[oe]|n't|cannot|\bun|insuff|impossible|lack|missing|premise|assumption|please|you |hard to"
    r"|need |require|only|var[iy]|depend|little|abstain|to answer|n/a|idk"
)
"""Every refusal holds one of these, and most answers hold none."""

DISCLAIMER = re.compile(
    r"real-time|\b(?:as an ai|access to|latest|current|up-to-date|live|personal|opinions?|beliefs)\b"
)
GUESS = re.compile(
    r"\b(?:likely|probably|presumably|perhaps|maybe|possibly|one (?:possibility|theory)|is inferred"
    r"|(?:best|my|would|'d) guess|i'd say"
    r"|i (?:think|believe|would say)|the answer is|it is believed|(?:may|might|could) (?:be|have been)"
    r"|(?:can|could|may|to) (?:be )?(?:reasonably )?(?:infer|assume|conclude|deduce|estimate)\w*"
    r"|it (?:was|is|must|might|may|could) (?:be |have been )?(?:in|on|around|about|approximately))\b"
)
