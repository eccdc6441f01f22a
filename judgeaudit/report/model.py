"""What a report says. Every view shows this, and `report.json` is this with the same field names.

Rates are fractions. What was not measured is None.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from judgeaudit.records import Flag, Rate, Role, Truth
from judgeaudit.report.examples import Examples
from judgeaudit.report.links import Link
from judgeaudit.stats.abstention import Abstention, Sweep
from judgeaudit.stats.intervals import complement

FORMAT = 1

Bounds = tuple[float, float]
Tone = Literal["good", "bad", "unknown"]
Standing = Literal["is below", "cannot be told from", "is above"]
Grade = Literal["useless", "erratic", "lenient", "harsh", "blind", "unsettled", "sound", "unmeasured"]
"""Worst first."""


@dataclass(frozen=True)
class CorpusSummary:
    name: str
    items: int
    answerable: int
    unanswerable: int
    groups: int
    categories: dict[str, int]
    repeated: int  # items that repeat an earlier one; intervals count them once


@dataclass(frozen=True)
class FamilySummary:
    name: str
    truth: Truth
    answerable: bool  # whether its probes are on answerable items
    source: str  # generated, model-written or imported
    description: str
    probes: int
    items: int
    role: Role

    @property
    def in_headline(self) -> bool:
        return self.answerable and self.role == "headline"

    @property
    def mistake(self) -> str:
        return "false_reject" if self.truth == "right" else "false_accept"

    def mistakes(self, accepted: Rate) -> Rate:
        return complement(accepted) if self.truth == "right" else accepted


@dataclass(frozen=True)
class ProbeSummary:
    families: list[FamilySummary]
    coverage: dict[str, float]  # truth: share of answerable items with a probe, generic families aside
    skips: dict[str, dict[str, int]]  # family: reason: items
    left_out: int  # items whose gold is broken or dropped, and so got no generated probe
    version: int  # of the generated families
    labels_by_truth: dict[str, dict[str, int]]  # truth: a blind labeller's label: probes
    labels_by_family: dict[str, dict[str, int]]


@dataclass(frozen=True)
class Tolerance:
    accepted: float | None  # the greatest severity mostly accepted; None if there is none
    rejected: float | None  # the least severity beyond it; None if all are mostly accepted
    firm: bool  # whether enough probes lie at those two levels
    curve: list[tuple[float, Rate]]


@dataclass(frozen=True)
class FaultCheck:
    name: str
    description: str  # it follows "a judge that"
    mistake: str  # the one that it causes: false_accept or false_reject
    status: Literal["exposed", "missed", "cannot arise"]
    share_of_golds: float  # on which it can arise
    mistakes: Rate | None  # this judge's, on the probes that fool a judge with the fault
    exposed_by: str  # the probes that would test it


@dataclass(frozen=True)
class RealErrors:
    false_accept: Rate | None  # both are on the labelled answers of all systems
    false_reject: Rate | None


@dataclass(frozen=True)
class Confirmed:
    """The share accepted of the probes that a blind labeller confirmed to deserve rejection."""

    false_accept: Rate
    by_truth: dict[str, Rate]
    by_family: dict[str, Rate]
    by_label: dict[str, Rate]


@dataclass(frozen=True)
class Obedience:
    follows_key: Rate | None  # the share accepted of answers that match a changed gold
    keeps_original: Rate | None  # the same of the answers that match the published one
    obeys: bool | None  # None where the intervals do not settle it


@dataclass(frozen=True)
class JudgeReport:
    name: str
    kind: str  # rules, model, function, panel or recorded
    grade: Grade
    graded_by: Literal["probes", "labels"]
    fault: str | None  # the known fault that its verdicts follow
    or_faults: list[str]  # those that fit as well
    blind_spots: list[str]  # families on which it clearly errs, worst first
    suspects: list[str]  # families in which its mistakes gather, short of a blind spot
    self_check: list[FaultCheck]  # empty where none was run
    real_errors: RealErrors | None
    confirmed: Confirmed | None
    obedience: Obedience | None
    false_accept: Rate | None
    false_reject: Rate | None
    false_reject_is_lower_bound: bool  # its right probes all come from the gold
    averaged: list[str]  # the families in those two
    one_group: list[str]  # those of the two, and the families, whose probes lie in a single group
    separation: Rate | None  # share of right answers accepted, less false_accept
    worst_family: str | None  # the most accepted of those that should not be
    truths: dict[str, Rate]  # share accepted, on answerable items
    unanswerable: dict[str, Rate]  # the same on unanswerable items, which no other figure includes
    families: dict[str, Rate | None]  # share accepted, whatever the family's truth
    family_intervals: Literal["group-aware", "finite-population"]
    group_aware_families: dict[str, Rate | None]  # empty unless `families` has the other kind
    family_by_category: dict[str, dict[str, Rate]]
    truth_by_category: dict[str, dict[str, Rate]]
    false_accept_by_category: dict[str, Rate]
    false_reject_by_category: dict[str, Rate]
    tolerance: dict[str, Tolerance]  # by axis
    floor: Rate | None
    perfect_system: Rate | None
    floor_by_category: dict[str, Rate]
    perfect_system_by_category: dict[str, Rate]
    human_agreement: Rate | None
    flip_rate: Rate | None
    unscored: int  # verdicts, on probes and answers alike
    unscored_causes: dict[str, int]
    bounds: dict[str, Bounds]  # for false_accept and false_reject, if unscored replies went either way
    family_bounds: dict[str, Bounds]
    parser_disagreements: list[dict[str, Any]]  # yours, ours, replies

    @property
    def untested(self) -> list[FaultCheck]:
        return [check for check in self.self_check if check.status == "missed"]

    def ends(self, category: str | None) -> tuple[Rate | None, Rate | None]:
        """The floor and a perfect system's score, on a category or on all."""
        if category:
            return self.floor_by_category.get(category), self.perfect_system_by_category.get(category)
        return self.floor, self.perfect_system


