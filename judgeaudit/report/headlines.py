"""The three verdicts that open a report, each with the few figures that decide it."""

from judgeaudit.records import TRUTHS, Rate
from judgeaudit.report import links
from judgeaudit.report.grading import FEW, too_many, untested
from judgeaudit.report.links import Links
from judgeaudit.report.model import (
    Ceiling,
    Flags,
    Grade,
    Headline,
    Headlines,
    JudgeReport,
    PlacedClaim,
    ProbeSummary,
    SystemReport,
    Tone,
)
from judgeaudit.report.wording import count, joined, percent, sentence, span
from judgeaudit.stats.intervals import difference

GRADES: dict[Grade, tuple[str, Tone]] = {  # worst first
    "useless": ("is useless: it hardly tells right from wrong", "bad"),
    "erratic": ("is unreliable both ways", "bad"),
    "lenient": ("is too lenient", "bad"),
    "harsh": ("is too harsh", "bad"),
    "blind": ("has a blind spot", "bad"),
    "unsettled": ("is not shown to be sound or unsound", "unknown"),
    "sound": ("holds up on these probes", "good"),
    "unmeasured": ("scored no probe, so its leniency is not measured", "unknown"),
}


def headlines(
    judges: list[JudgeReport],
    probes: ProbeSummary,
    ceiling: Ceiling,
    flags: Flags | None,
    systems: list[SystemReport],
    claims: list[PlacedClaim],
) -> Headlines:
    right = {family.name for family in probes.families if family.truth == "right"}
    by_judge = {judge.name: _judge(judge, right) for judge in judges}
    worst = min(judges, key=lambda judge: list(GRADES).index(judge.grade))
    return Headlines(
        judge=_all_judges(
            [by_judge[j.name] for j in judges if j.grade != "unmeasured"], by_judge[worst.name]
        ),
        key=_key(ceiling, flags),
        score=_claim(claims[0], judges, ceiling) if claims else _scores(systems, judges),
        by_judge=by_judge,
        coverage=_coverage(worst, probes),
    )


def graded(judge: JudgeReport) -> str:
    """A judge's grade, as what follows its name."""
    if judge.grade == "sound" and judge.graded_by == "labels":
        return "holds up on labelled real answers" + ", though not on probes" * bool(judge.blind_spots)
    if judge.grade == "sound" and judge.kind == "rules":
        return "passes these probes, which proves little for rules"
    return GRADES[judge.grade][0]


def on_labels(judge: JudgeReport, link: Links) -> str:
    """Its mistakes on labelled answers, with the kind that decides the grade first."""
    sides = []
    for verb, right, mistake in (("rejects", True, "false_reject"), ("accepts", False, "false_accept")):
        if found := getattr(judge.real_errors, mistake):
            label = "right" if right else "wrong"
            counted = f"{round(found.value * found.n):,} of {found.n:,} real answers labelled {label}"
            said = f"{verb} {link(counted, links.labelled(judge.name, right))} ({percent(found.value)})"
            sides.append((not too_many(found), said))
    return ", and ".join(said for _, said in sorted(sides, key=lambda side: side[0]))


