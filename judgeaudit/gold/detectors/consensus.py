"""Systems that agree with each other against the gold. This needs no evidence."""

from collections.abc import Iterator

from judgeaudit.facts import find_quantities, is_refusal, parse_date, yes_no
from judgeaudit.gold.claim import Claim
from judgeaudit.gold.timeline import stated
from judgeaudit.gold.words import among, quoted, shorten, terms, without
from judgeaudit.records import Answer, Flag

_LONGEST_PROPOSAL = 120
_READ = 1000  # characters of an answer


def detect(claim: Claim) -> Iterator[Flag]:
    if not claim.item.answerable or not claim.answers:
        return
    verdicts = [(answer, _rejection(claim, answer)) for answer in claim.answers]
    judged = [(answer, rejection) for answer, rejection in verdicts if rejection is not None]
    against = [answer for answer, rejection in judged if rejection > 0.5]
    if not against or len(against) < len(judged) / 2:
        return
    texts = [answer.text[:_READ] for answer in against if answer.text and not _refuses(answer)]
    agreeing = _largest_camp(claim, texts)
    # One more system is imagined that gives the gold, so that a few systems count for less than many.
    share = (sum(rejection for _, rejection in judged) / (len(judged) + 1)) ** 2
    weight = 0.5 if _is_plainly_stated(claim) else 1
    if len(agreeing) > 1:
        shortest = min(agreeing, key=len)
        reason = f"{len(agreeing)} of {len(judged)} systems agree on another answer: {quoted([shortest])}."
        proposal = shorten(shortest, _READ) if len(shortest) <= _LONGEST_PROPOSAL else ""
        score = share * weight * (0.3 + 0.3 * len(agreeing) / len(judged))
        yield claim.flag("consensus", score, reason, proposed_gold=proposal)
    else:
        reason = f"{len(against)} of {len(judged)} systems' answers do not give the gold."
        yield claim.flag("consensus", share * weight * 0.3, reason)


def _rejection(claim: Claim, answer: Answer) -> float | None:
    """From 0 to 1, by the best authority there is: a label, the recorded verdicts, or else the words."""
    if answer.human is not None:
        return float(not answer.human)
    if scored := [outcome for outcome in answer.recorded if outcome != "unscored"]:
        return scored.count("reject") / len(scored)
    if answer.score is not None:
        return 1 - answer.score
    if not answer.text or not claim.item.golds:
        return None
    return float(not any(_gives(claim, answer.text, gold) for gold in claim.item.golds))


def _refuses(answer: Answer) -> bool:
    return is_refusal(answer.text or "") if answer.abstained is None else answer.abstained


def _gives(claim: Claim, text: str, other: str) -> bool:
    """Whether a text gives the same yes or no, date or number as the other, or half of its words."""
    if (yes := yes_no(other)) is not None and yes_no(text) is not None:
        return yes == yes_no(text)
    if claim.when and (period := parse_date(other)) and (given := parse_date(text)):
        return period.overlaps(given)
    wanted = without(claim.content(other), claim.asked)
    if not wanted and (numbers := {quantity.value for quantity in find_quantities(other, offsets=True)}):
        return any(quantity.value in numbers for quantity in find_quantities(text, offsets=True))
    wanted = wanted or terms(other)
    return 2 * sum(among(stem, terms(text)) for stem in wanted) >= len(wanted)


def _largest_camp(claim: Claim, texts: list[str]) -> list[str]:
    """The most answers that give what one of them gives, where that is not the gold."""
    new = [text for text in texts if not _is_only_part(claim, text)]
    camps = ([text for text in texts if _gives(claim, text, lead)] for lead in sorted(new, key=len)[:3])
    return max(camps, key=len, default=[])


def _is_only_part(claim: Claim, text: str) -> bool:
    told = without(claim.content(text), claim.asked)
    return bool(told) and not without(told, claim.told)


def _is_plainly_stated(claim: Claim) -> bool:
    """Where the evidence has the gold's date or every word of it, systems that miss it have likely failed."""
    if claim.when and (gold := claim.when.period):
        return any(dated.period.overlaps(gold) for dated in stated(claim, claim.cited))
    return bool(claim.told) and not without(claim.told, claim.source.said(claim.told, claim.cited))
