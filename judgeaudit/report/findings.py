"""The three answers in plain words: can I trust this judge, this key, and what does the score mean?"""

from collections.abc import Iterator

from judgeaudit.facts import listing
from judgeaudit.report.grading import FEW, TOLERABLE, could_miss, untested
from judgeaudit.report.headlines import graded, on_labels
from judgeaudit.report.links import Links
from judgeaudit.report.model import (
    Ceiling,
    CorpusSummary,
    Flags,
    JudgeReport,
    Ranking,
    RankMove,
    SystemReport,
)
from judgeaudit.report.wording import (
    count,
    figure,
    joined,
    judge_title,
    percent,
    sentence,
    span,
    tolerance,
)


def about_judge(judge: JudgeReport) -> str:
    """Labels on real answers come first, as they outrank any probe."""
    title, verdict = sentence(judge_title(judge)), graded(judge)
    if judge.real_errors:
        with_probes = judge.truths and judge.graded_by == "probes"
        basis = "With the probes too, it" if with_probes else "Going by those labels, it"
        said = [f"{title} {on_labels(judge, Links())}."]
        said += [f"{basis} {verdict}."] if judge.grade != "unmeasured" else []
    else:
        said = [f"{title} {verdict}."]
    if judge.truths:
        said.append(_both_sides(judge))
    if judge.bounds:
        said.append(
            f"That leaves out {count(judge.unscored, 'unscored verdict')}, which could go either way."
        )
    if judge.grade != "useless":
        said += _weak_points(judge)
    if judge.confirmed:
        found = judge.confirmed.false_accept
        said.append(
            f"Of {count(found.n, 'probe')} that a blind labeller confirmed to deserve rejection, it accepts "
            f"{figure(found)}."
        )
    if judge.truths and untested(judge):
        said.append(f"Not tested: {could_miss(judge)}.")
    return " ".join(said)


def _weak_points(judge: JudgeReport) -> Iterator[str]:
    if faults := [f.description for f in judge.self_check if f.name in (judge.fault, *judge.or_faults)]:
        yield f"Its verdicts on probes follow those of a judge that {listing(faults, 'or')}."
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


def _both_sides(judge: JudgeReport) -> str:
    accepted = [f"{percent(r.value)} of {truth}" for truth, r in judge.truths.items() if truth != "right"]
    averaged = len(judge.families) > len(judge.truths) + len(judge.unanswerable)
    it = "Averaged over families of probes, it" if averaged else "Of the probes, it"
    if not judge.false_reject:
        return f"{it} accepts {joined(accepted)} answers; how many right ones it rejects was not measured."
    rejects = f"rejects {percent(judge.false_reject.value)} of right"
    least = " (a lower bound, as they are made from the gold)" * judge.false_reject_is_lower_bound
    if not accepted:
        return f"{it} {rejects} answers{least}; how many wrong ones it accepts was not measured."
    return f"{it} accepts {joined(accepted)} answers, and {rejects} ones{least}."


def about_key(ceiling: Ceiling, flags: Flags | None) -> list[str]:
    said = []
    if key := ceiling.key:
        said.append(
            f"The corrections confirm errors in {key.errors:,} of {count(key.items, 'gold answer')}, "
            f"so the key's ceiling is {percent(key.value, 2)}. Errors not yet found would lower it."
        )
        if key.made_answerable:
            said[-1] += f" They also give a gold to {count(key.made_answerable, 'item')} marked unanswerable."
    else:
        said.append("No gold answer has been reviewed or corrected, so the key's ceiling is not known.")
    if ceiling.estimated:
        said.append(
            f"From a reviewed random sample, the estimated ceiling is {figure(ceiling.estimated)}, "
            "with a finite-population interval."
        )
    if flags and flags.count:
        decided = f"; the corrections already cover {flags.decided:,}" if flags.decided else ""
        said.append(
            f"The checks flag {count(flags.count, 'item')}, {flags.strong:,} of them strongly{decided}. "
            "A flag is a reason to look, not an error."
        )
    elif flags:
        said.append("The checks flag no item, which does not show that every gold is right.")
    return said


def about_moves(moves: list[RankMove]) -> str:
    """What the corrections do to the systems that one judge scored."""
    how = "Without the items in error" if moves[0].judge == "recorded" else "With the corrections"
    moved = [move for move in moves if move.rank_before != move.rank_after]
    furthest = max(moves, key=lambda move: abs(move.after.value - move.before.value))
    changes = [
        f"{move.system} goes from {percent(move.before.value)} to {percent(move.after.value)}"
        + (f" (rank {move.rank_before} to {move.rank_after})" if moved else "")
        for move in moved or [furthest]
    ]
    rest = ", the furthest of any; no rank moves" if len(moves) > 1 and not moved else ""
    return f"{how}, {_under(moves[0])}, {joined(changes)}{rest}."


