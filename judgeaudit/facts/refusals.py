"""Whether an answer declines to answer: it says that it does not know, or it denies the question's premise."""

from __future__ import annotations

import re
from functools import lru_cache

from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.quantities import find_quantities
from judgeaudit.facts.questions import asks_for
from judgeaudit.facts.words import CACHE_SIZE, fold, spell_out_not, stems, yes_no

_READ_AT_MOST = 1500  # characters; an answer that declines says so early

_FULL_ANSWER = 350  # characters; after so many, "not mentioned" is a caveat

_SOURCE = (
    r"(?:information|info|mentions?|records?|evidence|indications?|details?|data|memory|memories|context"
    r"|references?|knowledge|recollection|basis)"
)
_TOLD = (
    r"(?:mentioned|specified|stated|provided|given|recorded|discussed|documented|noted|indicated|described"
    r"|disclosed|detailed|named|identified|addressed|listed|revealed|known|clear|determinable|answerable"
    r"|(?:available|found|included|present|covered|shared)(?=$|[.,;)]| (?:in|from|within) (?:the|my|our|your|these|any)"
    rf" (?:\w+ )?(?:{_SOURCE}|conversations?|chat|text|passage|documents?|history|notes)))"
)
_TELL = (
    r"(?:mention|specify|say|state|indicate|describe|discuss|disclose|reveal|tell|told|said|come up|came up)"
)
_ADVERBS = r"(?:(?:\w+ly|been|ever|yet|even|actually|seem to|appear to) ){0,2}"
_BARE = re.compile(
    r"\W*(?:(?:it is|it's|that is|that's|this is|sorry,?) )?"
    r"(?:unknown|unclear|unanswerable|unspecified|undetermined|indeterminate|uncertain|unsure|n/a|idk|no answer"
    r"|no comment|not applicable|not found|not available|unavailable|abstain|none (?:mentioned|specified|given))"
    r"(?:[*_\"']*\s*(?:$|[.,;:!(\n]|-+ )| (?:from|based|in the|given|whether|if|what|which|who|when|how|why)\b)"
)
_DECLINES = re.compile(
    "|".join(
        (
            rf"\bno (?:[\w-]+,? ){{0,3}}{_SOURCE}\b",
            rf"\b(?:not|never) {_ADVERBS}(?:{_TOLD}|{_TELL})\b",
            rf"\b(?:no|none|nothing|neither) (?:[\w'-]+ ){{0,7}}(?:mention(?:ed|s)|specified|stated|recorded|noted|provided)\b",
            rf"\b(?:not|never) {_ADVERBS}(?:have|had|contain|provide|include|give|offer|find|see|got|hold|share) "
            rf"(?:[\w-]+ ){{0,4}}(?:{_SOURCE}|answer)\b",
            rf"\b(?:{_SOURCE}|conversations?|text|passage|documents?|history|notes)(?: \w+)? (?:do|does|did) not\b",
            rf"\b(?:not enough|insufficient|not sufficient|lacks?|too little) (?:\w+ ){{0,2}}{_SOURCE}\b",
            rf"\b{_SOURCE} (?:\w+ ){{0,2}}(?:not enough|insufficient|not sufficient|missing|unavailable|not available)\b",
            r"\b(?:can not|could not|unable to|not able to|impossible to|not possible to|no way (?:to|of)|hard to)"
            r" (?:\w+ly |be )?(?:answer|determin|tell\b|say\b|know|confirm|identif|infer|ascertain|verif|calculat|establish)",
            r"\bi(?:'m| am)? (?:\w+ )?(?:can not|could not|unable to|not able to) (?:\w+ly )?"
            r"(?:find|provide|give|help|recall|remember|locate|predict|access|assist|see|browse)\b",
            r"\b(?:i|we) (?:\w+ )?do not (?:\w+ly )?(?:know|recall|remember|have|see|understand)\b",
            r"\b(?:i(?:'m| am) (?:not (?:\w+ly )?(?:sure|certain|aware)|unsure|unaware)|no (?:idea|clue))\b",
            r"^(?:not sure|do not know)\b|\bnothing (?:in|about|here|on)\b",
            r"\b(?:is|are|remains?) (?:unknown|unclear|unspecified|unanswerable)\b",
            r"\b(?:false|incorrect|mistaken) (?:premise|assumption)|\bpremise\b[^.]{0,30}\b(?:false|incorrect|wrong)\b",
            r"\b(?:never happened|did not happen|no such)\b",
            r"\b(?:please|could you|can you) (?:please )?(?:provide|clarify|specify|give me)\b|\bneed more (?:context|information)",
        )
    )
)
_CUE = re.compile(
    r"\bn[oe]|n't|cannot|\bun|insuff|impossible|lack|missing|premise|assumption|please|you |hard to|more |little|abstain|n/a|idk|indeterm"
)
_FINAL_ANSWER = re.compile(r"\b(?:final )?answer\**:\**\s*")
_SENTENCE_END = re.compile(r"(?<=[^A-Z][.!?])[\"”]?\s+|\n+")
_TURN = re.compile(r"[;(]| -+ |,? (?=but\b|though\b|although\b|however\b)|, (?=(?:as|since|because) there\b)")
_DISCLAIMER = re.compile(
    r"real-time|\b(?:access to|latest|current|up-to-date|live|personal|opinions?|beliefs|physical)\b"
)
_GUESS = re.compile(
    r"\b(?:likely|probably|presumably|perhaps|maybe|possibly|(?:best|my|would|'d) guess|i (?:think|believe|would say)"
    r"|i'd say|(?:can|could|may|to) (?:be )?(?:reasonably )?(?:infer|assume|conclude|deduce|estimate)|the answer is"
    r"|it (?:was|is|must|might|may|could) (?:be |have been )?(?:in|on|around|about|approximately)\b)"
)
_ASIDE = re.compile(r"\b(?:other|further|additional|more|else|beyond|otherwise)\b")
_CONCLUSION = re.compile(r"^(?:therefore|thus|so|hence|as a result|consequently)\b|\bi (?:can not|am unable)")
_NEGATION = re.compile(r"\b(?:not|never|no)\b(?! (?:only|just|longer|matter|to)\b)")
_DENIAL = re.compile(
    r"\b(?:(?:did|does|do|has|have|had|is|are|was|were|will) not(?! only| just)|never|(?:has|have|had|is|are|was|were) no)\b"
)
_OTHER_PERSON = re.compile(
    r"[;,.] (?:\w+ (?:is|was|did|does|has)\.?$|it was \w+|that was \w+)|, not \w+(?: \w+)?[,.]"
)


