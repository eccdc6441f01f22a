"""The three answers in plain words. A headline is the short form of a finding, in the same sentences."""

from judgeaudit.report.findings import judge, key, score
from judgeaudit.report.model import Figures, Findings, Headlines


def headlines(figures: Figures) -> Headlines:
    by_judge = {each.name: judge.headline(each, figures.probes) for each in figures.judges}
    return Headlines(
        judge=judge.of_all(figures, by_judge),
        key=key.headline(figures),
        score=score.headline(figures),
        by_judge=by_judge,
        coverage=judge.coverage(figures.worst_judge, figures.probes),
    )


def in_full(figures: Figures) -> Findings:
    judges = [" ".join(judge.finding(each)) for each in figures.judges]
    return Findings(judges, list(key.findings(figures)), score.findings(figures))
