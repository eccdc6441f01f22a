"""Everything a reader needs to repeat an audit: a paragraph for a methods section, and the details."""

import json
from collections.abc import Iterator, Sequence

from judgeaudit.metrics import Row
from judgeaudit.records import NO_ANSWER
from judgeaudit.report.model import Disclosure, Figures
from judgeaudit.report.systems import system_details
from judgeaudit.report.wording import count, grouped, joined
from judgeaudit.store import RunFacts, Store

AVERAGING = (
    "the mean over families within each of wrong, vague and partial answers, and then over those; "
    "a family of fewer than ten probes is left out beside larger ones"
)
_SOURCES = {"generated": "made by rule", "model-written": "written by a model", "imported": "read from files"}
_JUDGES = """
    SELECT
        judge, judges.kind, details, coalesce(max(repeat) + 1, 0) AS repeats,
        count(*) FILTER (outcome = 'unscored') AS unscored,
        count(*) FILTER (cases.kind = 'probe' AND repeat = 0) AS probes,
        count(*) FILTER (cases.kind = 'answer' AND repeat = 0) AS answers
    FROM judges LEFT JOIN (verdicts JOIN cases USING (case_id)) USING (judge)
    GROUP BY judge, judges.kind, details, position ORDER BY position
"""


def disclosure(store: Store, figures: Figures) -> Disclosure:
    facts, probes = store.facts, sum(family.probes for family in figures.probes.families)
    judges = [{**row, "details": json.loads(row["details"])} for row in store.rows(_JUDGES)]
    sentences = [
        *_about_inputs(store, figures),
        *_about_judges(judges, facts, probes),
        *facts.adapted,
        *_about_figures(facts, figures, judges),
    ]
    sampled = [f"{j['probes']:,} of {probes:,} by {j['judge']}" for j in judges if 0 < j["probes"] < probes]
    repeated = [f"{judge['repeats']} for {judge['judge']}" for judge in judges if judge["repeats"] > 1]
    decided = {"Review decisions": f"{facts.decisions:,}, in the folder's corrections.csv"}
    run = {
        "judgeaudit": facts.version,
        "Command": facts.command,
        "Corpus": f"{facts.corpus_name} ({facts.corpus_format})",
        "Corpus SHA-256": facts.corpus_checksum,
        **{f"SHA-256 of {name}": checksum for name, checksum in facts.files.items()},
        **(decided if facts.decisions else {}),
        "Seed": str(facts.seed),
        "Probes judged": joined(sampled) if sampled else "all",
        "Repeats": f"{joined(repeated)}; averaged, so that each answer counts once" if repeated else "none",
        "False accepts": f"on answerable items: {AVERAGING}",
        "Intervals": "95%, with groups as clusters, unless named finite-population",
        "Unscored replies": f"{sum(judge['unscored'] for judge in judges):,}; they are in no rate",
        "Gold of an unanswerable item": f"its own explanation, or else: {NO_ANSWER}",
    }
    return Disclosure(
        methods=" ".join(sentences),
        run=run,
        judges={judge["judge"]: judge["details"] for judge in judges},
        systems={name: _system(details) for name, details in system_details(store).items()},
    )


def _about_inputs(store: Store, figures: Figures) -> Iterator[str]:
    facts, corpus, probes = store.facts, figures.corpus, figures.probes
    unanswerable = f", {corpus.unanswerable:,} of them unanswerable" * bool(corpus.unanswerable)
    yield (
        f"We audited the grading of {corpus.name} ({count(corpus.items, 'item')}{unanswerable}) "
        f"with judgeaudit {facts.version}, seed {facts.seed}."
    )
    if sources := store.rows("SELECT source, count(*) AS n FROM probes GROUP BY source ORDER BY source"):
        origins = joined(f"{row['n']:,} {_SOURCES[row['source']]}" for row in sources)
        version = f"; probe version {probes.version}" * bool(facts.descriptions)
        yield (
            "The probes are answers meant to be wrong, vague, partial or right, in "
            f"{count(len(probes.families), 'family')} ({origins}{version})."
        )
    if systems := {system.name for system in figures.systems}:
        labels = store.rows("SELECT count(human) AS n FROM answers")[0]["n"]
        labelled = f", and {labels:,} of them had labels" * bool(labels)
        yield f"Real answers came from {count(len(systems), 'system')}{labelled}."
    if checked := sum(sum(labels.values()) for labels in probes.labels_by_truth.values()):
        yield f"A sample of {count(checked, 'probe')} was labelled blind."
    if facts.key_checked:
        verified = ", and a model read the most suspect" * ("verifier" in (facts.arguments or ()))
        yield f"Automatic checks flagged suspect gold answers{verified}; a flag alone changed no figure."
    if facts.corrections:
        yield f"We applied {count(facts.corrections, 'decision')} about the answer key."


