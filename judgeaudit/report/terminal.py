"""The summary printed after an audit: one screen, or with `verbose` the findings and tables too."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, zip_longest
from pathlib import Path

import rich.table
from rich import box
from rich.console import Console
from rich.text import Text

from judgeaudit.report import highlights, tables
from judgeaudit.report.excerpts import compared
from judgeaudit.report.model import Report
from judgeaudit.report.tables import Table
from judgeaudit.report.wording import PARTIAL, QUESTIONS, corpus_line, failure, percent, printable

PIPED_WIDTH = 120
COLUMNS = 80
GUTTER = 10
TONES = {"good": "bold green", "bad": "bold red", "unknown": "bold"}


@dataclass(frozen=True)
class Blurb:
    label: str
    text: Text
    lines: int | None = 1  # it is cut to these; a command, with None, is neither cut nor broken
    spare: int = 0  # where the screen is full the highest go first, and those of 0 stay


def console() -> Console:
    """Standard output, where nothing in users' text is taken as markup."""
    shown = Console(markup=False, highlight=False, emoji=False)
    if not shown.is_terminal and not shown.is_jupyter:
        shown.width = max(shown.width, PIPED_WIDTH)
    return shown


def show(report: Report, folder: Path, room: int, *, scale_only: bool, verbose: bool) -> None:
    out = console()
    report = _in_folder(report, folder)
    parts = ("score", "key") if scale_only else tuple(QUESTIONS)
    if verbose:
        _in_full(out, report, parts)
    on_screen = out.is_terminal or out.is_jupyter
    width = max((out.width if on_screen else COLUMNS) - GUTTER, GUTTER)
    laid_out = [(blurb, _cut(out, blurb, width)) for blurb in _summary(report, parts, verbose, width)]
    while sum(len(lines) for _, lines in laid_out) > room and any(blurb.spare for blurb, _ in laid_out):
        laid_out.pop(max(range(len(laid_out)), key=lambda place: (laid_out[place][0].spare, place)))
    printed: list[Text] = []
    for blurb, lines in laid_out:
        if blurb.lines is None:
            lines = [blurb.text]
        elif not on_screen:  # a pipe gets whole lines, so that a sentence can be searched for
            lines = [Text(" ").join(lines)]
        for label, line in zip_longest([blurb.label], lines, fillvalue=""):
            printed.append(Text.assemble((label.ljust(GUTTER), "bold"), line) if line else Text())
    out.print(Text("\n").join(printed), soft_wrap=True)


def show_table(out: Console, table: Table) -> None:
    if not table.rows:
        return
    grid = rich.table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in table.columns:
        grid.add_column(Text(printable(column)), overflow="fold")
    for row, texts in zip(table.rows, table.texts(), strict=True):
        grid.add_row(*(Text(printable(text)) for text in texts), style="bold" * (len(row) < len(texts)))
    if table.title:
        out.print(printable(table.title), style="bold")
    out.print(grid)
    if table.note:
        out.print(printable(table.note), style="dim")
    out.print()


def _text(text: str, style: str = "") -> Text:
    return Text(" ".join(printable(text).split()), style)


def _cut(out: Console, blurb: Blurb, width: int) -> list[Text]:
    lines = list(blurb.text.wrap(out, width))
    for line in lines:
        line.rstrip()
    if blurb.lines and lines[blurb.lines :]:
        lines[blurb.lines - 1 :] = [lines[blurb.lines - 1].wrap(out, width - 2)[0]]
        lines[-1].rstrip()
        lines[-1].append(" …")
    return lines


def _in_folder(report: Report, folder: Path) -> Report:
    """A report's commands say DIR, so that its files hold no path."""

    def real(text: str) -> str:
        return re.sub(r"(judgeaudit [a-z ]+|--out )DIR\b", lambda at: at[1] + shlex.quote(str(folder)), text)

    gaps = [replace(gap, command=real(gap.command)) for gap in report.not_measured]
    return replace(report, not_measured=gaps, warnings=list(map(real, report.warnings)))


