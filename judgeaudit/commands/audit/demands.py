"""Checks what an audit is to be held against: a claimed score, limits on mistakes, and a baseline."""

import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.formats import read_text
from judgeaudit.options import Options
from judgeaudit.records import Corpus
from judgeaudit.stats.comparisons import as_fraction
from judgeaudit.store import RunFacts


def demands(options: Options, corpus: Corpus, truths: Mapping[str, str]) -> RunFacts:
    """Those of a run's facts that its claims and gates need. `truths` has each family's."""
    baseline, version = _baseline(Path(options.baseline)) if options.baseline else (None, 1)
    categories = {item.category for item in corpus.items if item.answerable and item.category}
    _check_names("--claim", options.claim, categories, "a category with answerable items")
    right = {family for family, truth in truths.items() if truth == "right"}
    return RunFacts(
        claims={category: as_fraction(value) for category, value in options.claim.items()},
        limits={
            "false_accept": _limits("--max-false-accept", options.max_false_accept, truths.keys() - right),
            "false_reject": _limits("--max-false-reject", options.max_false_reject, right),
        },
        require_tested=options.require_tested,
        baseline=baseline,
        baseline_probes_version=version,
    )


def _check_names(flag: str, given: Mapping[str, float], known: Collection[str], kind: str) -> None:
    for name in given:
        if name and name not in known:
            raise InputError(f"{flag}: {name} is not {kind}. {suggest(name, sorted(known))}")


def _limits(flag: str, given: Mapping[str, float], families: Collection[str]) -> dict[str, float]:
    _check_names(flag, given, families, "a family of this audit that can show that mistake")
    for limit in given.values():
        if not 0 <= limit <= 1:
            raise InputError(f"{flag} {limit:g}: give a fraction from 0 to 1, as in 0.1 for 10%.")
    return dict(given)


def _baseline(path: Path) -> tuple[dict[str, Any], int]:
    """Each judge's rates in an earlier report.json, as value, low, high and n; and its probes' version."""

    def ends(rate: Any) -> list[float] | None:
        return rate and [*(float(rate[part]) for part in ("value", "low", "high")), int(rate["n"])]

    text = read_text(path)
    try:
        report = json.loads(text)
        version = int(report.get("probes", {}).get("version", 1))
        rates = {
            judge["name"]: {
                "false_accept": ends(judge["false_accept"]),
                "false_reject": ends(judge["false_reject"]),
                "families": {name: ends(rate) for name, rate in judge["families"].items()},
            }
            for judge in report["judges"]
            if judge["families"]
        }
    except (ValueError, KeyError, TypeError, AttributeError):
        rates = {}
    if not rates:
        raise InputError(
            f"{path}: no judge's rates here. Give --baseline the report.json of an earlier audit."
        )
    return rates, version
