"""The tables about the answer key."""

from judgeaudit.report import links
from judgeaudit.report.model import Report
from judgeaudit.report.tables.table import (
    Line,
    Table,
    categories,
    rated,
    sized,
)

FLAGS_SHOWN = 15


def ceilings(report: Report) -> Table:
    ceiling = report.ceiling
    ceilings = [(category or "All", *ceiling.on(category)) for category in (None, *categories(report))]
    rows: list[Line] = [
        [label, rated(key), rated(estimate)]
        for label, key, estimate in ceilings
        if key is not None or estimate
    ]
    note = (
        "The key's ceiling counts confirmed errors only. The estimate comes from a reviewed random sample, "
        "so it allows for errors that nobody has found."
    )
    if ceiling.key and ceiling.key.dropped:
        note += f" Dropped items ({ceiling.key.dropped:,}) are in neither."
    return Table("Ceilings", ["Category", "Key's ceiling", "Estimated"], rows, note, "ceilings")


def rank_moves(report: Report) -> Table:
    rows: list[Line] = [
        [
            move.system,
            move.judge,
            rated(move.before, links.score(move.judge, move.system)),
            sized(move.after, links.corrected_key(move.judge, move.system)),
            f"{move.rank_before} → {move.rank_after}",
        ]
        for move in report.rank_moves
    ]
    note = "The corrected key leaves out broken and dropped items; recorded verdicts, corrected ones too."
    columns = ["System", "Judge", "Published key", "Corrected key", "Rank"]
    return Table("Scores before and after the corrections", columns, rows, note)


def errors(report: Report) -> Table:
    rows = [
        [e["item_id"], e["question"], e["gold"], e["new_gold"] or "none yet", e["reason"], e["source"]]
        for e in report.examples.errors
    ]
    total = report.ceiling.key.errors if report.ceiling.key else 0
    note = f"Showing {len(rows):,} of {total:,}."
    if len(rows) < total:
        note += f' For all of them: judgeaudit sql {report.examples.folder} "FROM corrections"'
    columns = ["Item", "Question", "Gold", "Corrected gold", "Why", "Source"]
    return Table("Confirmed errors", columns, rows, note, "errors", folded=len(rows) > FLAGS_SHOWN)


def flags(report: Report) -> Table:
    top = report.flags.top[:FLAGS_SHOWN] if report.flags else []
    rows = [[each.flag.item_id, each.question, each.gold, each.flag.reason] for each in top]
    columns = ["Item", "Question", "Gold", "Why"]
    return Table("Most suspect golds", columns, rows, "A flag is not an error.", "flags", folded=True)
