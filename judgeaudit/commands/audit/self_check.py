"""Tries the known-faulty judges on the probes that were judged, to learn what those could have found."""

from dataclasses import replace
from random import Random

from judgeaudit.commands.audit.judging import COLUMNS, SHUFFLED, cases_of
from judgeaudit.judges.faulty import FAULTS
from judgeaudit.options import PER_FAMILY, Options
from judgeaudit.records import Corpus
from judgeaudit.store import Store

GOLDS_READ = 500
"""How many golds are read to tell on what share of them each fault can arise."""

# Rule judges take every probe at no cost, so a seeded sample stands for theirs.
_JUDGED = f"""
    SELECT {COLUMNS}, truth = 'right'
    FROM ({SHUFFLED}) SEMI JOIN (FROM probes WHERE answerable AND role = 'headline') USING (case_id)
    WHERE answer IS NOT NULL AND case_id IN (SELECT case_id FROM verdicts) AND (
        place <= coalesce($size, place)
        OR case_id IN (SELECT case_id FROM verdicts JOIN judges USING (judge) WHERE kind <> 'rules')
    )
    ORDER BY item_id, case_id
"""


def self_check(store: Store, corpus: Corpus, options: Options) -> None:
    size = None if options.all_probes else options.per_family or PER_FAMILY
    rows = store.db.execute(_JUDGED, {"seed": options.seed, "size": size}).fetchall()
    cases = cases_of(corpus, [row[:-1] for row in rows])
    likenesses = (
        (case.id, fault.name, float(fault.likeness(case.item, case.candidate)))
        for case, (*_, is_right) in zip(cases, rows, strict=True)
        for fault in FAULTS
        if fault.rejects == is_right
    )
    store.insert("self_check", likenesses)
    answerable = [item for item in corpus.items if item.answerable]
    read = Random(options.seed).sample(answerable, min(len(answerable), GOLDS_READ))
    shares = {fault.name: sum(map(fault.can_arise, read)) / max(len(read), 1) for fault in FAULTS}
    store.facts = replace(store.facts, fault_shares=shares)
