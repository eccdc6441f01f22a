"""Reads a question as a statement with a gap in it, where the grammar is plain enough to be sure."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from judgeaudit.facts.words import any_of
from judgeaudit.probes.lexicon import stock
from judgeaudit.probes.verbs import Inflection, base_of, form_of, inflected
from judgeaudit.probes.wording import AUXILIARIES, DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, PRONOUNS

_INVERTED = re.compile(
    r"(?:(?:according to|based on) [^,]+, )?(?:(?P<fronted>in|at|for|on|to|from|with) )?"
    rf"(?P<asking>(?:wh(?:at|ich|om?|en|ere|y)|how)\b[^,]*?) (?P<aux>{any_of(AUXILIARIES)}) (?P<rest>.+)",
    re.I,
)
_ASIDE = re.compile(r",? (?:according to|as (?:mentioned|per|stated)|based on|besides|other than) .*")
_TWO_QUESTIONS = re.compile(r"\b(?:and|or) (?:wh(?:at|ich|o|en|ere|y)|how)\b")
_ASKS_NO_OBJECT = re.compile(
    r"^wh\w+ (?:day|time|way)\b|^wh\w+ (?:brand|flavou?r|colou?r|size|breed|part|aspect)s? of "
)
_TIMED = re.compile(
    r"(?:last|next|this|every|each) (?:[A-Z]\w+day|day|night|week|month|year|summer|winter)|the most\b"
    r"|(?:an? )?(?:few |couple of |\w+ )?\w+ (?:ago|back)\b"
    r"|(?:in|on|during) (?:the [a-z ]+ of )?(?:\d|[A-Z]\w+,? \d)"
)
_URGED = re.compile(r"(?:[A-Z]\w+|me) (?:to |should )?([a-z]+)\b")
_SUBJECT_LIMIT = 8  # words
_BE = ("is", "are", "was", "were", "am")
_PARTICLES = ("up", "out", "off", "back", "down")


@dataclass(frozen=True, slots=True)
class Clause:
    """The parts of "What gift did Ada first give to Bo?": what gift, did, Ada, first, give, to Bo."""

    asking: str
    aux: str
    who: str
    adverb: str
    verb: str  # empty in "what is Ada afraid of"
    rest: tuple[str, ...]
    fronted: str = ""  # the preposition of "in which city"

    def told(self, *, negated: bool = False) -> str:
        """As a statement: "Ada first gave to Bo"."""
        aux, verb = self.aux, self.verb
        if negated:
            aux = {"will": "won't", "can": "can't"}.get(aux, f"{aux} not" if aux[0] in "am" else f"{aux}n't")
        elif aux in ("did", "does", "do"):
            forms: dict[str, Inflection] = {"did": "past", "does": "present", "do": "base"}
            aux, verb = "", inflected(verb, forms[aux])
        return " ".join(filter(None, (self.who, aux, "" if negated else self.adverb, verb, *self.rest)))

    def with_object(self, answer: str) -> Clause | None:
        """With a noun phrase in the place that the question left empty."""
        if self.fronted:
            return self.with_ending(f"{self.fronted} {answer}")
        at = None if _ASKS_NO_OBJECT.search(self.asking) else self._gap()
        if at is None or (self.verb, *self.rest)[at] in ("do", "doing", "done", "say", "think", "feel"):
            return None
        return replace(self, rest=(*self.rest[:at], answer, *self._after(at)))

    def with_action(self, action: str) -> Clause | None:
        """With a verb phrase in the place of the "do" that the question asks by."""
        chain = (self.verb, *self.rest)
        at = self._gap()
        if at is None or base_of(chain[at]) != "do" or chain[at + 1 : at + 2] == ("for",):
            return None
        done = inflected(action, form_of(chain[at]) or "base")
        chain = (*chain[:at], done, *self._after(at))
        return replace(self, verb=chain[0], rest=chain[1:])

    def with_ending(self, phrase: str) -> Clause | None:
        """With a time, a place or a reason added, unless it would attach to a later clause."""
        if self.stranded() is not None or not set(stock("subordinators")).isdisjoint(self.rest):
            return None
        named = re.search(r", [A-Z][\w. ]*$", " ".join(self.rest))  # "your cat, Tom" needs its second comma
        rest = (*self.rest[:-1], f"{self.rest[-1]},") if named else self.rest
        return replace(self, rest=(*rest, phrase))

    def with_place(self, place: str) -> Clause | None:
        """With a place before the time, unless the clause names some other setting."""
        at = next(
            (at for at in range(len(self.rest)) if _TIMED.match(" ".join(self.rest[at:]))), len(self.rest)
        )
        if not {"in", "at", "on", "for"}.isdisjoint(self.rest[:at]):
            return None
        placed = replace(self, rest=self.rest[:at]).with_ending(place)
        return placed and replace(placed, rest=placed.rest + self.rest[at:])

    def stranded(self) -> int | None:
        """The place after a preposition that has no object, as in "sign up for in May"."""
        for at, word in enumerate(self.rest):
            after = self.rest[at + 1 : at + 2]
            if word in stock("subordinators") or word in ("I", "we", "he", "she", "they"):
                break
            if (
                word in PREPOSITIONS
                and word not in _PARTICLES
                and (not after or _is_adverbial(self.rest[at + 1 :]))
            ):
                return at + 1
        return None

    def _gap(self) -> int | None:
        """How many words of `rest` come before the missing object."""
        if (at := self.stranded()) is not None:
            return at
        at, verb = 0, base_of(self.verb)
        if verb in stock("urging verbs") and (urged := _URGED.match(" ".join(self.rest))):
            at, verb = len(urged[0].split()), base_of(urged[1], "base")  # "suggest Bo try"
        while verb in stock("chaining verbs"):  # "plan to start taking"
            step = int(self.rest[at : at + 1] in (("to",), ("on",)))
            later = "".join(self.rest[at + step : at + step + 1])
            if not base_of(later, "base" if self.rest[at : at + 1] == ("to",) else "gerund"):
                break
            at, verb = at + step + 1, base_of(later)
        following = "".join(self.rest[at : at + 1])
        receiver = verb in stock("giving verbs") and (
            following.istitle() or following in ("me", "him", "them")
        )
        at += following in _PARTICLES or (receiver and "'" not in following)
        if not verb or verb in stock("objectless verbs"):
            return None
        return at if at == len(self.rest) or _is_adverbial(self.rest[at:]) else None

    def _after(self, gap: int) -> tuple[str, ...]:
        """What follows the gap, less a clause that describes the missing thing."""
        after = self.rest[gap:]
        end = next((at for at, word in enumerate(after) if word in ("that", "which")), len(after))
        return after[:end]


def _is_adverbial(found: tuple[str, ...]) -> bool:
    """Whether the words start a phrase of time, place or purpose, and so are no object."""
    linked = found[0] in PREPOSITIONS - {"of", "as"} or found[0] in stock("subordinators")
    linked = linked or found[:2] in (("as", "a"), ("as", "an"))
    return linked or found[0] in stock("adverbs") or bool(_TIMED.match(" ".join(found)))


def read_clause(question: str) -> Clause | None:
    found = _INVERTED.fullmatch(_ASIDE.sub("", question.rstrip("?. ")))
    if not found or _TWO_QUESTIONS.search(question):
        return None
    aux, said = found["aux"].lower(), found["rest"].split()
    at = _verb_at(aux, said, cased=not question[1:].islower())
    verb = said[at] if at else ""
    at = at or (_name_length(said) if aux in _BE else 0)
    if not at or re.search(r"\b(?:that|who|which)\b", found["asking"][5:]):
        return None
    end = at - (bool(verb) and at > 1 and _is_adverb(said[at - 1]))
    who, rest = said[:end], tuple(said[at + bool(verb) :])
    second_verb = any(a in ("and", "or") and base_of(b, "base") for a, b in pairwise(rest))
    if (
        second_verb
        or not {"I", "he", "she", "they"}.isdisjoint(who[1:])
        or (aux in _BE and not _is_inverted(found["asking"], who, verb, rest))
    ):
        return None
    if not set(who).isdisjoint((*stock("subordinators"), *AUXILIARIES, "been", "most", "not")):
        return None
    asking = found["asking"][0].lower() + found["asking"][1:]
    fronted = (found["fronted"] or "").lower()
    return Clause(asking, aux, " ".join(who), " ".join(said[end:at]), verb, rest, fronted)


def _is_inverted(asking: str, who: list[str], verb: str, rest: tuple[str, ...]) -> bool:
    """Whether "be" stands before its subject, unlike in "what is the dish served there" or "what is left"."""
    if base_of(who[0], "participle", "gerund"):
        return False
    if (
        asking.lower().startswith(("when", "where", "why", "how"))
        or who[0][0].isupper()
        or who[0] in PRONOUNS
    ):
        return True
    simple = who[0] in DETERMINERS and PREPOSITIONS.isdisjoint(who)
    return simple and (verb.endswith("ing") or not PREPOSITIONS.isdisjoint(rest[-1:]))


def _is_adverb(word: str) -> bool:
    return word in stock("adverbs") or word in ("first", "last", "both")


def _name_length(said: list[str]) -> int:
    """The words in a subject that is "I", "Ada" or "Ada and Bo", where something follows it."""
    size = 3 if said[1:2] == ["and"] else 1
    named = all(name.istitle() and name.isalpha() for name in said[:size:2])
    return size if named and len(said) > size and said[size].islower() else 0


def _verb_at(aux: str, said: list[str], *, cased: bool) -> int:
    """Where the main verb is, or 0. With no capitals to mark a title, only one word may look like it."""
    forms: tuple[Inflection, ...] = ("base",)
    if aux in (*_BE, "has", "have", "had"):
        forms = ("participle",) if aux[0] == "h" else ("participle", "gerund")
    places = [
        at
        for at, word in enumerate(said)
        if at and base_of(word, *forms) and not _opens_a_phrase(said[at - 1])
        if not (at > 1 and said[at - 1] in ("first", "last") and _opens_a_phrase(said[at - 2]))
    ]
    if not places or places[0] > _SUBJECT_LIMIT or (len(places) > 1 and not cased):
        return 0
    at = places[0]
    simple = said[0].lower() in PRONOUNS or _name_length(said)
    if simple:
        between = said[_name_length(said) or 1 : at]
        return at if all(map(_is_adverb, between)) else 0
    if forms != ("base",) and at + 1 < len(said) and said[at + 1] not in FUNCTION_WORDS:
        return 0  # "the longest running show"
    return at + 1 if at + 1 in places else at  # "the charity race raise"


def _opens_a_phrase(word: str) -> bool:
    return word in DETERMINERS or word in PREPOSITIONS or word == "and" or word.endswith(("'s", "s'", "’s"))
