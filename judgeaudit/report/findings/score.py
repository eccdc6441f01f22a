"""What does this score mean?"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from judgeaudit.records import Rate
from judgeaudit.report import links
from judgeaudit.report.links import Links
from judgeaudit.report.model import Figures, Headline, HumanCheck, JudgeReport, Ranking, SystemReport, Tone
from judgeaudit.report.wording import count, figure, joined, judge_title, named, percent, span
from judgeaudit.stats.intervals import difference


def headline(figures: Figures) -> Headline:
    """A claim comes first, and the systems' scores follow it."""
    of_systems = _of_systems(figures)
    if not figures.claims:
        return of_systems
    of_claim = _of_claim(figures)
    if not any(system.score for system in figures.systems):
        return of_claim
    detail = f"{of_claim.detail} {of_systems.verdict}."
    return replace(of_claim, detail=detail, links={**of_systems.links, **of_claim.links})


def _of_systems(figures: Figures) -> Headline:
    """Of several judges, recorded verdicts speak first: they are the scores that were published."""
    link = Links()
    scored = sorted((s for s in figures.systems if s.score), key=lambda system: system.judge != "recorded")
    if not scored:
        return Headline("No system's score was given", _scale(figures.judges, link), "unknown", link)
    judge = next(judge for judge in figures.judges if judge.name == scored[0].judge)
    scores = {s.name: s.score for s in scored if s.judge == judge.name and s.score}
    lowest, highest = (end(scores, key=lambda name: scores[name].value) for end in (min, max))
    low, high = (
        link(percent(scores[name].value), links.score(judge.name, name)) for name in (lowest, highest)
    )
    verdict = f"{highest} scores {high}"
    if len(scores) > 1:
        verdict = f"{link(count(len(scores), 'system'), links.SYSTEMS)} score {low} to {high}"
    best, score = next(s for s in scored if (s.name, s.judge) == (highest, judge.name)), scores[highest]
    detail = _scale([judge], link)
    tone: Tone = "bad" if judge.floor and difference(score, judge.floor).low <= 0 else "unknown"
    if best.human:
        true = best.human.corrected_score
        detail = f"{_by_labels(best.name, best.human, link)} {detail}"
        tone = "good" if true.low - 0.02 <= score.value <= true.high + 0.02 else "bad"
    elif best.credited_refusals and best.credited_refusals > 0.02 * score.n:
        refusals = link(count(best.credited_refusals, "refusal"), links.credited(judge.name, best.name))
        detail, tone = f"{best.name} was credited for {refusals} to answer. {detail}", "bad"
    return Headline(verdict, detail, tone, link)


def _of_claim(figures: Figures) -> Headline:
    link, claim, judges = Links(), figures.claims[0], figures.judges
    subject = f"A score of {percent(claim.value)}" + (f" on {claim.category}" if claim.category else "")
    doubting = [judge for judge in judges if claim.to_floor.get(judge.name, "is above") != "is above"]
    detail = _scale(doubting or judges, link, claim.category)
    if claim.over_ceiling:
        verdict = f"{subject} is above the {link('ceiling', links.CEILINGS)} of this key"
        return Headline(verdict, f"Part of it is credit on wrong golds. {detail}", "bad", link)
    if not claim.to_floor:
        return Headline(f"{subject} has no floor to be compared with", detail, "unknown", link)
    standing = claim.to_floor[doubting[0].name] if doubting else "is above"
    return Headline(
        f"{subject} {standing} what vague answers get", detail, "bad" if doubting else "unknown", link
    )


def findings(figures: Figures) -> list[str]:
    systems = groupby(figures.systems, lambda system: system.name)
    most_items = max((system.score.n for system in figures.systems if system.score), default=0)
    return [
        *(claim.reading for claim in figures.claims),
        *(" ".join(_about_scale(j, figures)) for j in figures.judges if j.floor or j.perfect_system),
        *(" ".join(_about_system(list(each), figures)) for _, each in systems),
        *(_about_ranking(ranking, most_items) for ranking in figures.rankings),
    ] or ["No floor, ceiling or system's score was measured."]


def _scale(judges: list[JudgeReport], link: Links, category: str | None = None) -> str:
    """The two ends of the scale, under the first judge that has either."""
    for judge in judges:
        if ends := _ends(judge, category, link, lambda rate: percent(rate.value)):
            return f"Under {named(judge.name)}, {joined(ends)}."
    return "What vague or right answers get from this judge was not measured."


