"""The report's tables and figures, in the order that every view shows them."""

from judgeaudit.report.model import Report
from judgeaudit.report.tables import judge, key, scale, score
from judgeaudit.report.tables.table import Table

__all__ = ["Table", "judge", "key", "scale", "score", "sections"]


def sections(report: Report) -> dict[str, list[Table]]:
    systems = dict.fromkeys(system.name for system in report.systems)
    parts = {
        "judge": [
            judge.gates(report),
            judge.mistakes(report),
            score.compared("Judges compared on the same probes", report.judge_comparisons),
            judge.self_check(report),
            judge.families(report),
            *(judge.by_category(report, each) for each in report.judges),
            *(judge.tolerance(report, each) for each in report.judges),
            judge.probe_labels(report),
            judge.probes_made(report),
        ],
        "key": [key.ceilings(report), key.rank_moves(report), key.errors(report), key.flags(report)],
        "score": [
            scale.whole(report),
            score.systems(report),
            *(score.compared(f"Systems compared under {r.judge}", r.comparisons) for r in report.rankings),
            score.abstention(report),
            score.confidence(report),
            score.labelled(report),
            *(score.details(report, name) for name in systems),
        ],
    }
    return {part: [table for table in tables if table.rows] for part, tables in parts.items()}
