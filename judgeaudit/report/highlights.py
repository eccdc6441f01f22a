"""What a first screen singles out: the worst judge's worst families, and one real mistake."""

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.examples import Example, is_mistake, shown
from judgeaudit.report.grading import badness
from judgeaudit.report.model import FamilySummary, Report
from judgeaudit.report.wording import named, sentence

WORST = 3
"""How many families are singled out."""
LONG = 240
"""Characters of question, gold and answer that one takes in at a glance."""


def worst_families(report: Report) -> list[tuple[FamilySummary, Rate]]:
    """The families on which it errs, with their shares of mistakes."""
    accepted = report.worst_judge.families
    rated = [
        (f, f.mistakes(rate))
        for f in report.probes.families
        if f.in_headline and (rate := accepted.get(f.name))
    ]
    return sorted((pair for pair in rated if pair[1].value), key=lambda pair: badness(pair[1]), reverse=True)


def telling_example(report: Report) -> Example | None:
    """An answer that it wrongly accepted, or else one that it wrongly rejected. `others` are like it."""
    judge, families = report.worst_judge.name, [family for family, _ in worst_families(report)]
    families[:WORST] = sorted(families[:WORST], key=lambda family: family.truth != "wrong")  # the plainest
    places = [
        *(links.family(judge, family.name) for family in families if family.truth != "right"),
        links.labelled(judge, "false_accept"),
        links.labelled(judge, "false_reject"),
        *(links.family(judge, family.name) for family in families if family.truth == "right"),
    ]
    for place in places:
        if found := list(filter(is_mistake, shown(report.examples.behind(place)))):
            return {**min(found, key=_effort), "others": place}
    return None


def caption(example: Example) -> str:
    did, label = ("rejected", "right") if example["should_pass"] else ("accepted", "wrong")
    kind = f"{example['truth']} answer" if example["family"] else f"real answer, labelled {label}"
    sometimes = " in some repeats" if example["agreed"] else ""
    return f"{sentence(named(example['judge']))} {did} this {kind}{sometimes}"


def _effort(example: Example) -> tuple[bool, float, int]:
    """A plain case comes first: not in doubt, misjudged in every repeat, and short."""
    length = len(example["question"] + example["gold"] + (example["answer"] or ""))
    doubtful = example["gold_status"] != "standing" or example["label"] in ("right", "arguable")
    return doubtful, example["agreed"], length // LONG
