"""A model answers each question without seeing the gold, and then decides about the gold."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from judgeaudit.facts import find_quantities, is_refusal, normalize, words
from judgeaudit.gold.camps import camps, gist, gives_gold, states_gold
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.source import quote
from judgeaudit.gold.verifier_prompts import blind_prompts, shown_source, verdict_prompt
from judgeaudit.gold.words import shorten
from judgeaudit.models.cache import Reader
from judgeaudit.models.json_reply import json_objects
from judgeaudit.records import Ask, Flag, Turn

_WRONG, _UNQUOTED_WRONG, _RIGHT = 0.9, 0.1, -0.8
"""The weights of verdicts given with certainty."""

_FEWEST_WORDS = 3  # a shorter quotation could be found anywhere
_AT_ONCE = 500  # items whose prompts are held in memory


def verify(suspects: Iterable[tuple[KeyEntry, Sequence[str]]], ask: Ask, budget: int) -> Iterator[Flag]:
    """The verifier's signals, from entries with the reasons against each. `budget` is in tokens of source."""
    remaining = iter(suspects)
    while chunk := list(islice(remaining, _AT_ONCE)):
        sources = [shown_source(entry, budget) for entry, _ in chunk]
        blind = [blind_prompts(entry, source) for (entry, _), source in zip(chunk, sources, strict=True)]
        replies = iter(ask([prompt for prompts in blind for prompt in prompts]))
        attempts = [[_fields(reply) for reply in islice(replies, len(prompts))] for prompts in blind]
        pending = []
        for (entry, reasons), source, tried in zip(chunk, sources, attempts, strict=True):
            if not all("answer" in attempt for attempt in tried):
                continue
            answers = [attempt["answer"] for attempt in tried]
            accounts = [f"{attempt['answer']} ({attempt.get('reason', '')})" for attempt in tried]
            pending.append((entry, answers, verdict_prompt(entry, source, accounts, reasons)))
        for (entry, answers, _), reply in zip(pending, ask([prompt for *_, prompt in pending]), strict=True):
            if signal := _signal(entry, answers, _fields(reply)):
                yield signal


def _fields(reply: str | None) -> dict[str, str]:
    """The last JSON object with an answer or a verdict, its values as text."""
    for found in reversed(json_objects(reply or "")[0]):
        fields = {key.lower(): _as_text(value) for key, value in found.items() if value is not None}
        if "verdict" in fields or "answer" in fields:
            return fields
    return {}


def _as_text(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value).strip()


READER = Reader("verifier", lambda reply: bool(_fields(reply)))


def _signal(entry: KeyEntry, answers: Sequence[str], fields: dict[str, str]) -> Flag | None:
    item, verdict = entry.item, normalize(fields.get("verdict", ""))
    is_wrong = verdict in ("wrong", "incorrect")
    if not is_wrong and verdict not in ("right", "correct"):
        return None
    reason, quotation = shorten(fields.get("reason") or "It gave no reason.", 300), fields.get("quote", "")
    finding = f"The verifier calls the gold {'wrong' if is_wrong else 'right'}"
    confidence, shown = _confidence(fields), ""
    if not entry.source.turns:
        agreeing = _agreeing(entry, answers, is_wrong)
        confidence *= max(agreeing, 0.5) / len(answers)
        finding += f", as {agreeing} of its {len(answers)} blind answers bear out"
    elif turn := _quoted_turn(quotation, entry.source.turns):
        shown = quote(turn, quotation)
    else:
        said = f"{finding}, but its quotation is not in the source: {reason}"
        return Flag(item.id, _UNQUOTED_WRONG, "verifier", said) if is_wrong else None
    if not is_wrong:
        return Flag(item.id, _RIGHT * max(2 * confidence - 1, 0.1), "verifier", f"{finding}: {reason}", shown)
    proposal = gist(entry, fields.get("gold", ""))
    is_new = normalize(proposal) not in map(normalize, entry.short_golds) and not is_refusal(proposal)
    proposal = proposal if is_new and confidence > 0.5 and entry.is_of_kind(proposal) else ""
    return Flag(item.id, _WRONG * confidence, "verifier", f"{finding}: {reason}", shown, proposal)


def _confidence(fields: dict[str, str]) -> float:
    """From a half to 1, whether it came as a percentage or as a fraction."""
    stated = next((number.value for number in find_quantities(fields.get("confidence", ""))), 0.75)
    return min(max(stated / 100 if stated > 1 else stated, 0.5), 1)


def _agreeing(entry: KeyEntry, answers: Sequence[str], is_wrong: bool) -> int:
    """How many blind answers give the gold; or, against it, how many give one and the same other answer."""
    gists = [gist(entry, answer) for answer in answers]
    others = [said for said in gists if not states_gold(entry, said)]
    if not is_wrong:
        return sum(gives_gold(entry, said) for said in gists)
    leads = camps(entry, others)
    return max(Counter(leads[said] for said in others if said in leads).values(), default=0)


def _quoted_turn(quotation: str, turns: Iterable[Turn]) -> Turn | None:
    """The turn that has these words in this order. Case, punctuation and the line's heading do not matter."""
    wanted = words(quotation)
    for turn in turns if wanted else ():
        heading = words(f"{turn.id} {turn.speaker}")
        if f" {' '.join(wanted)} " in f" {' '.join((*heading, *words(turn.shown)))} ":
            said = sum(word not in heading for word in wanted)
            if said >= min(_FEWEST_WORDS, len(words(turn.shown)) or 1):
                return turn
    return None