def _about_judges(judges: Sequence[Row], facts: RunFacts, probes: int) -> Iterator[str]:
    """Judges that did the same share a sentence."""
    works = [(_work(judge, facts, probes), judge) for judge in judges]
    for work in (work for work, judge in works if judge["kind"] == "recorded"):
        yield f"Verdicts that came with the input files, and were not run again, cover {work}."
    for work, names in grouped((work, _who(j)) for work, j in works if j["kind"] != "recorded").items():
        who = f"judges {joined(names)} each" if names[1:] else f"judge {names[0]}"
        yield f"The {who} graded {work}."


def _work(judge: Row, facts: RunFacts, probes: int) -> str:
    taken = judge["probes"]
    graded = []
    if taken:
        share = "all " if taken == probes else f"{taken:,} of the "
        is_sample = taken < probes and judge["kind"] != "recorded" and not facts.stopped
        graded.append(f"{share}{count(probes, 'probe')}" + f" ({_sampling(facts)})" * is_sample)
    if judge["answers"]:
        graded.append(count(judge["answers"], "real answer"))
    times = f", up to {judge['repeats']} times each, with repeats averaged" * (judge["repeats"] > 1)
    unscored = f"; {count(judge['unscored'], 'verdict')} went unscored" if judge["unscored"] else ""
    return f"{joined(graded or ['nothing'])}{times}{unscored}"


def _sampling(facts: RunFacts) -> str:
    if facts.budget:
        return f"a budget of {count(facts.budget, 'call')}, most of them spent on families in doubt"
    until = f", until its finite-population interval was ±{facts.precision:g}" if facts.precision else ""
    return f"a random sample of each family{until}"


def _who(judge: Row) -> str:
    name, kind, details = judge["judge"], judge["kind"], judge["details"]
    described = {
        "": {"rules": "rules, not a language model", "function": "the user's own code"}.get(kind),
        "the majority of ": details.get("Members"),
        "model ": kind == "model" and details.get("model") != name and details.get("model"),
        "answered by ": details.get("endpoint"),
        "prompt: ": details.get("prompt name"),
        "parameters: ": details.get("parameters") != "{}" and details.get("parameters"),
        "parser: ": "prompt" in details and details.get("parser"),
    }
    return f"{name} ({'; '.join(lead + text for lead, text in described.items() if text)})"


def _about_figures(facts: RunFacts, figures: Figures, judges: Sequence[Row]) -> Iterator[str]:
    if facts.stopped:
        yield "Judging stopped early, so the figures are partial."
    if any(judge["unscored"] for judge in judges):
        yield "Unscored verdicts count as neither accept nor reject."
    if figures.probes.families[1:] and not facts.scale_only and any(judge["probes"] for judge in judges):
        yield f"The false-accept rate is {AVERAGING}."
    if any(judge.self_check and judge.truths for judge in figures.judges):
        yield "Judges with known faults were run on the same probes, to find which faults they could expose."
    groups, items = figures.corpus.groups, figures.corpus.items
    units = f"the {groups:,} groups of items as clusters" if 1 < groups < items else "items as independent"
    yield f"Intervals are 95%, and treat {units}, unless named finite-population."


def _system(details: Row) -> dict[str, str]:
    budget = details["retrieval_budget"]
    disclosed = {
        "File": f"{details['file']} ({details['format']})",
        "SHA-256": details["checksum"],
        "Retrieval budget": f"{budget:,} memories a question" if budget else "unknown",
        "Refusals": details["refusals"],
    }
    if details["recorded"]:
        model = details["judge_model"] or "unknown"
        disclosed["Recorded judge"] = f"model {model}; prompt and parser unknown"
    if details["notes"]:
        disclosed["Notes"] = " ".join(details["notes"])
    return disclosed