def _judge(judge: JudgeReport, right: set[str]) -> Headline:
    link, tone = Links(), GRADES[judge.grade][1]
    verdict = f"{sentence(_named(judge.name))} {graded(judge)}"
    for fault in judge.self_check:
        if fault.name == judge.fault and not judge.or_faults and tone == "bad" and judge.grade != "useless":
            verdict += f": it {link(fault.description, links.SELF_CHECK)}"
    if judge.real_errors and (judge.graded_by == "labels" or tone != "bad"):
        return Headline(verdict, f"It {on_labels(judge, link)}.", tone, link)
    if not judge.truths:
        return Headline(verdict, "It has not been tried on answers known to be wrong.", tone, link)
    shares = [
        link(f"{percent(found.value, 2)} of {truth}", links.truth(judge.name, truth))
        for truth, found in judge.truths.items()
        if truth != "right" and (found.n >= FEW or len(judge.averaged) == len(judge.families))
    ]
    said = [f"accepts {joined(shares)} answers"] if shares else []
    if judge.false_reject:
        share = link(f"{percent(judge.false_reject.value, 2)} of right", links.false_rejects(judge.name))
        said.append(f"rejects {share} answers{' (a lower bound)' * judge.false_reject_is_lower_bound}")
    detail = f"It {', and '.join(said or ['scored too few probes to tell'])}."
    weak = judge.blind_spots + judge.suspects if judge.grade in ("blind", "unsettled") else []
    if weak and (found := judge.families[weak[0]]):
        verb, share_wrong = ("rejects", 1 - found.value) if weak[0] in right else ("accepts", found.value)
        name = link(weak[0], links.family(judge.name, weak[0]))
        others = "Overall" if weak[0] in judge.averaged else "In the larger families"
        detail = f"It {verb} {percent(share_wrong)} of {name} probes. {others} it{detail.removeprefix('It')}"
    if judge.confirmed:
        confirmed = judge.confirmed.false_accept
        behind = links.Behind({"judge": judge.name, "confirmed": True})
        share = link(f"{percent(confirmed.value)} of the {confirmed.n:,}", behind)
        detail += f" It accepts {share} that a blind labeller confirmed as not right."
    if judge.grade == "sound" and judge.kind == "rules":
        tone = "unknown"
    return Headline(verdict, detail, tone, link)


def _all_judges(measured: list[Headline], worst: Headline) -> Headline:
    if len(measured) < 2:
        return worst
    link, tones = Links(worst.links), [each.tone for each in measured]
    tone: Tone = "bad" if "bad" in tones else "unknown" if "unknown" in tones else "good"
    one, several = {
        "bad": ("makes too many mistakes", "make too many mistakes"),
        "unknown": ("is not shown to be sound", "are not shown to be sound"),
        "good": ("holds up", "hold up"),
    }[tone]
    counted = link(f"{tones.count(tone)} of {len(tones)} judges", links.JUDGES)
    verdict = f"{counted} {one if tones.count(tone) == 1 else several}"
    return Headline(verdict, f"{worst.verdict}. {worst.detail}", tone, link)


def _coverage(judge: JudgeReport, probes: ProbeSummary) -> str:
    if not judge.truths:
        return ""
    covered = [truth for truth in TRUTHS if truth in probes.coverage and truth in judge.truths][:1]
    said = [f"{percent(probes.coverage[t], 0)} of items have a {t} probe of their own." for t in covered]
    if faults := [check for check in judge.self_check if check.status != "cannot arise"]:
        missed = [check.name for check in untested(judge)]
        which = f" (not {joined(missed)})" if missed else ""
        said.append(f"{len(faults) - len(missed)} of {len(faults)} known faults were tested{which}.")
    return " ".join(said)


def _key(ceiling: Ceiling, flags: Flags | None) -> Headline:
    link, said = Links(), []
    key, estimate = ceiling.key, ceiling.estimated
    tone: Tone = "bad" if key and key.errors else "unknown"
    verdict = "The answer key has not been reviewed"
    if key:
        errors = link(f"{key.errors:,} of {count(key.items, 'gold answer')}", links.ERRORS)
        verdict = f"{errors} {'is' if key.errors == 1 else 'are'} known to be wrong"
        said.append(f"That puts the ceiling at {link(percent(key.value), links.CEILINGS)} or lower.")
    if estimate:
        wrong = link(span((1 - estimate.high, 1 - estimate.low)), links.CEILINGS)
        said = [f"From a reviewed random sample, {wrong} of all golds are wrong."]
        tone = "good" if estimate.low >= 0.95 else tone
    if flags and flags.count:
        strong = link(f"{flags.strong:,} of them strongly", links.STRONG_FLAGS)
        said.append(f"The checks flag {link(count(flags.count, 'item'), links.FLAGS)}, {strong}.")
    elif flags:
        said.append("The checks flag no item, which does not show that every gold is right.")
    return Headline(verdict, " ".join(said) or "It was not checked in this run.", tone, link)