def about_scale(judge: JudgeReport, ceiling: Ceiling) -> str | None:
    ends = []
    if judge.floor:
        ends.append(f"vague answers alone score {figure(judge.floor)}")
    if judge.perfect_system:
        unknown = ceiling.key.without_replacement / ceiling.key.items if ceiling.key else 0
        most = percent(judge.perfect_system.value + unknown)
        credited = (
            f", or up to {most} if credited on broken items that have no replacement" if unknown else ""
        )
        ends.append(f"a perfectly right system scores {figure(judge.perfect_system)}{credited}")
    bases = ["the scored verdicts"] * bool(judge.bounds)
    bases += ["right probes made from the gold"] * judge.false_reject_is_lower_bound
    bases += ["the errors found so far"] * bool(ceiling.estimated and judge.perfect_system)
    partly = f", going by {joined(bases)}" if bases else ""
    return f"Under {judge_title(judge)}, {joined(ends)}{partly}." if ends else None


def about_system(under_each_judge: list[SystemReport], corpus: CorpusSummary) -> str:
    """One system's scores, and what stands behind the first of them."""
    system = under_each_judge[0]
    scores = [f"{figure(s.score)} {_under(s)}" for s in under_each_judge if s.score]
    said = [f"{system.name} scores {joined(scores)}." if scores else f"{system.name} has no scored answer."]
    said += [
        f"Counting {count(s.unscored, 'unscored answer')} either way, it scores {span(s.bounds)} {_under(s)}."
        for s in under_each_judge
        if s.score and s.bounds
    ]
    if system.graded_score:
        said.append(f"Its graded scores average {figure(system.graded_score)}.")
    if system.coverage.left_out:
        said.append(_left_out(system, corpus))
    most = max(under_each_judge, key=lambda s: s.credited_refusals or 0)
    if most.credited_refusals:
        text, times = next(iter(most.credited_refusal_texts.items()))
        such_as = f' ({times:,} of them "{text}")' if times > 1 and 0 < len(text) <= 40 else ""
        said.append(
            f"It was credited for {count(most.credited_refusals, 'refusal')} of answerable items "
            f"{_under(most)}{such_as}."
        )
    if refusing := system.abstention:
        said.append(
            f"It refuses {percent(refusing.adversarial_abstain.value)} of unanswerable items and "
            f"{percent(refusing.false_abstain.value)} of answerable ones: "
            f"discrimination {refusing.discrimination.value:.2f}."
        )
    if system.human and system.human.exact:
        exactly = percent(system.human.corrected_score.value, 2)
        said.append(f"All {count(system.human.labels, 'answer')} are labelled: its exact score is {exactly}.")
    elif system.human:
        said.append(
            f"Taken as a random sample, {count(system.human.labels, 'label')} correct its score "
            f"{_under(system)} to {figure(system.human.corrected_score)}."
        )
    return " ".join(said)


def _under(system: SystemReport | RankMove) -> str:
    return "by its recorded verdicts" if system.judge == "recorded" else f"under {system.judge}"


def _left_out(system: SystemReport, corpus: CorpusSummary) -> str:
    coverage = system.coverage
    which = {coverage.left_out: "all", 0: "none"}.get(
        coverage.left_out_unanswerable, f"{coverage.left_out_unanswerable:,}"
    )
    return (
        f"{coverage.left_out:,} of {count(corpus.items, 'item')}, {percent(coverage.share_left_out)}, "
        f"{'was' if coverage.left_out == 1 else 'were'} left out"
        + (f", {which} of them unanswerable" if corpus.unanswerable else "")
        + (": they are in no score." if system.abstention else ".")
    )


def about_ranking(ranking: Ranking, most_items: int) -> str:
    distinct = sum(pair.distinct for pair in ranking.comparisons)
    if len(ranking.comparisons) == 1:
        told = f"the two systems {'can' if distinct else 'cannot'} be told apart"
    else:
        told = f"{distinct} of {len(ranking.comparisons)} pairs of systems can be told apart"
    under = "By the recorded verdicts" if ranking.judge == "recorded" else f"Under {ranking.judge}"
    shared = [pair.difference.n for pair in ranking.comparisons]
    told += (
        f", on the items that both have (as few as {min(shared):,})"
        if min(shared) < 0.99 * most_items
        else ""
    )
    smallest = f"about {ranking.resolvable_gap * 100:.1f} points"
    return f"{under}, {told}; a true gap must be {smallest} to be found four times in five."
