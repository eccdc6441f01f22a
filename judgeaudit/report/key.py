"""The report's account of the corpus: its size, its key, its flags, and the probes made from it."""

from collections import Counter
from collections.abc import Iterable

from judgeaudit.gold.ranking import STRONG
from judgeaudit.metrics import Measured, Row, measure
from judgeaudit.metrics.estimated_ceiling import estimated_ceiling
from judgeaudit.records import Flag
from judgeaudit.report.model import (
    Ceiling,
    CorpusSummary,
    FamilySummary,
    FlaggedItem,
    Flags,
    KeyCeiling,
    ProbeSummary,
)
from judgeaudit.store import Store


def corpus_summary(store: Store, counts: Measured) -> CorpusSummary:
    (whole,) = counts.rows(None)
    return CorpusSummary(
        name=store.facts.corpus_name,
        unanswerable=whole["items"] - whole["answerable"],
        categories={row["category"]: row["items"] for row in counts.rows() if row["category"]},
        **{name: whole[name] for name in ("items", "answerable", "groups", "repeated")},
    )


def ceiling(store: Store, counts: Row, key: Measured) -> Ceiling:
    estimate = estimated_ceiling(store)
    return Ceiling(
        key=_key_ceiling(counts, key) if store.facts.corrections else None,
        estimated=estimate.overall if estimate else None,
        estimated_by_category=estimate.by_category if estimate else {},
    )


def _key_ceiling(counts: Row, key: Measured) -> KeyCeiling | None:
    whole = key.row(None)
    if whole is None:
        return None
    return KeyCeiling(
        value=whole["value"],
        by_category={row["category"]: row["value"] for row in key.rows() if row["category"]},
        items=whole["items"],
        errors=whole["corrected"] + whole["broken"],
        without_replacement=whole["broken"],
        dropped=counts["dropped"],
        made_answerable=counts["made_answerable"],
    )


def flags(store: Store) -> Flags | None:
    if not store.facts.key_checked:
        return None
    counts = measure(store, "flag_counts")
    by_kind: Counter[str] = Counter()
    for row in counts:
        by_kind[row["kind"]] += row["flags"]
    return Flags(
        count=by_kind.total(),
        strong=sum(row["flags"] for row in counts if row["score"] >= STRONG),
        decided=sum(row["decided"] for row in counts),
        by_kind=dict(by_kind.most_common()),
        top=[_flagged(row) for row in measure(store, "top_flags")],
    )


def _flagged(row: Row) -> FlaggedItem:
    flag = Flag(
        **{name: row[name] for name in ("item_id", "score", "kind", "reason", "quote", "proposed_gold")},
        proposed_evidence=tuple(turn.strip() for turn in row["proposed_evidence"].split(";") if turn),
    )
    return FlaggedItem(flag, row["question"], row["gold"], row["category"], row["status"])


def probe_summary(store: Store, counts: Row) -> ProbeSummary:
    facts = store.facts
    families = [
        FamilySummary(
            name=row["family"],
            description=facts.descriptions.get(row["family"], ""),
            **{name: row[name] for name in ("truth", "answerable", "source", "probes", "items", "role")},
        )
        for row in measure(store, "probe_coverage")
    ]
    labels = measure(store, "probe_label_counts")
    return ProbeSummary(
        families=families,
        coverage={r["truth"]: r["items"] / counts["answerable"] for r in measure(store, "truth_coverage")},
        skips=_totals(measure(store, "skip_reasons"), "family", "reason", "items"),
        left_out=counts["without_gold"] if facts.descriptions else 0,
        version=facts.probes_version,
        labels_by_truth=_totals(labels, "truth", "label", "probes"),
        labels_by_family=_totals(labels, "family", "label", "probes"),
    )


def _totals(rows: Iterable[Row], outer: str, inner: str, counted: str) -> dict[str, dict[str, int]]:
    totals: dict[str, dict[str, int]] = {}
    for row in rows:
        within = totals.setdefault(row[outer], {})
        within[row[inner]] = within.get(row[inner], 0) + row[counted]
    return totals
