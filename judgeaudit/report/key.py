"""The report's account of the corpus: its size, its key, its flags, and the probes made from it."""

from collections import Counter

from judgeaudit.gold.ranking import STRONG
from judgeaudit.metrics import Lookup, Measured, Row
from judgeaudit.metrics.estimated_ceiling import estimated_ceiling
from judgeaudit.records import Flag
from judgeaudit.report import model
from judgeaudit.store import RunFacts, Store


def corpus_summary(facts: RunFacts, measured: Measured) -> model.CorpusSummary:
    (whole,) = measured("corpus_counts").where(category=None)
    return model.CorpusSummary(
        name=facts.corpus_name,
        unanswerable=whole["items"] - whole["answerable"],
        categories={row["category"]: row["items"] for row in measured("corpus_counts") if row["category"]},
        **{name: whole[name] for name in ("items", "answerable", "groups", "repeated")},
    )


def ceiling(store: Store, measured: Measured) -> model.Ceiling:
    (counts,) = measured("corpus_counts").where(category=None)
    key, standing = None, measured("key_ceiling")
    if store.facts.corrections and (whole := standing.row(category=None)):
        key = model.KeyCeiling(
            value=whole["value"],
            by_category={row["category"]: row["value"] for row in standing if row["category"]},
            items=whole["items"],
            errors=whole["corrected"] + whole["broken"],
            without_replacement=whole["broken"],
            dropped=counts["dropped"],
            made_answerable=counts["made_answerable"],
        )
    estimate = estimated_ceiling(store)
    return model.Ceiling(
        key, estimate.overall if estimate else None, estimate.by_category if estimate else {}
    )


def flags(measured: Measured) -> model.Flags:
    counts = measured("flag_counts")
    by_kind = _totals(counts, "kind", "flags")
    return model.Flags(
        count=by_kind.total(),
        strong=sum(row["flags"] for row in counts if row["score"] >= STRONG),
        decided=sum(row["decided"] for row in counts),
        by_kind=dict(by_kind.most_common()),
        top=[_flagged(row) for row in measured("top_flags")],
    )


def _flagged(row: Row) -> model.FlaggedItem:
    flag = Flag(
        **{name: row[name] for name in ("item_id", "score", "kind", "reason", "quote", "proposed_gold")},
        proposed_evidence=tuple(turn.strip() for turn in row["proposed_evidence"].split(";") if turn),
    )
    return model.FlaggedItem(flag, row["question"], row["gold"], row["category"], row["status"])


def probe_summary(facts: RunFacts, measured: Measured) -> model.ProbeSummary:
    families = [
        model.FamilySummary(
            name=row["family"],
            description=facts.descriptions.get(row["family"], ""),
            **{name: row[name] for name in ("truth", "answerable", "source", "probes", "items", "role")},
        )
        for row in measured("probe_coverage")
    ]
    (counts,) = measured("corpus_counts").where(category=None)
    skips, labels = measured("skip_reasons").by("family"), measured("probe_label_counts")
    return model.ProbeSummary(
        families=families,
        coverage={row["truth"]: row["items"] / counts["answerable"] for row in measured("truth_coverage")},
        skips={family: _totals(rows, "reason", "items") for family, rows in skips.items()},
        left_out=counts["without_gold"] if facts.descriptions else 0,
        version=facts.probes_version,
        labels_by_truth={t: _totals(rows, "label", "probes") for t, rows in labels.by("truth").items()},
        labels_by_family={f: _totals(rows, "label", "probes") for f, rows in labels.by("family").items()},
    )


def _totals(rows: Lookup, by: str, counted: str) -> Counter[str]:
    return Counter({name: sum(row[counted] for row in alike) for name, alike in rows.by(by).items()})