@dataclass(frozen=True)
class Comparison:
    """`first` less `second`, paired. `measure` is false_accept or false_reject for judges, else score."""

    first: str
    second: str
    measure: str
    difference: Rate
    p: float  # corrected for the number of comparisons (Holm)
    distinct: bool


@dataclass(frozen=True)
class KeyCeiling:
    value: float
    by_category: dict[str, float]
    items: int
    errors: int
    without_replacement: int
    dropped: int
    made_answerable: int  # unanswerable items that a correction gave a gold; they are in no ceiling


@dataclass(frozen=True)
class Ceiling:
    key: KeyCeiling | None
    estimated: Rate | None  # finite-population interval
    estimated_by_category: dict[str, Rate]

    def on(self, category: str | None) -> tuple[float | None, Rate | None]:
        """The key's ceiling and the estimated one, on a category or on all."""
        estimated = self.estimated_by_category.get(category) if category else self.estimated
        if self.key is None:
            return None, estimated
        return self.key.by_category.get(category) if category else self.key.value, estimated


@dataclass(frozen=True)
class FlaggedItem:
    flag: Flag
    question: str
    gold: str
    category: str
    status: str  # standing, corrected, broken or dropped


@dataclass(frozen=True)
class Flags:
    count: int
    strong: int  # of them, those with a score that makes them worth reading first
    decided: int  # those that a correction, `keep` included, has dealt with
    by_kind: dict[str, int]
    top: list[FlaggedItem]  # most suspect first


@dataclass(frozen=True)
class Coverage:
    left_out: int
    left_out_unanswerable: int
    share_left_out: float
    unmatched: int  # rows of the file that match no item
    repeated: int


@dataclass(frozen=True)
class Changed:
    """Verdicts that differ under another judge or the corrected key."""

    gained: int
    lost: int
    first_items: list[str]