def _claim(claim: PlacedClaim, judges: list[JudgeReport], ceiling: Ceiling) -> Headline:
    link = Links()
    subject = f"A score of {percent(claim.value)}" + (f" on {claim.category}" if claim.category else "")
    doubting = [judge for judge in judges if claim.to_floor.get(judge.name, "is above") != "is above"]
    detail = _scale(doubting or judges, link, claim.category)
    if claim.over_ceiling:
        where = f"the {link('ceiling', links.CEILINGS)} of this key"
        return Headline(
            f"{subject} is above {where}", f"Part of it is credit on wrong golds. {detail}", "bad", link
        )
    if doubting:
        standing = claim.to_floor[doubting[0].name]
        return Headline(f"{subject} {standing} what vague answers get", detail, "bad", link)
    placed = "is above what vague answers get" if claim.to_floor else "has no floor to be compared with"
    return Headline(f"{subject} {placed}", detail, "unknown", link)


def _scores(systems: list[SystemReport], judges: list[JudgeReport]) -> Headline:
    """Of several judges, recorded verdicts speak first: they are the scores that were published."""
    link = Links()
    scored = sorted((s for s in systems if s.score), key=lambda system: system.judge != "recorded")
    if not scored:
        return Headline("No system's score was given", _scale(judges, link), "unknown", link)
    judge = next(judge for judge in judges if judge.name == scored[0].judge)
    scores = {s.name: s.score for s in scored if s.judge == judge.name and s.score}
    lowest, highest = (end(scores, key=lambda name: scores[name].value) for end in (min, max))

    def shown(name: str) -> str:
        return link(percent(scores[name].value), links.score(judge.name, name))

    if len(scores) == 1:
        verdict = f"{highest} scores {shown(highest)}"
    else:
        verdict = (
            f"{link(count(len(scores), 'system'), links.SYSTEMS)} score {shown(lowest)} to {shown(highest)}"
        )
    (best,) = (system for system in scored if (system.name, system.judge) == (highest, judge.name))
    said, tone = _behind_score(best, scores[highest], judge, link)
    return Headline(verdict, " ".join([*said, _scale([judge], link)][:2]), tone, link)


def _behind_score(
    system: SystemReport, score: Rate, judge: JudgeReport, link: Links
) -> tuple[list[str], Tone]:
    if system.human:
        true = system.human.corrected_score
        about = f"exactly {percent(true.value)}" if system.human.exact else span((true.low, true.high))
        said = f"By its labels, {system.name} is right on {link(about, links.LABELS)} of items."
        return [said], "good" if true.low - 0.02 <= score.value <= true.high + 0.02 else "bad"
    if (system.credited_refusals or 0) > 0.02 * score.n:
        behind = links.score(judge.name, system.name, credited=True)
        refusals = link(count(system.credited_refusals or 0, "refusal"), behind)
        return [f"{system.name} was credited for {refusals} to answer."], "bad"
    return [], "bad" if judge.floor and difference(score, judge.floor).low <= 0 else "unknown"


def _scale(judges: list[JudgeReport], link: Links, category: str | None = None) -> str:
    narrower = {"category": category} if category else {}
    for judge in judges:
        floor = judge.floor_by_category.get(category) if category else judge.floor
        perfect = judge.perfect_system_by_category.get(category) if category else judge.perfect_system
        ends = []
        if floor:
            ends.append(
                link(f"vague answers alone get {percent(floor.value)}", links.floor(judge.name, **narrower))
            )
        if perfect:
            behind = links.perfect_system(judge.name, **narrower)
            most = "at most " * judge.false_reject_is_lower_bound
            ends.append(link(f"right answers get {most}{percent(perfect.value)}", behind))
        if ends:
            return f"Under {_named(judge.name)}, {joined(ends)}."
    return "What vague or right answers get from this judge was not measured."


def _named(judge: str) -> str:
    return "the recorded judge" if judge == "recorded" else judge