def _summary(report: Report, parts: tuple[str, ...], verbose: bool, width: int) -> Iterator[Blurb]:
    gap = Blurb("", Text(), spare=3)
    yield Blurb("Corpus", _text(f"{report.corpus.name}: {corpus_line(report.corpus)}"))
    if report.stopped:
        yield Blurb("Stopped", _text(f"{PARTIAL}. {report.stopped}", "red"), 3)
    yield gap
    for part in parts:
        headline = getattr(report.headlines, part)
        yield Blurb(part.capitalize(), _text(headline.verdict, TONES[headline.tone]), 2)
        yield Blurb("", _text(headline.detail), 3)
        if part == "judge":
            yield from _other_judges(report)
    yield from _gates(report)
    if "judge" in parts and (evidence := [*_families(report), *_example(report, width)]):
        yield from (gap, *evidence)
    yield gap
    yield from _caveats(report, report.headlines.coverage if "judge" in parts else "")
    if not verbose:
        warnings = " and every warning" * bool(report.warnings)
        yield Blurb("", _text(f"--verbose prints the tables{warnings}.", "dim"), spare=2)


def _caveats(report: Report, coverage: str) -> Iterator[Blurb]:
    """The faults that `coverage` names as untested are not named again."""
    faults = [check.description for check in report.worst_judge.untested] if coverage else []

    def is_news(text: str) -> bool:
        return not any(fault in text for fault in faults)

    for place, warning in enumerate(list(filter(is_news, report.warnings))[:3]):
        yield Blurb("Warning", _text(warning, "yellow"), 3, spare=4 * place)
    if coverage:
        yield Blurb("Tested", _text(coverage), 4)
    for gap in report.not_measured[:1]:
        if is_news(gap.what):
            more = f" The report lists {len(report.not_measured) - 1} more." * bool(report.not_measured[1:])
            yield Blurb("Untested", _text(f"{gap.what}.{more}"), 2, spare=1)
        yield Blurb("Next", _text(gap.command, "cyan"), None)


def _other_judges(report: Report) -> Iterator[Blurb]:
    others = [judge for judge in report.judges if judge is not report.worst_judge]
    if others[2:]:
        grades = "; ".join(f"{judge.name}: {judge.grade}" for judge in others)
        yield Blurb("  Others", _text(f"{grades}."), 3, spare=2)
    elif others:
        verdicts = (report.headlines.by_judge[judge.name].verdict for judge in others)
        yield Blurb("", _text(". ".join(verdicts) + "."), 3, spare=2)


def _gates(report: Report) -> Iterator[Blurb]:
    failed = [gate for gate in report.gates if not gate.passed]
    if failed:
        yield Blurb("Gates", _text(f"{len(failed)} of {len(report.gates)} FAILED.", TONES["bad"]))
    elif report.gates:
        yield Blurb("Gates", _text(f"{len(report.gates)} passed.", TONES["good"]))
    for place, gate in enumerate(failed[:3]):
        yield Blurb("", _text(failure(gate)), 3, spare=4 * place)


def _families(report: Report) -> Iterator[Blurb]:
    if worst := highlights.worst_families(report)[: highlights.WORST]:
        yield Blurb(
            "Worst", _text(f"Families of probes (test answers) misjudged by {report.worst_judge.name}:")
        )
        for place, (family, rate) in enumerate(worst):
            verb = "rejected" if family.truth == "right" else "accepted"
            line = _text(family.name, "bold") + Text(f": {percent(rate.value, 0)} of {rate.n:,} {verb}. ")
            yield Blurb("", line + _text(family.description, "dim"), spare=(0, 2, 5)[place])


def _example(report: Report, width: int) -> Iterator[Blurb]:
    if example := highlights.telling_example(report):
        yield Blurb("Example", _text(f"{highlights.caption(example)} ({example['item_id']}):"))
        yield Blurb("  Asked", _text(example["question"]))
        gold, answer = (
            " ".join(text.split()) for text in (example["gold"], example["answer"] or "(no text)")
        )
        marked = compared(gold, answer, 2 * (width - GUTTER))
        for label, pieces in zip(("  Gold", "  Answer"), marked, strict=True):
            yield Blurb(label, Text.assemble(*zip(pieces, cycle(("", "underline")))), 2)


def _in_full(out: Console, report: Report, parts: tuple[str, ...]) -> None:
    sections = tables.sections(report)
    for part in parts:
        _paragraphs(out, QUESTIONS[part], getattr(report.findings, part))
        for table in sections[part]:
            if not table.folded:
                show_table(out, table)
    _paragraphs(out, "Before you quote these figures", report.warnings)
    _paragraphs(out, "Not measured", [f"{gap.what}: {gap.command}" for gap in report.not_measured])


def _paragraphs(out: Console, title: str, paragraphs: list[str]) -> None:
    if paragraphs:
        out.print(title, style="bold")
    for paragraph in paragraphs:
        out.print(printable(paragraph), end="\n\n", soft_wrap=not out.is_terminal)
