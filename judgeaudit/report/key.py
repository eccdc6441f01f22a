"""The report's account of the corpus: its size, its key, its flags, and the probes made from it."""

from judgeaudit.gold.ranking import LIKELY
from judgeaudit.metrics import Measured, measure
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

FLAGS_SHOWN = 1500


def corpus_summary(store: Store) -> CorpusSummary:
    (counts,) = store.rows(
        "SELECT count(*) AS items, count(*) FILTER (answerable) AS answerable, "
        "count(*) FILTER (NOT answerable) AS unanswerable, count(DISTINCT group_id) AS groups FROM items"
    )
    categories = store.rows(
        "SELECT category, count(*) AS n FROM items WHERE category <> '' GROUP BY 1 ORDER BY 1"
    )
    return CorpusSummary(
        store.facts.corpus_name, **counts, categories={row["category"]: row["n"] for row in categories}
    )


def ceiling(store: Store) -> Ceiling:
    estimate = estimated_ceiling(store)
    return Ceiling(
        key=_key_ceiling(store),
        estimated=estimate.overall if estimate else None,
        estimated_by_category=estimate.by_category if estimate else {},
    )


def _key_ceiling(store: Store) -> KeyCeiling | None:
    rows = Measured(store, "key_ceiling", "category")
    whole = rows.row(None)
    if whole is None or not store.facts.corrections:
        return None
    return KeyCeiling(
        value=whole["value"],
        by_category={row["category"]: row["value"] for row in rows.rows() if row["category"]},
        items=whole["items"],
        errors=whole["corrected"] + whole["broken"],
        without_replacement=whole["broken"],
        dropped=len(store.rows("SELECT item_id FROM answer_key WHERE answerable AND status = 'dropped'")),
        made_answerable=len(store.rows("FROM answer_key WHERE NOT answerable AND status = 'corrected'")),
    )


def flags(store: Store) -> Flags | None:
    if not store.facts.key_checked:
        return None
    kinds = store.rows("SELECT kind, count(*) AS n FROM flags GROUP BY kind ORDER BY n DESC, kind")
    rows = store.rows("FROM flags JOIN answer_key USING (item_id) ORDER BY rank LIMIT ?", [FLAGS_SHOWN])
    top = [
        FlaggedItem(
            Flag(
                **{
                    name: row[name]
                    for name in ("item_id", "score", "kind", "reason", "quote", "proposed_gold")
                },
                proposed_evidence=tuple(turn.strip() for turn in row["proposed_evidence"].split(";") if turn),
            ),
            *(row[name] for name in ("question", "gold", "category", "status")),
        )
        for row in rows
    ]
    (counts,) = store.rows(
        "SELECT count(*) AS count, count(*) FILTER (score >= ?) AS strong, "
        "count(*) FILTER (item_id IN (SELECT item_id FROM corrections)) AS decided FROM flags",
        [LIKELY],
    )
    return Flags(**counts, by_kind={row["kind"]: row["n"] for row in kinds}, top=top)


def probe_summary(store: Store, corpus: CorpusSummary) -> ProbeSummary:
    generated = store.facts.descriptions
    families = [
        FamilySummary(
            name=row["family"],
            description=generated.get(row["family"], ""),
            **{name: row[name] for name in ("truth", "answerable", "source", "probes", "items")},
        )
        for row in measure(store, "probe_coverage")
    ]
    covered = store.rows(
        "SELECT truth, count(DISTINCT item_id) AS n FROM cases JOIN items USING (item_id) "
        "WHERE kind = 'probe' AND answerable AND NOT list_contains(?::VARCHAR[], name) "
        "GROUP BY 1 ORDER BY 1 DESC",
        [list(store.facts.generic_families)],
    )
    skips: dict[str, dict[str, int]] = {}
    for row in store.rows("FROM skips ORDER BY family, items DESC, reason"):
        skips.setdefault(row["family"], {})[row["reason"]] = row["items"]
    left_out = store.rows("SELECT item_id FROM answer_key WHERE status IN ('broken', 'dropped')")
    return ProbeSummary(
        families=families,
        coverage={row["truth"]: row["n"] / corpus.answerable for row in covered},
        skips=skips,
        left_out=len(left_out) if generated else 0,
    )
