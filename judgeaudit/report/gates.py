"""The checks that fail a CI run: limits on mistakes, untested faults, and regressions from a baseline."""

from collections.abc import Iterator

from judgeaudit.metrics import Row
from judgeaudit.records import Rate
from judgeaudit.report.grading import FEW, MISTAKES
from judgeaudit.report.model import Bounds, FamilySummary, Figures, Gate, JudgeReport
from judgeaudit.report.wording import could_miss, figure, percent
from judgeaudit.stats.comparisons import LEVEL, holm, unpaired_p
from judgeaudit.stats.intervals import complement, widened
from judgeaudit.store import RunFacts

Result = tuple[bool, str]
"""Whether a check passed, and what it found."""


def gates(facts: RunFacts, figures: Figures) -> list[Gate]:
    """Gates hold the judges that were run; recorded verdicts only where there is no other judge."""
    held = [judge for judge in figures.judges if judge.kind != "recorded"] or figures.judges
    checked = []
    for judge in held:
        for mistake in MISTAKES:
            for family, limit in facts.limits[mistake].items():
                on = f" on {family}" if family else ""
                check = f"{mistake.replace('_', ' ')}s{on} at most {percent(limit)}"
                checked.append(Gate(judge.name, check, *_limit(judge, mistake, family, limit)))
        if facts.require_tested:
            checked.append(Gate(judge.name, "every known fault was tested", *_tested(judge)))
        if baseline := facts.baseline:
            before = baseline.get(judge.name)
            if before is None and len(held) == len(baseline) == 1:
                (before,) = baseline.values()
            note = f"; {changed}" if (changed := changed_probes(facts)) else ""
            for passed, detail in _regressions(judge, before, figures.probes.families):
                checked.append(Gate(judge.name, "no regression from the baseline", passed, detail + note))
    return checked


def changed_probes(facts: RunFacts) -> str | None:
    if not (facts.baseline and facts.descriptions) or facts.baseline_probes_version == facts.probes_version:
        return None
    return (
        f"the baseline's probes are version {facts.baseline_probes_version} and these are version "
        f"{facts.probes_version}, so a rate can differ though the judge is the same"
    )


def _tested(judge: JudgeReport) -> Result:
    if not judge.self_check:
        return False, "the self-check was not run"
    if judge.untested:
        return False, could_miss(judge)
    return True, "the probes would expose each that can arise"


def _mistakes(judge: JudgeReport, mistake: str, family: str) -> tuple[Rate | None, Bounds | None]:
    if not family:
        return getattr(judge, mistake), judge.bounds.get(mistake)
    accepted = (judge.group_aware_families or judge.families).get(family)
    either_way = judge.family_bounds.get(family)
    if mistake == "false_accept" or accepted is None:
        return accepted, either_way
    return complement(accepted), either_way and (1 - either_way[1], 1 - either_way[0])


def _limit(judge: JudgeReport, mistake: str, family: str, limit: float) -> Result:
    found, either_way = _mistakes(judge, mistake, family)
    if found is None:
        return False, "no such probe was scored"
    highest = widened(found, either_way).high
    detail = f"{figure(found)} of {found.n:,}"
    if either_way:
        detail += f"; up to {percent(highest)} counting unscored replies"
    left_out = [name for name in judge.blind_spots + judge.suspects if name not in judge.averaged]
    if left_out and not family:
        detail += f"; not counted, for too few probes, though it errs there: {', '.join(left_out)}"
    real = None if family else getattr(judge.real_errors, mistake, None)
    if real and real.n >= FEW and real.low > limit:
        return False, f"{figure(real)} of {real.n:,} labelled answers; on probes, {detail}"
    if highest <= limit and (family or mistake) in judge.one_group:
        why = "all in one group, which says nothing of others. If items are independent, add --column group=-"
        return False, f"{detail}; {why}"
    if found.value <= limit < highest:
        detail += "; too few scored answers or groups to rule out a breach"
    return highest <= limit, detail


def _regressions(judge: JudgeReport, before: Row | None, families: list[FamilySummary]) -> list[Result]:
    if not before or not (earlier := list(_comparable(judge, before, families))):
        return [(False, "the baseline has no rate of this judge's to compare with")]
    if lost := [name for name, _, now in earlier if now is None]:
        return [(False, f"nothing was scored for {', '.join(lost)}")]
    pairs = [(name, then, now) for name, then, now in earlier if now]
    p_values = holm([unpaired_p(now, then) for _, then, now in pairs])
    worse = [
        (False, f"{name}: mistakes and unscored replies rose from {figure(then)} to {figure(now)}")
        for (name, then, now), p in zip(pairs, p_values, strict=True)
        if p < LEVEL and now.value > then.value
    ]
    absent = [family for family in before["families"] if family not in judge.families]
    unchecked = f"; not run, so not compared: {', '.join(absent)}" if absent else ""
    return worse or [(True, f"none of {len(pairs)} rates is significantly worse{unchecked}")]


def _comparable(
    judge: JudgeReport, before: Row, families: list[FamilySummary]
) -> Iterator[tuple[str, Rate, Rate | None]]:
    """Mistake rates then and now. The overall ones compare only if they average the same families."""
    if before["families"].keys() == judge.families.keys():
        for mistake in MISTAKES:
            if before[mistake]:
                yield mistake, Rate(*before[mistake]), _at_worst(*_mistakes(judge, mistake, ""))
    for family in families:
        name = family.name
        if family.role == "headline" and name in judge.families and (then := before["families"].get(name)):
            yield name, family.mistakes(Rate(*then)), _at_worst(*_mistakes(judge, family.mistake, name))


def _at_worst(found: Rate | None, either_way: Bounds | None) -> Rate | None:
    """A mistake rate with every unscored reply counted as a mistake, so that silence cannot pass."""
    if found is None or either_way is None:
        return found
    worst = either_way[1]
    kept = (1 - worst) / (1 - found.value) if found.value < 1 else 0.0
    return Rate(worst, 1 - (1 - found.low) * kept, 1 - (1 - found.high) * kept, found.n)