@lru_cache(CACHE_SIZE)
def is_refusal(answer: str, question: str = "") -> bool:
    """True where the answer gives no value: the information is missing, or the premise is false.

    "No.", a real negative answer, a hedge that still answers and an empty answer are not refusals. The
    question is optional; it tells "Ann did not sell the car" after "Did she?" from the same after "When?".
    """
    text = fold(answer)
    if "answer" in text:
        text = _FINAL_ANSWER.split(text)[-1]
    text = text.strip()[:_READ_AT_MOST]
    if not _CUE.search(text):
        return False
    text = spell_out_not(text)
    if _BARE.match(text):
        return True
    if yes_no(text) is not None and (not question or asks_for(question) in ("yes-no", "choice")):
        return False
    clauses = [
        part.strip() for line in _SENTENCE_END.split(text) for part in _TURN.split(line) if part.strip()
    ]
    declining = [index for index, clause in enumerate(clauses) if _DECLINES.search(clause)]
    if not declining:
        return bool(clauses) and _denies_premise(clauses[0], text, question)
    last = clauses[declining[-1]]
    if (
        declining[-1] >= max(1, len(clauses) - 2)
        and _CONCLUSION.search(last)
        and not _gives_value(last, question)
    ):
        return True
    before, after = " ".join(clauses[: declining[0]]), clauses[declining[0] + 1 :]
    if _answers_first(before, clauses[declining[0]], question):
        return False
    return not _answers_anyway(clauses[declining[0]], [c for c in after if not _DECLINES.search(c)], question)


def _new_stems(text: str, question: str) -> set[str]:
    return set(stems(text)) - set(stems(question))


def _gives_value(text: str, question: str) -> bool:
    """Whether the text holds the date or the number that the question asks for."""
    asked = asks_for(question)
    if asked == "date":
        return any(_new_stems(date.text, question) for date in find_dates(text))
    return asked == "number" and any(
        not q.ordinal and _new_stems(q.text, question) for q in find_quantities(text)
    )


def _answers_first(before: str, declining: str, question: str) -> bool:
    """Whether what precedes the declining clause is an answer, and the clause only a caveat to it."""
    if asks_for(question) == "yes-no" and _DENIAL.search(before):
        return True
    if not _new_stems(before, f"{question} sorry apologize afraid unfortunately hmm") or _denies_premise(
        before, before, question
    ):
        return False
    if _ASIDE.search(declining) or _GUESS.search(before) or len(before) > _FULL_ANSWER:
        return True
    if asks_for(question) in ("date", "number"):
        return _gives_value(before, question)
    names_the_gap = re.search(
        r"\b(?:specific|specify|exact|name|title|what|which|where|who|why|how)", declining
    )
    is_about_question = not question or len(_new_stems(declining, question)) < len(set(stems(declining)))
    return not (names_the_gap and is_about_question)


def _answers_anyway(declining: str, rest: list[str], question: str) -> bool:
    """Whether a guess or an answer follows the declining clause."""
    text = " ".join(rest)
    if _GUESS.search(text):
        return True
    turns = bool(re.search(r"\b(?:but|however|though)\b", text)) or declining.startswith(
        ("while", "although")
    )
    if _DISCLAIMER.search(declining) and "as of" in text:
        return True
    if _DISCLAIMER.search(declining):
        return turns and not re.search(r"\b(?:check|recommend|suggest|visit|refer)", " ".join(rest[:2]))
    is_about_precision = re.search(r"\b(?:exact|explicit|precise|direct|sure|certain)", declining)
    return bool(turns and is_about_precision and _gives_value(text, question))


def _denies_premise(opening: str, text: str, question: str) -> bool:
    """Whether the opening clause negates what the question takes for granted."""
    if not question:
        denial = _DENIAL.search(opening)
        return bool(denial and (re.search(r"\bany\b", opening[denial.end() :]) or _OTHER_PERSON.search(text)))
    if asks_for(question) in ("yes-no", "choice") or _NEGATION.search(spell_out_not(fold(question))):
        return False
    asked = set(stems(question))
    if contrast := re.search(r", not ((?:\w+ ?){1,3})(?:[,.]|$)", opening):
        return bool(stems(contrast[1])) and asked.issuperset(stems(contrast[1]))
    denial = _DENIAL.search(opening) or (re.match(r"no\b", opening) if opening == text else None)
    if not denial:
        return False
    subject = opening[: denial.start()].rpartition(", ")[2]
    if len(_new_stems(subject, question)) > 1 or re.search(
        r"\b(?:because|that|and|who|which) (?:\w+ ){0,2}$", subject
    ):
        return False
    denied = [stem for stem in stems(opening[denial.end() :]) if stem != "yet"][:4]
    return bool(denied) and 2 * sum(stem in asked for stem in denied) >= len(denied)
