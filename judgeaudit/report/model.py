"""What a report says. Every view shows this, and `report.json` is this with the same field names.

Rates are fractions. What was not measured is None.
"""

from dataclasses import dataclass
from typing import Any, Literal

from judgeaudit.records import Flag, Outcome, Rate, Truth
from judgeaudit.stats.abstention import Abstention, Sweep

FORMAT = 1

Bounds = tuple[float, float]
Grade = Literal["useless", "lenient", "harsh", "erratic", "blind", "sound", "unsettled", "unmeasured"]


@dataclass(frozen=True)
class CorpusSummary:
    name: str
    items: int
    answerable: int
    unanswerable: int
    groups: int
    categories: dict[str, int]


@dataclass(frozen=True)
class FamilySummary:
    name: str
    truth: Truth
    answerable: bool  # whether its probes are on answerable items
    source: str  # generated, model-written or imported
    description: str
    probes: int
    items: int


@dataclass(frozen=True)
class ProbeSummary:
    families: list[FamilySummary]
    coverage: dict[str, float]  # truth: share of answerable items with a probe, generic families aside
    skips: dict[str, dict[str, int]]  # family: reason: items
    left_out: int  # items whose gold is broken or dropped, and so got no generated probe


@dataclass(frozen=True)
class Tolerance:
    accepted: float | None  # the greatest severity mostly accepted; None if there is none
    rejected: float | None  # the least severity beyond it; None if all are mostly accepted
    firm: bool  # whether enough probes lie at those two levels
    curve: list[tuple[float, Rate]]


@dataclass(frozen=True)
class JudgeReport:
    name: str
    kind: str  # rules, model, function, panel or recorded
    grade: Grade
    false_accept: Rate | None
    false_reject: Rate | None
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
class Claim:
    value: float
    category: str | None
    reading: str


@dataclass(frozen=True)
class Gate:
    judge: str
    check: str
    passed: bool
    detail: str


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


@dataclass(frozen=True)
class Example:
    judge: str
    kind: Literal["probe", "answer"]
    name: str  # the family or the system
    item_id: str
    category: str
    answerable: bool
    axis: str | None
    severity: float | None
    abstained: bool | None
    human: bool | None
    status: str  # of the item's gold
    outcome: Outcome
    cause: str | None
    question: str
    gold: str
    answer: str | None
    note: str | None
    reply: str | None


@dataclass(frozen=True)
class Report:
    findings: Findings
    stopped: str | None  # why judging ended early, if it did
    warnings: list[str]
    corpus: CorpusSummary
    judges: list[JudgeReport]
    judge_comparisons: list[Comparison]
    probes: ProbeSummary
    ceiling: Ceiling
    flags: Flags | None
    systems: list[SystemReport]
    rankings: list[Ranking]
    claims: list[Claim]
    gates: list[Gate]
    not_measured: list[NotMeasured]
    disclosure: Disclosure
    examples: list[Example]
