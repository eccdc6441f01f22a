"""How figures and names are spelled, the same in every view."""

import re
from collections.abc import Iterable
from fractions import Fraction

from judgeaudit.records import Rate
from judgeaudit.report.model import Bounds, CorpusSummary, Gate, JudgeReport, Tolerance

NOT_MEASURED = "not measured"
PARTIAL = "Judging stopped early, so these figures are partial"
QUESTIONS = {
    "judge": "Can I trust this judge?",
    "key": "Can I trust this key?",
    "score": "What does this score mean?",
}
AXES = {
    "date_days": "Dates",
    "duration_share": "Durations",
    "list_missing_share": "Lists",
    "number_share": "Numbers",
}


def percent(value: float | None, digits: int = 1) -> str:
    return NOT_MEASURED if value is None else f"{value * 100:.{digits}f}%"


def span(bounds: Bounds | None) -> str:
    return NOT_MEASURED if bounds is None else f"{percent(bounds[0])} to {percent(bounds[1])}"


def figure(rate: Rate | None) -> str:
    """A rate with its interval: `62.81% (55.3–69.7)`."""
    if rate is None:
        return NOT_MEASURED
    return f"{percent(rate.value, 2)} ({rate.low * 100:.1f}–{rate.high * 100:.1f})"


def gap(rate: Rate | None) -> str:
    """A difference in points, with its interval: `+3.2 (-0.4 to +6.8)`."""
    if rate is None:
        return NOT_MEASURED
    return f"{rate.value * 100:+.1f} ({rate.low * 100:+.1f} to {rate.high * 100:+.1f})"


def count(number: int, noun: str) -> str:
    plural = noun[:-1] + "ies" if noun.endswith(("ly", "ry")) else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def joined(parts: Iterable[str], link: str = "and") -> str:
    *rest, last = parts
    return f"{', '.join(rest)} {link} {last}" if rest else last


def grouped(said: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Pairs of a remark and whom it is about, gathered so that each remark is made once."""
    subjects: dict[str, list[str]] = {}
    for remark, subject in said:
        subjects.setdefault(remark, []).append(subject)
    return subjects


def corpus_line(corpus: CorpusSummary) -> str:
    groups = f" in {count(corpus.groups, 'group')}" if corpus.groups < corpus.items else ""
    kinds = f"{corpus.answerable:,} answerable, {corpus.unanswerable:,} not"
    return f"{count(corpus.items, 'item')}{groups}: {kinds if corpus.unanswerable else 'all answerable'}."


def named(judge: str | None) -> str:
    return "the recorded judge" if judge == "recorded" else str(judge)


def judge_title(judge: JudgeReport) -> str:
    return f"{judge.name} (rules, not a model)" if judge.kind == "rules" else named(judge.name)


def sentence(text: str) -> str:
    """Capitalises a leading `the`; a judge's or system's own name keeps its case."""
    return "T" + text[1:] if text.startswith("the ") else text


def severity(axis: str, level: float) -> str:
    """One level of a tolerance curve: `14 days off`, `50% off`, `1 item in 4`."""
    if axis == "date_days":
        return f"{count(round(level), 'day')} off"
    if axis == "list_missing_share":
        kept = Fraction(1 - level).limit_denominator(12)
        return f"{count(kept.numerator, 'item')} in {kept.denominator}"
    return f"{level * 100:.0f}% off"


def tolerance(axis: str, found: Tolerance) -> str:
    """Where acceptance ends: `accepts dates up to 14 days off (not 15 days off)`."""
    things = AXES.get(axis, axis).lower()
    is_list = axis == "list_missing_share"
    hedge = "" if found.firm else "going by very few probes"
    if found.accepted is None:
        even = f"rejects {things} even {'with ' * is_list}{severity(axis, found.curve[0][0])}"
        return f"{even} ({hedge})" if hedge else even
    end = "the furthest tried" if found.rejected is None else f"not {severity(axis, found.rejected)}"
    reach = "with only" if is_list else "up to"
    return f"accepts {things} {reach} {severity(axis, found.accepted)} ({end}{hedge and ', '}{hedge})"


def could_miss(judge: JudgeReport) -> str:
    return (
        f"the probes could miss a judge that {joined((fault.description for fault in judge.untested), 'or')}"
    )


def failure(gate: Gate) -> str:
    return f'{gate.judge} fails "{gate.check}": {gate.detail}.'


_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Users' text with the codes that would steer a terminal, or reorder a line, spelled out."""
    return _UNPRINTABLE.sub(
        lambda found: found[0].encode("unicode_escape").decode(), text.replace("\r\n", "\n")
    )
