"""Systems' answers as ballots on the key, which `votes.sql` counts. This needs no evidence."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from judgeaudit.facts import is_refusal
from judgeaudit.gold.camps import camps, gist, gives_gold, states_gold
from judgeaudit.gold.entry import KeyEntry
from judgeaudit.gold.timeline import stated
from judgeaudit.gold.words import quoted, without
from judgeaudit.records import Answer, Flag
from judgeaudit.store import Store

_TABLE = """
CREATE OR REPLACE TEMP TABLE ballots (
    item_id VARCHAR, category VARCHAR, trust DOUBLE, quote VARCHAR,
    system VARCHAR, miss DOUBLE, misjudged BOOLEAN, rival VARCHAR, proposal VARCHAR
)
"""
_REASONS = {
    "wrong key": "Looks like a wrong key: {agreeing} of {systems} systems agree on another answer, {rival}.",
    "several": "Looks like several right answers: {hits} of {systems} systems give the gold, "
    "and {agreeing} give {rival}.",
    "hard": "{misses} of {systems} systems miss the gold, without agreeing on another answer.",
    "judge": "Looks like a judge that rejects a right answer: {misjudged} of {systems} systems "
    "give the gold and are marked wrong.",
}


class Ballot(NamedTuple):
    item_id: str
    category: str
    trust: float  # how much a miss on this item says of its gold
    quote: str
    system: str
    miss: float  # 0 gives the gold, 1 does not
    misjudged: bool  # right, and rejected by its recorded verdicts
    rival: str | None  # what its camp answers; None for a hit or a refusal
    proposal: str


def cast(entry: KeyEntry) -> Iterator[Ballot]:
    item = entry.item
    if not item.answerable or not item.gold or len(entry.answers) < 2:
        return
    misses = {system: _miss(entry, answer) for system, answer in entry.answers.items()}
    against = {
        system: gist(entry, entry.answers[system].text or "")
        for system, miss in misses.items()
        if miss and miss > 0.5 and not _refuses(entry, entry.answers[system])
    }
    leads = camps(entry, list(against.values())) if len(against) > 1 else {}
    proposable = {lead for lead in set(leads.values()) if _is_proposable(entry, lead)}
    is_disputed = sum(map(bool, misses.values())) > 1
    trust, quote = (_trust(entry), entry.quotation()) if is_disputed else (1, "")
    for system, miss in misses.items():
        if miss is not None:
            lead = leads.get(against.get(system, ""), "")
            misjudged = miss == 0 and (_rejected(entry.answers[system]) or 0) > 0.5
            rival, proposal = item.spelled(lead) or None, lead if lead in proposable else ""
            yield Ballot(item.id, item.category, trust, quote, system, miss, misjudged, rival, proposal)


def count(store: Store, ballots: Iterable[Ballot]) -> list[Flag]:
    store.db.execute(_TABLE)
    store.insert("ballots", ballots)
    rows = store.rows(Path(__file__).with_suffix(".sql").read_text("utf-8"))
    store.db.execute("DROP TABLE ballots")
    return [
        Flag(row["item_id"], row["score"], row["kind"], _reason(row), row["quote"], row["proposal"])
        for row in rows
    ]


def _reason(row: dict[str, Any]) -> str:
    reason = _REASONS[row["looks_like"]].format_map(row | {"rival": quoted([row["rival"] or ""])})
    if row["has_copies"]:
        reason += f" Near-copies counted once, {row['agreeing']} are worth {row['voices']:.1f}."
    if row["inverted"]:
        reason += " Stronger systems miss it more than weaker ones."
    if row["is_rife"]:
        reason += f" Such items are rife in {quoted([row['category']])}: {row['rate']:.0%} of it."
    return reason


def _miss(entry: KeyEntry, answer: Answer) -> float | None:
    """From 0 to 1, by the best authority there is: a label, the recorded verdicts, or else the words.

    An answer that states the gold outright is no miss, whatever its verdict.
    """
    if answer.human is not None:
        miss = float(not answer.human)
    elif (rejected := _rejected(answer)) is not None:
        miss = rejected
    elif answer.score is not None:
        miss = 1 - answer.score
    elif answer.text:
        miss = float(not gives_gold(entry, gist(entry, answer.text)))
    else:
        return None
    said = gist(entry, answer.text) if miss and answer.text else ""
    return 0.0 if said and states_gold(entry, said) else miss


def _rejected(answer: Answer) -> float | None:
    scored = [outcome for outcome in answer.recorded if outcome != "unscored"]
    return scored.count("reject") / len(scored) if scored else None


def _refuses(entry: KeyEntry, answer: Answer) -> bool:
    if answer.abstained is not None:
        return answer.abstained
    return not entry.item.choices and is_refusal(answer.text or "", entry.item.question)


def _trust(entry: KeyEntry) -> float:
    """Systems also fail together: most of all where the evidence plainly has the gold."""
    if entry.when and (gold := entry.when.period):
        is_plain = any(dated.period.overlaps(gold) for dated in stated(entry, entry.cited))
    else:
        is_plain = bool(entry.told) and not without(entry.told, entry.source.said(entry.told, entry.cited))
    return 0.5 if is_plain else 1


def _is_proposable(entry: KeyEntry, rival: str) -> bool:
    """Short, of the kind asked for, and in the words of the evidence where there is any."""
    if entry.item.choices:
        return True
    told = without(entry.content(rival), entry.asked)
    is_unsaid = entry.evidence and (not told or without(told, entry.source.said(told, entry.evidence)))
    return len(rival) <= 120 and entry.is_of_kind(rival) and not is_unsaid
