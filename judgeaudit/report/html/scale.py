"""What goes on the 0–100 plots: a mark to a row, and rows in panels."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from judgeaudit.records import Rate
from judgeaudit.report.html.examples import LABELLED, Where
from judgeaudit.report.html.limits import within
from judgeaudit.report.html.links import ANSWERABLE
from judgeaudit.report.model import Claim, JudgeReport, Report, SystemReport
from judgeaudit.report.wording import count, figure, judge_title, percent

FIRST_ROWS = 28
Shape = Literal["floor", "ceiling", "score", "claim", "hollow", "square"]


@dataclass(frozen=True)
class Mark:
    label: str
    shape: Shape
    at: Rate | float | None  # a float has no interval; None is not measured, and is not drawn
    where: Where | None = None
    rank: str = ""
    asides: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return figure(self.at) if isinstance(self.at, Rate) else percent(self.at, 2)


@dataclass(frozen=True)
class Panel:
    title: str
    marks: list[Mark]
    floor: Rate | None = None  # shaded up to here
    ceiling: float | None = None  # the key's, as a line through every row
    claim: float | None = None  # likewise


def scale(report: Report) -> list[Panel]:
    """The key and the claims, then each judge's systems between its two ends, then claims by category."""
    key = report.ceiling.key.value if report.ceiling.key else None
    claims = [claim.value for claim in report.claims if claim.category is None]
    claim = claims[0] if claims else None
    shared = [
        *(Mark("Claim", "claim", value) for value in claims),
        Mark("Key's ceiling", "ceiling", key),
        Mark("Estimated ceiling", "ceiling", report.ceiling.estimated),
    ]
    panels = [Panel("", shared, None, key, claim)]
    for judge in report.judges:
        floor, perfect = _ends(judge, None)
        systems = [_score(report, system) for system in _best_first(report, judge)]
        panels.append(Panel(_under(judge), [perfect, *systems, floor], judge.floor, key, claim))
    if unjudged := [_score(report, system) for system in report.systems if system.judge is None]:
        panels.append(Panel("With no verdicts", unjudged, None, key, claim))
    return panels + [panel for each in report.claims for panel in _category(report, each)]


def first_screen(panels: list[Panel]) -> int:
    """How many panels of the scale stand unfolded: always the key's, and the first judge's."""
    return max(2, len(within(FIRST_ROWS, panels, lambda panel: 1 + len(panel.marks))))


def standings(report: Report) -> list[Panel]:
    """Under each judge that ranks any, the systems and the places they could hold."""
    judges = {judge.name: judge for judge in report.judges}
    return [
        Panel(
            _under(judges[ranking.judge]),
            [
                _score(report, system, ranking.ranks.get(system.name, ()))
                for system in _best_first(report, judges[ranking.judge])
            ],
        )
        for ranking in report.rankings
    ]


def labelled(report: Report) -> list[Panel]:
    """For each system with labels, what each judge says beside what the labels say."""
    judges = {judge.name: judge for judge in report.judges}
    panels = []
    for system in report.systems:
        if system.human and system.judge:
            where = {"judge": system.judge, "system": system.name, "labelled": LABELLED}
            marks = [
                Mark("The judge's score", "score", system.score, _score(report, system).where),
                Mark(
                    f"{count(system.human.labels, 'label')} alone", "hollow", system.human.labels_alone, where
                ),
                Mark("Corrected score", "square", system.human.corrected_score, where),
            ]
            panels.append(Panel(f"{system.name} under {judge_title(judges[system.judge])}", marks))
    return panels


def _category(report: Report, claim: Claim) -> list[Panel]:
    """A claim about one category stands only beside that category's own floor and ceilings."""
    if not (category := claim.category):
        return []
    key = report.ceiling.key.by_category.get(category) if report.ceiling.key else None
    shared = [
        Mark("Claim", "claim", claim.value),
        Mark("Key's ceiling", "ceiling", key),
        Mark("Estimated ceiling", "ceiling", report.ceiling.estimated_by_category.get(category)),
    ]
    panels = [Panel(f"On {category} alone", shared, None, key, claim.value)]
    for judge in report.judges:
        floor, perfect = _ends(judge, category)
        if floor.at or perfect.at:
            title = f"On {category} under {judge_title(judge)}"
            panels.append(
                Panel(title, [perfect, floor], judge.floor_by_category.get(category), key, claim.value)
            )
    return panels


def _ends(judge: JudgeReport, category: str | None) -> tuple[Mark, Mark]:
    where = {"judge": judge.name, **({"category": category} if category else {}), **ANSWERABLE}
    floor = judge.floor_by_category.get(category) if category else judge.floor
    perfect = judge.perfect_system_by_category.get(category) if category else judge.perfect_system
    return (
        Mark("Floor: vague answers", "floor", floor, {"truth": "vague", **where}),
        Mark("Perfect system", "ceiling", perfect, {"truth": "right", **where}),
    )


def _best_first(report: Report, judge: JudgeReport) -> list[SystemReport]:
    scored = [system for system in report.systems if system.judge == judge.name]
    return sorted(scored, key=lambda system: -system.score.value if system.score else 1)


def _score(report: Report, system: SystemReport, places: Iterable[int] = ()) -> Mark:
    where = {"judge": system.judge, "system": system.name, **ANSWERABLE} if system.judge else None
    rank = "–".join(map(str, dict.fromkeys(places)))
    return Mark(system.name, "score", system.score, where, rank, tuple(_asides(report, system)))


def _asides(report: Report, system: SystemReport) -> Iterator[str]:
    """What would make this score mislead beside the others."""
    if not (score := system.score):
        return
    if score.n < report.corpus.answerable:
        yield f"on {score.n:,} of {report.corpus.answerable:,} items"
    if system.credited_refusals and system.credited_refusals / score.n > score.value - score.low:
        yield f"{count(system.credited_refusals, 'refusal')} credited"


def _under(judge: JudgeReport) -> str:
    return f"Under {judge_title(judge)}"
