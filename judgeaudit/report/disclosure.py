"""Everything a reader needs to repeat an audit."""

import json
from collections.abc import Mapping
from typing import Any

from judgeaudit.records import NO_ANSWER
from judgeaudit.report.model import Disclosure
from judgeaudit.report.systems import system_details
from judgeaudit.store import Store

METHOD = {
    "False accepts": "on answerable items: the mean of each truth's families, then of the truths",
    "Intervals": "95%, with groups as clusters, unless named finite-population",
    "Unscored replies": "in no rate, as neither accept nor reject; shown with the bounds they imply",
    "Gold of an unanswerable item": NO_ANSWER,
}


def disclosure(store: Store) -> Disclosure:
    facts = store.facts
    decided = facts.decisions
    run = {
        "judgeaudit": facts.version,
        "Command": facts.command,
        "Corpus": f"{facts.corpus_name} ({facts.corpus_format})",
        "Corpus SHA-256": facts.corpus_checksum,
        **{f"SHA-256 of {name}": checksum for name, checksum in facts.files.items()},
        **({"Review decisions": f"{decided:,}, in the folder's corrections.csv"} if decided else {}),
        "Seed": str(facts.seed),
        "Probes judged": facts.sampling,
        "Repeats": f"{facts.repeats} for model judges; averaged, so that each answer counts once",
        **METHOD,
    }
    judges = store.rows("FROM judges ORDER BY position")
    return Disclosure(
        run,
        {row["judge"]: json.loads(row["details"]) for row in judges},
        {name: _system(details) for name, details in system_details(store).items()},
    )


def _system(details: Mapping[str, Any]) -> dict[str, str]:
    budget = details["retrieval_budget"]
    disclosed = {
        "File": f"{details['file']} ({details['format']})",
        "SHA-256": details["checksum"],
        "Retrieval budget": f"{budget:,} memories a question" if budget else "unknown",
        "Refusals": details["refusals"],
    }
    if details["recorded"]:
        disclosed["Recorded judge"] = (
            f"model {details['judge_model'] or 'unknown'}; prompt and parser unknown"
        )
    if details["notes"]:
        disclosed["Notes"] = " ".join(details["notes"])
    return disclosed
