"""`report.md`."""

import re
from collections.abc import Iterator, Mapping

from judgeaudit.report import tables
from judgeaudit.report.model import Report
from judgeaudit.report.tables import Table
from judgeaudit.report.wording import PARTIAL, QUESTIONS, corpus_line, printable

FLAGS_SHOWN = 15
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)\.(?= )")


def render(report: Report) -> str:
    names = dict.fromkeys(system.name for system in report.systems)
    blocks = [f"# Audit of {_text(report.corpus.name)}", _text(corpus_line(report.corpus))]
    if report.stopped:
        blocks.append(f"**{PARTIAL}.** {_text(report.stopped)}")
    for part, question in QUESTIONS.items():
        blocks += [f"**{question}**", _bullets(getattr(report.findings, part))]
    if report.warnings:
        blocks += ["**Before you quote these figures**", _bullets(report.warnings)]
    blocks += _table(tables.gates(report))
    sections = {
        "The judge": [
            tables.judges(report),
            tables.families(report),
            *tables.truths_by_category(report),
            tables.tolerance(report),
            tables.judges_compared(report),
            tables.probe_coverage(report),
        ],
        "The key": [tables.ceiling_by_category(report), tables.flags(report, FLAGS_SHOWN)],
        "The score": [
            tables.scale(report),
            tables.systems(report),
            *tables.systems_compared(report),
            tables.abstention(report),
            tables.confidence(report),
            *(tables.system_details(report, name) for name in names),
        ],
    }
    for title, parts in sections.items():
        if shown := [block for table in parts for block in _table(table)]:
            blocks += [f"## {title}", *shown]
    if report.not_measured:
        blocks.append("## Not measured")
        blocks.append("\n".join(f"- {_text(gap.what)}: {_code(gap.command)}" for gap in report.not_measured))
    blocks += ["## Disclosure", *_facts(report.disclosure.run)]
    for name, facts in (*report.disclosure.judges.items(), *report.disclosure.systems.items()):
        blocks += [f"### {_text(name)}", *_facts(facts)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _text(text: str) -> str:
    """Users' text on one line, with nothing left that Markdown or HTML would act on."""
    line = " ".join(printable(text).split())
    return _MARKUP.sub(r"\\\g<0>", line).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    fence = _fence(text, 1)
    pad = " " * (len(fence) > 1)
    return f"{fence}{pad}{' '.join(printable(text).split())}{pad}{fence}"


def _bullets(lines: list[str]) -> str:
    return "\n".join(f"- {_text(line)}" for line in lines)


def _table(table: Table) -> list[str]:
    if not table.rows:
        return []
    header, *rows = (
        ["&emsp;" * cell.startswith("  ") + _text(cell) for cell in row]
        for row in (table.columns, *table.rows)
    )
    lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    return [f"### {_text(table.title)}", "\n".join(lines), _text(table.note)]


def _facts(facts: Mapping[str, str]) -> Iterator[str]:
    yield _bullets([f"{label}: {text}" for label, text in facts.items() if "\n" not in text])
    for label, text in facts.items():
        if "\n" in text:
            yield f"{_text(label)}:\n\n{_fence(text, 3)}text\n{printable(text).rstrip()}\n{_fence(text, 3)}"
