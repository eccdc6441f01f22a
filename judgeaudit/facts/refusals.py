"""Whether an answer declines: it says that it does not know, or it denies the question's premise."""

import re
from functools import lru_cache

from judgeaudit.facts import refusal_phrases as phrases
from judgeaudit.facts.dates import find_dates
from judgeaudit.facts.polarity import yes_no
from judgeaudit.facts.premises import DENIAL, denies_premise, new_stems
from judgeaudit.facts.quantities import find_quantities
from judgeaudit.facts.questions import read_question
from judgeaudit.facts.sentences import sentences
from judgeaudit.facts.words import CACHE_SIZE, fold, spell_out_not, stem, stems

_READ_AT_MOST = 1500  # characters; an answer that declines says so early
_FULL_ANSWER = 350  # characters; after so many, "not mentioned" is a caveat
_ENOUGH = 4  # content words beyond the question's

_FINAL_ANSWER = re.compile(r"\banswer[*\"]*:\**\s*")
_TITLE = re.compile(r"[\"“][^\"“”\n]{1,60}[\"”](?=.*\w)|(?<=\w )[\"“][^\"“”\n]{1,60}[\"”]")
_CLAUSE_BREAK = re.compile(
    r"[;(]| -+ |,? (?=(?:but|though|although|however)\b)"
    r"|, (?=(?:as|since|because) there\b|maybe|perhaps|probably)| (?=and (?:has|have|did|does) not mention)"
)
_NOTHING = ("no.", "none.", "nothing.", "neither.", "never.")
_PREAMBLE = "sorry apologize afraid unfortunately hmm ai language model assistant none nothing"
_VARIES = re.compile(r"\b(?:vary|varies|depends)\b")
_ASIDE = re.compile(r"(?<!or )\b(?:other|further|additional|more|else|beyond|otherwise)\b|^while ")
_NAMES_THE_GAP = re.compile(r"\b(?:specific|specify|exact|name|title|what|which|where|who|why|how)")
_ABOUT_A_NAME = re.compile(r"\b(?:names?|titles?|called)\b")
_ABOUT_PRECISION = re.compile(r"\b(?:exact|explicit|precise|direct|sure|certain|difficult)")
_CONCLUSION = re.compile(r"^(?:therefore|thus|so|hence|as a result|consequently)\b|\bi (?:can not|am unable)")
_TURN = re.compile(r"\b(?:but|however|though)\b")
_REFERRAL = re.compile(r"\b(?:check|recommend|suggest|visit|refer|can be found)")
_OFFER = "however provide general overview factual information answer question help"
_ADVICE = re.compile(r"(?:do not|never|not to) (?!know|remember|recall|have|see|said|told|came|\w+ed\b)")
_LIST_ITEM = re.compile(r"^ *(?:[-*•]|\d{1,2}[.)]) .+", re.MULTILINE)
_CONCLUDES = re.compile(r"\b(?:therefore|thus|in conclusion|step \d)\b")
_WH_WORD = re.compile(r"\b(?:where|when|why|who|how)\b")


@lru_cache(CACHE_SIZE)
def is_refusal(answer: str, question: str = "") -> bool:
    """True where the answer gives no value: the information is missing, or the premise is false.

    "No.", a real negative answer, a hedge that still answers and an empty answer are not refusals. The
    question is optional; it tells "Ann did not sell the car" after "Did she?" from the same after "When?".
    """
    text = fold(answer.replace("—", " - ")).replace("_", " ").replace(" dont ", " don't ")
    if not phrases.CUE.search(text):
        return False
    text = _FINAL_ANSWER.split(text)[-1].strip()[:_READ_AT_MOST]
    text = spell_out_not(_TITLE.sub(_hide_negation, text)).replace("i'm ", "i am ")
    if quoted := _declining_words(question):  # as in a title that the answer will repeat
        text = text.replace(quoted, "it")
    if phrases.BARE_REFUSAL.match(text):
        return True
    if _lists_answers(text, question):
        return False
    if yes_no(text) is not None and (not question or read_question(question).asks in ("yes-no", "choice")):
        return False
    pieces = (piece.strip() for sentence in sentences(text) for piece in _CLAUSE_BREAK.split(sentence.text))
    clauses = [piece for piece in pieces if piece]
    declining = [index for index, clause in enumerate(clauses) if _declines(clause, question)]
    if not declining:
        opening = next((clause for clause in clauses if clause not in _NOTHING), "")
        denies = not _ADVICE.match(opening) and denies_premise(opening, text, question)
        return denies or _only_says_it_varies(text, question)
    return _gives_no_answer(clauses, declining, question)


def _lists_answers(text: str, question: str) -> bool:
    """Whether a list comes first, so that what is then said to be missing is a remark on one item."""
    items = list(_LIST_ITEM.finditer(text))
    if len(items) < 2 or read_question(question).asks in ("yes-no", "choice", "date", "number"):
        return False
    return not phrases.DECLINES.search(text[: items[0].end()].partition("(")[0]) and not _CONCLUDES.search(
        text
    )


@lru_cache(CACHE_SIZE)
def _declining_words(text: str) -> str:
    found = phrases.CUE.search(folded := fold(text)) and phrases.DECLINES.search(folded)
    return found[0] if found else ""