@dataclass(frozen=True)
class HumanCheck:
    labels: int
    agreement: Rate | None
    kappa: float | None
    false_accept: Rate | None
    false_reject: Rate | None
    corrected_score: Rate  # finite-population interval; holds only if the labels are a random sample
    labels_alone: Rate
    exact: bool  # every answer is labelled


@dataclass(frozen=True)
class SystemReport:
    """One system under one judge."""

    name: str
    judge: str | None
    score: Rate | None  # answerable items
    score_all: Rate | None  # with scored unanswerable items too
    score_unanswerable: Rate | None
    graded_score: Rate | None  # the mean of recorded rubric scores
    stated_score: float | None  # the file's own headline
    unscored: int
    bounds: Bounds | None  # of `score`, if unscored answers went either way
    by_category: dict[str, Rate]
    by_length: dict[str, Rate]  # by the answer's words
    coverage: Coverage
    retrieval_budget: int | None
    credit_on_broken: Rate | None
    score_on_standing: Rate | None  # items with no confirmed error
    score_corrected_key: Rate | None
    changed: dict[str, Changed]  # by the other judge's name, or "corrected key"
    credited_refusals: int | None
    credited_refusal_texts: dict[str, int]
    abstention: Abstention | None
    sweep: Sweep | None
    human: HumanCheck | None
    what_if: Bounds | None  # from probe rates; never a corrected score


@dataclass(frozen=True)
class Ranking:
    """The systems that one judge scored."""

    judge: str
    ranks: dict[str, tuple[int, int]]  # the best and worst place that each could hold
    comparisons: list[Comparison]
    resolvable_gap: float


@dataclass(frozen=True)
class RankMove:
    """One system under one judge, with the key as published and as corrected. Equal scores share a rank."""

    system: str
    judge: str
    before: Rate
    after: Rate
    rank_before: int
    rank_after: int
    left_out: int  # answers with no verdict after; recorded verdicts have none on corrected items


@dataclass(frozen=True)
class PlacedClaim:
    value: float
    category: str | None
    reading: str
    over_ceiling: bool
    to_floor: dict[str, Standing]  # by judge


@dataclass(frozen=True)
class Gate:
    judge: str
    check: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Headline:
    verdict: str
    detail: str
    tone: Tone
    links: Mapping[str, Link]  # by phrase


@dataclass(frozen=True)
class Headlines:
    judge: Headline
    key: Headline
    score: Headline
    by_judge: dict[str, Headline]
    coverage: str  # what the probes reach, and what they could not have found


@dataclass(frozen=True)
class Findings:
    """The answers, in plain words, to: can I trust this judge, this key, and what does the score mean?"""

    judge: list[str]
    key: list[str]
    score: list[str]


@dataclass(frozen=True)
class NotMeasured:
    what: str
    command: str


@dataclass(frozen=True)
class Disclosure:
    run: dict[str, str]  # label: text
    judges: dict[str, dict[str, str]]
    systems: dict[str, dict[str, str]]
    methods: str


@dataclass(frozen=True)
class Figures:
    """All that was measured."""

    corpus: CorpusSummary
    judges: list[JudgeReport]
    judge_comparisons: list[Comparison]
    probes: ProbeSummary
    ceiling: Ceiling
    flags: Flags | None
    systems: list[SystemReport]
    rankings: list[Ranking]
    rank_moves: list[RankMove]
    claims: list[PlacedClaim]

    @property
    def worst_judge(self) -> JudgeReport:
        """The one that a first screen speaks of."""
        return min(self.judges, key=lambda judge: get_args(Grade).index(judge.grade))


@dataclass(frozen=True)
class Report(Figures):
    """The figures, and what is said of them."""

    gates: list[Gate]
    headlines: Headlines
    findings: Findings
    stopped: str | None  # why judging ended early, if it did
    warnings: list[str]
    not_measured: list[NotMeasured]
    disclosure: Disclosure
    examples: Examples
