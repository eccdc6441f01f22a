"""Can I trust this judge?"""

from collections.abc import Iterator

from judgeaudit.records import TRUTHS
from judgeaudit.report import links
from judgeaudit.report.grading import FEW, TOLERABLE, too_many
from judgeaudit.report.links import Links
from judgeaudit.report.model import Figures, Grade, Headline, JudgeReport, ProbeSummary, Tone
from judgeaudit.report.wording import count, joined, judge_title, named, percent, sentence, tolerance

GRADES: dict[Grade, tuple[str, Tone]] = {
    "useless": ("is useless: it hardly tells right from wrong", "bad"),
    "erratic": ("is unreliable both ways", "bad"),
    "lenient": ("is too lenient", "bad"),
    "harsh": ("is too harsh", "bad"),
    "blind": ("has a blind spot", "bad"),
    "unsettled": ("is not shown to be sound or unsound", "unknown"),
    "sound": ("holds up on these probes", "good"),
    "unmeasured": ("scored no probe, so its leniency is not measured", "unknown"),
}
OF_SEVERAL: dict[Tone, tuple[str, str]] = {  # worst first; said of one judge, and of more
    "bad": ("makes too many mistakes", "make too many mistakes"),
    "unknown": ("is not shown to be sound", "are not shown to be sound"),
    "good": ("holds up", "hold up"),
}


def headline(judge: JudgeReport, probes: ProbeSummary) -> Headline:
    link, (graded, tone) = Links(), _graded(judge)
    verdict = f"{sentence(named(judge.name))} {graded}"
    if tone == "bad" and judge.grade != "useless" and len(faults := _faults(judge)) == 1:
        verdict += f": it {link(faults[0], links.SELF_CHECK)}"
    if judge.real_errors and (judge.graded_by == "labels" or tone != "bad"):
        return Headline(verdict, f"It {_on_labels(judge, link)}.", tone, link)
    if not judge.truths:
        return Headline(verdict, "It has not been tried on answers known to be wrong.", tone, link)
    opening = "It"
    weak = judge.blind_spots + judge.suspects if judge.grade in ("blind", "unsettled") else []
    if weak and (accepted := judge.families[weak[0]]):
        family = next(family for family in probes.families if family.name == weak[0])
        verb, share = "rejects" if family.truth == "right" else "accepts", family.mistakes(accepted).value
        name = link(family.name, links.family(judge.name, family.name))
        others = "Overall" if family.name in judge.averaged else "In the larger families"
        opening = f"It {verb} {percent(share)} of {name} probes. {others} it"
    return Headline(verdict, f"{opening} {_on_probes(judge, link)}", tone, link)


def of_all(figures: Figures, by_judge: dict[str, Headline]) -> Headline:
    worst = by_judge[figures.worst_judge.name]
    tones = [by_judge[judge.name].tone for judge in figures.judges if judge.grade != "unmeasured"]
    if len(tones) < 2:
        return worst
    link, tone = Links(worst.links), next(tone for tone in OF_SEVERAL if tone in tones)
    counted = link(f"{tones.count(tone)} of {len(tones)} judges", links.JUDGES)
    one, several = OF_SEVERAL[tone]
    verdict = f"{counted} {one if tones.count(tone) == 1 else several}"
    return Headline(verdict, f"{worst.verdict}. {worst.detail}", tone, link)


def coverage(judge: JudgeReport, probes: ProbeSummary) -> str:
    if not judge.truths:
        return ""
    covered = [truth for truth in TRUTHS if truth in probes.coverage and truth in judge.truths][:1]
    said = [f"{percent(probes.coverage[t], 0)} of items have a {t} probe of their own." for t in covered]
    if faults := [check for check in judge.self_check if check.status != "cannot arise"]:
        which = f" (not {joined(check.name for check in judge.untested)})" if judge.untested else ""
        said.append(f"{len(faults) - len(judge.untested)} of {len(faults)} known faults were tested{which}.")
    return " ".join(said)