def _ends(judge: JudgeReport, category: str | None, link: Links, shown: Callable[[Rate], str]) -> list[str]:
    floor, perfect = judge.ends(category)
    ends = []
    if floor:
        ends.append(
            link(f"vague answers alone get {shown(floor)}", links.scale(judge.name, "floor", category))
        )
    if perfect:
        said = f"right answers get {'at most ' * judge.false_reject_is_lower_bound}{shown(perfect)}"
        ends.append(link(said, links.scale(judge.name, "perfect system", category)))
    return ends


def _about_scale(judge: JudgeReport, figures: Figures) -> Iterator[str]:
    key, perfect = figures.ceiling.key, judge.perfect_system
    bases = ["the scored verdicts"] * bool(judge.bounds)
    bases += ["the errors found so far"] * bool(figures.ceiling.estimated and perfect)
    partly = f", going by {joined(bases)}" if bases else ""
    yield f"Under {judge_title(judge)}, {joined(_ends(judge, None, Links(), figure))}{partly}."
    if perfect and key and key.without_replacement:
        most = percent(perfect.value + key.without_replacement / key.items)
        yield f"That counts broken items with no replacement as misses; with credit on them it is {most}."


def _by_labels(system: str, human: HumanCheck, link: Links) -> str:
    true = human.corrected_score
    basis = "By its labels" if human.exact else "If its labels are a random sample"
    about = f"exactly {percent(true.value)}" if human.exact else span((true.low, true.high))
    return f"{basis}, {system} is right on {link(about, links.LABELS)} of items."


def _about_system(under_each_judge: list[SystemReport], figures: Figures) -> Iterator[str]:
    """One system's scores, and what stands behind the first of them."""
    system, corpus = under_each_judge[0], figures.corpus
    scores = [f"{figure(s.score)} under {named(s.judge)}" for s in under_each_judge if s.score]
    yield f"{system.name} scores {joined(scores)}." if scores else f"{system.name} has no scored answer."
    for each in under_each_judge:
        if each.score and each.bounds:
            unscored = count(each.unscored, "unscored answer")
            yield f"Counting {unscored} either way, it scores {span(each.bounds)} under {named(each.judge)}."
    if system.graded_score:
        yield f"Its graded scores average {figure(system.graded_score)}."
    if left_out := system.coverage.left_out:
        unanswerable = system.coverage.left_out_unanswerable
        which = {left_out: "all", 0: "none"}.get(unanswerable, f"{unanswerable:,}")
        yield (
            f"{left_out:,} of {count(corpus.items, 'item')}, {percent(system.coverage.share_left_out)}, "
            f"{'was' if left_out == 1 else 'were'} left out"
            + (f", {which} of them unanswerable" if corpus.unanswerable else "")
            + (": they are in no score." if system.abstention else ".")
        )
    most = max(under_each_judge, key=lambda s: s.credited_refusals or 0)
    if most.credited_refusals:
        text, times = next(iter(most.credited_refusal_texts.items()))
        such_as = f' ({times:,} of them "{text}")' if times > 1 and 0 < len(text) <= 40 else ""
        refusals = count(most.credited_refusals, "refusal")
        yield f"It was credited for {refusals} of answerable items under {named(most.judge)}{such_as}."
    if refusing := system.abstention:
        yield (
            f"It refuses {percent(refusing.adversarial_abstain.value)} of unanswerable items and "
            f"{percent(refusing.false_abstain.value)} of answerable ones: "
            f"discrimination {refusing.discrimination.value:.2f}."
        )
    if system.human:
        yield _by_labels("it", system.human, Links())


def _about_ranking(ranking: Ranking, most_items: int) -> str:
    distinct = sum(pair.distinct for pair in ranking.comparisons)
    told = f"{distinct} of {len(ranking.comparisons)} pairs of systems can be told apart"
    if len(ranking.comparisons) == 1:
        told = f"the two systems {'can' if distinct else 'cannot'} be told apart"
    if (shared := min(pair.difference.n for pair in ranking.comparisons)) < 0.99 * most_items:
        told += f", on the items that both have (as few as {shared:,})"
    gap = f"a true gap must be about {ranking.resolvable_gap * 100:.1f} points to be found four times in five"
    return f"Under {named(ranking.judge)}, {told}; {gap}."
