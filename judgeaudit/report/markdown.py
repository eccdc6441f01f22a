"""`report.md`."""

import re
from collections.abc import Iterator, Mapping

from judgeaudit.report import highlights, tables
from judgeaudit.report.excerpts import clip
from judgeaudit.report.model import Report
from judgeaudit.report.tables import Table
from judgeaudit.report.wording import PARTIAL, QUESTIONS, corpus_line, failure, printable

CHARACTERS = 600
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])|^[-+=]|(?<=^\d)\.(?= )")


def render(report: Report) -> str:
    blocks = summary(report)
    for part, shown in tables.sections(report).items():
        blocks += [f"## The {part}", _bullets(getattr(report.findings, part))]
        blocks += [block for table in shown for block in _table(table)]
    if report.not_measured:
        blocks.append("## Not measured")
        blocks.append("\n".join(f"- {_text(gap.what)}: {_code(gap.command)}" for gap in report.not_measured))
    blocks += ["## Methods", _text(report.disclosure.methods), *_facts(report.disclosure.run)]
    for name, facts in (*report.disclosure.judges.items(), *report.disclosure.systems.items()):
        blocks += [f"### {_text(name)}", *_facts(facts)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def summary(report: Report) -> list[str]:
    """The blocks of the first screen."""
    blocks = [f"# Audit of {_text(report.corpus.name)}", _text(corpus_line(report.corpus))]
    if report.stopped:
        blocks.append(f"**{PARTIAL}.** {_text(report.stopped)}")
    if failed := [failure(gate) for gate in report.gates if not gate.passed]:
        blocks += ["**Gates that failed**", _bullets(failed)]
    for part, question in QUESTIONS.items():
        headline = getattr(report.headlines, part)
        blocks.append(f"{question} **{_text(headline.verdict)}.** {_text(headline.detail)}")
    blocks.append(_text(report.headlines.coverage))
    if example := highlights.telling_example(report):
        texts = [
            f"{part.title()}: {clip(example[part] or '', CHARACTERS)}"
            for part in ("question", "gold", "answer")
        ]
        blocks += [_text(f"{highlights.caption(example)} ({example['item_id']}):"), _bullets(texts)]
    if report.warnings:
        blocks += ["**Before you quote these figures**", _bullets(report.warnings)]
    return blocks


def for_a_notebook(report: Report) -> str:
    """The summary and the two main tables as HTML. The classes keep a notebook from reading `$` as maths."""
    from markdown_it import MarkdownIt

    shown = (tables.judge.mistakes(report), tables.scale.first_screen(report))
    blocks = [*summary(report), *(block for table in shown for block in _table(table))]
    html = MarkdownIt().enable("table").render("\n\n".join(blocks))
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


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
        ["&emsp;" * cell.startswith("  ") + _text(clip(cell, CHARACTERS)) for cell in row]
        for row in (table.columns, *table.texts())
    )
    for row, cells in zip(rows, table.rows, strict=True):
        if len(cells) < len(header):
            row[0] = f"**{row[0]}**"
    lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
    return [f"### {_text(table.title)}", "\n".join(lines), _text(table.note)]


def _facts(facts: Mapping[str, str]) -> Iterator[str]:
    yield _bullets([f"{label}: {text}" for label, text in facts.items() if "\n" not in text])
    for label, text in facts.items():
        if "\n" in text:
            yield f"{_text(label)}:\n\n{_fence(text, 3)}text\n{printable(text).rstrip()}\n{_fence(text, 3)}"