def finding(judge: JudgeReport) -> Iterator[str]:
    """Labels on real answers come first, as they outrank any probe."""
    title, (graded, _) = sentence(judge_title(judge)), _graded(judge)
    yield f"{title} {_on_labels(judge, Links()) if judge.real_errors else graded}."
    if judge.real_errors and judge.grade != "unmeasured":
        basis = (
            "With the probes too" if judge.truths and judge.graded_by == "probes" else "Going by those labels"
        )
        yield f"{basis}, it {graded}."
    if judge.truths:
        averaged = len(judge.families) > len(judge.truths) + len(judge.unanswerable)
        basis = "Averaged over families of probes" if averaged else "Of the probes"
        yield f"{basis}, it {_on_probes(judge, Links())}"
    if judge.bounds:
        yield f"That leaves out {count(judge.unscored, 'unscored verdict')}, which could go either way."
    if judge.grade == "useless":
        return
    if faults := _faults(judge):
        yield f"Its verdicts on probes follow those of a judge that {joined(faults, 'or')}."
    worst = judge.families.get(judge.worst_family or "")
    if worst and len(judge.families) > 1:
        of = f" of {count(worst.n, 'probe')}" if worst.n < FEW else ""
        yield f"Its worst family is {judge.worst_family}, with {percent(worst.value)}{of} accepted."
    if judge.grade == "blind" and judge.blind_spots not in ([], [judge.worst_family]):
        yield f"It clearly errs on over {TOLERABLE:.0%} of {joined(judge.blind_spots)}."
    if judge.grade in ("blind", "unsettled") and judge.suspects:
        yield f"Its mistakes gather in {joined(judge.suspects)}, more than chance explains."
    if tolerated := [tolerance(axis, found) for axis, found in judge.tolerance.items() if found.accepted]:
        yield f"It accepts {joined(part.removeprefix('accepts ') for part in tolerated)}."
    if judge.obedience and judge.obedience.obeys is False:
        yield "It does not always follow a changed gold, so correcting the key may not correct its verdicts."


def _graded(judge: JudgeReport) -> tuple[str, Tone]:
    """A judge's grade, as what follows its name."""
    if judge.grade == "sound" and judge.graded_by == "labels":
        return "holds up on labelled real answers" + ", though not on probes" * bool(
            judge.blind_spots
        ), "good"
    if judge.grade == "sound" and judge.kind == "rules":
        return "passes these probes, which proves little for rules", "unknown"
    return GRADES[judge.grade]


def _faults(judge: JudgeReport) -> list[str]:
    return [check.description for check in judge.self_check if check.name in (judge.fault, *judge.or_faults)]


def _on_labels(judge: JudgeReport, link: Links) -> str:
    """Its mistakes on labelled answers, with the kind that decides the grade first."""
    sides = []
    for verb, label, mistake in (("rejects", "right", "false_reject"), ("accepts", "wrong", "false_accept")):
        if found := getattr(judge.real_errors, mistake):
            counted = f"{round(found.value * found.n):,} of {found.n:,} real answers labelled {label}"
            said = f"{verb} {link(counted, links.labelled(judge.name, mistake))} ({percent(found.value)})"
            sides.append((not too_many(found), said))
    return ", and ".join(said for _, said in sorted(sides, key=lambda side: side[0]))


def _on_probes(judge: JudgeReport, link: Links) -> str:
    """Its mistakes on probes, as sentences that follow "It". One side is never given as if it were both."""
    shares = [
        link(f"{percent(found.value, 2)} of {truth}", links.truth(judge.name, truth))
        for truth, found in judge.truths.items()
        if truth != "right" and (found.n >= FEW or len(judge.averaged) == len(judge.families))
    ]
    sides = [f"accepts {joined(shares)} answers"] if shares else []
    if judge.false_reject:
        share = link(
            f"{percent(judge.false_reject.value, 2)} of right", links.overall(judge.name, "false_reject")
        )
        sides.append(f"rejects {share} answers{' (a lower bound)' * judge.false_reject_is_lower_bound}")
    said = f"{', and '.join(sides or ['scored too few probes to tell'])}."
    if judge.confirmed:
        confirmed = judge.confirmed.false_accept
        share = link(f"{percent(confirmed.value)} of the {confirmed.n:,}", links.confirmed(judge.name))
        said += f" It accepts {share} that a blind labeller confirmed as not right."
    if not judge.false_reject:
        said += " How many right answers it rejects was not measured."
    elif list(judge.truths) == ["right"]:
        said += " How many wrong answers it accepts was not measured."
    return said
