"""What a first screen singles out: one judge, its worst families, and one real mistake."""

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.examples import Example, is_mistake, shown
from judgeaudit.report.grading import FEW
from judgeaudit.report.headlines import GRADES
from judgeaudit.report.links import Behind
from judgeaudit.report.model import FamilySummary, JudgeReport, Report
from judgeaudit.stats.intervals import complement

WORST = 3
"""How many families are singled out."""
LONG = 240
"""Characters of question, gold and answer that one takes in at a glance."""


def mistakes(family: FamilySummary, accepted: Rate) -> Rate:
    return complement(accepted) if family.truth == "right" else accepted


def badness(rate: Rate) -> float:
    """A share of mistakes, for ranking. One of a few probes is ranked by the low end of its interval."""
    return round(rate.value if rate.n >= FEW else rate.low, 9)


def worst_families(report: Report, judge: JudgeReport) -> list[tuple[FamilySummary, Rate]]:
    """The families on which it errs, with their shares of mistakes."""
    rated = [
        (family, mistakes(family, accepted))
        for family in report.probes.families
        if family.answerable and family.role == "headline" and (accepted := judge.families.get(family.name))
    ]
    return sorted((pair for pair in rated if pair[1].value), key=lambda pair: (-badness(pair[1]), -pair[1].n))


def worst_judge(report: Report) -> JudgeReport | None:
    """The one that the first verdict speaks of."""
    return min(report.judges, key=lambda judge: list(GRADES).index(judge.grade), default=None)


def telling_example(report: Report) -> Example | None:
    """An answer that the worst judge wrongly accepted, or else one that it wrongly rejected."""
    if not (judge := worst_judge(report)):
        return None
    families = [family for family, _ in worst_families(report, judge)]
    families[:WORST] = sorted(families[:WORST], key=lambda family: family.truth != "wrong")  # the plainest
    places = [
        *(links.family(judge.name, family.name) for family in families if family.truth != "right"),
        links.labelled(judge.name, right=False),
        links.labelled(judge.name, right=True),
        *(links.family(judge.name, family.name) for family in families if family.truth == "right"),
    ]
    for place in places:
        if found := [each for each in shown(report.examples.behind(place)) if is_mistake(each.traits)]:
            return min(found, key=_effort)
    return None


def caption(example: Example) -> str:
    traits = example.traits
    judge = "The recorded judge" if traits["judge"] == "recorded" else traits["judge"]
    kind = f"{traits['truth']} answer" if traits["family"] else "real answer, labelled "
    kind += "" if traits["family"] else "right" if traits["should_pass"] else "wrong"
    sometimes = " in some repeats" * (traits["agreed"] > 0)
    return f"{judge} {'rejected' if traits['should_pass'] else 'accepted'} this {kind}{sometimes}"


def others_like(example: Example) -> Behind:
    traits = example.traits
    if traits["family"]:
        return links.family(traits["judge"], traits["family"])
    return links.labelled(traits["judge"], traits["should_pass"])


def _effort(example: Example) -> tuple[bool, float, int]:
    """A plain case comes first: not in doubt, misjudged in every repeat, and short."""
    length = len(example.question + example.gold + (example.answer or ""))
    doubtful = example.traits["gold_status"] != "standing" or example.traits["label"] in ("right", "arguable")
    return doubtful, example.traits["agreed"], length // LONG