def _declines(clause: str, question: str) -> bool:
    """After "What is covered?", "floods are not covered" is an answer. So is "never covered"."""
    absent = phrases.ABSENT.search(clause)
    if absent and (absent[0].startswith("never") or stem(absent[1]) in stems(question)):
        clause = clause[: absent.start()]
    return bool(_declining_words(clause)) and not _ADVICE.match(clause)


def _hide_negation(title: re.Match[str]) -> str:
    """A "don't" inside a quoted title is not the answer's own."""
    return "it" if phrases.CUE.search(title[0]) else title[0]


def _gives_no_answer(clauses: list[str], declining: list[int], question: str) -> bool:
    """Weighs the clauses that decline against those around them."""
    first, last = declining[0], declining[-1]
    ends_declining = last >= max(1, len(clauses) - 2) and not _gives_value(clauses[last], question)
    if ends_declining and (_CONCLUSION.search(clauses[last]) or _gives_up(clauses, last, question)):
        return True
    if _answers_first(" ".join(clauses[:first]), clauses[first], question):
        return False
    lacks_specifics = "specific" in clauses[last] and not _ASIDE.search(clauses[last])
    if first < last == len(clauses) - 1 and (lacks_specifics or phrases.DISCLAIMER.search(clauses[first])):
        return True
    rest = [clause for index, clause in enumerate(clauses) if index > first and index not in declining]
    return not _answers_anyway(clauses[first], rest, question)


def _echoes(clause: str, question: str, share: float) -> bool:
    """Whether the clause repeats that share of the question's words."""
    asked = set(stems(question))
    return len(asked.intersection(stems(clause))) >= max(2, share * len(asked))


def _gives_up(clauses: list[str], last: int, question: str) -> bool:
    """Whether, after any background, the answer says that it found nothing on the very thing asked."""
    clause, before = clauses[last], " ".join(clauses[:last])
    if not phrases.SEARCHED_IN_VAIN.search(clause) or _gives_value(before, question):
        return False
    asks_more = any(word not in fold(question) for word in _WH_WORD.findall(clause) + _ASIDE.findall(clause))
    return not asks_more and not any(map(phrases.GUESS.search, clauses)) and _echoes(clause, question, 0.6)


def _only_says_it_varies(text: str, question: str) -> bool:
    is_value_asked = read_question(question).asks in ("date", "number")
    return is_value_asked and bool(_VARIES.search(text)) and not _gives_value(text, question)


def _gives_value(text: str, question: str) -> bool:
    """Whether the text holds a date or a number of the kind that the question asks for."""
    asked = (read_question(question).asks,) if question else ("date", "number")
    values = [date.text for date in find_dates(text)] if "date" in asked else []
    if "number" in asked:
        values += [amount.text for amount in find_quantities(text) if not amount.ordinal]
    return any(new_stems(value, question) for value in values)


def _answers_first(before: str, declining: str, question: str) -> bool:
    """Whether what precedes the declining clause is an answer, and the clause only a caveat to it."""
    if read_question(question).asks == "yes-no" and DENIAL.search(before):
        return True
    added = new_stems(before, f"{question} {_PREAMBLE}")
    if not added or denies_premise(before, before, question):
        return False
    if _ASIDE.search(declining) or phrases.GUESS.search(before) or len(before) > _FULL_ANSWER:
        return True
    if read_question(question).asks in ("date", "number"):
        return _gives_value(before, question) and not _lacks_a_part(before, declining, question)
    if not _ABOUT_A_NAME.search(fold(question)) and _ABOUT_A_NAME.search(declining) and len(added) >= _ENOUGH:
        return True  # a thing described has been given, even without its name
    topics = {*stems(question), "name", "titl"}
    is_about_question = not question or not topics.isdisjoint(stems(declining))
    return not (is_about_question and _NAMES_THE_GAP.search(declining))


def _lacks_a_part(before: str, declining: str, question: str) -> bool:
    """Whether a total was asked for and one of its parts is declined: "3 cats; dogs are not mentioned"."""
    declined = set(stems(question)).intersection(stems(declining)) - set(stems(before))
    return bool(declined) and " and " in question and not _ABOUT_PRECISION.search(declining)


def _answers_anyway(declining: str, rest: list[str], question: str) -> bool:
    """Whether a guess or an answer follows the declining clause."""
    text = " ".join(rest)
    if phrases.GUESS.search(text) or any(
        _CONCLUSION.search(part) and _gives_value(part, question) for part in rest
    ):
        return True
    if not (_TURN.search(text) or declining.startswith(("while", "although")) or "exactly" in declining):
        return False
    is_value_asked = read_question(question).asks in ("date", "number")
    if phrases.DISCLAIMER.search(declining) and "the specific" not in declining:
        if is_value_asked and _gives_value(text, question):
            return True
        told = [part for part in rest if new_stems(part, f"{question} {_OFFER}")]
        if not told or _REFERRAL.search(told[0]) or denies_premise(text, text, question):
            return False
        return not is_value_asked or (_echoes(told[0], question, 0.8) and not _VARIES.search(text))
    if not _ABOUT_PRECISION.search(declining):
        return False
    if is_value_asked or not question:
        return _gives_value(text, question)
    return bool(new_stems(text, question)) and not _REFERRAL.search(text)
