"""Lint's hints and an ablation's findings, in the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING

from judgeaudit.prompts.files import split_spec
from judgeaudit.report.tables import Table
from judgeaudit.report.terminal import console, show_table
from judgeaudit.report.wording import count, gap, joined, printable

if TYPE_CHECKING:
    import polars as pl

    from judgeaudit.commands.ablate_prompt import Ablated

_WIDEST_CLAUSE = 200


def show_hints(spec: str, hints: pl.DataFrame) -> None:
    """Each opens with FILE:LINE, which editors and terminals can follow."""
    out, (path, _) = console(), split_spec(spec, Path())
    for hint in hints.to_dicts():
        lines = f"{hint['line']}-{hint['last_line']}" if hint["last_line"] > hint["line"] else hint["line"]
        against = f" against line {hint['against_line']}" if hint["against_line"] else ""
        key = f" (in {hint['key']})" if hint["key"] else ""
        out.print(printable(f"{path}:{lines}: {hint['rule']}{against}{key}"), style="bold", soft_wrap=True)
        out.print(printable(f"  {hint['text']}"), soft_wrap=True)
        out.print(
            f"  {hint['risk']} Test with: {', '.join(hint['families'])}.\n", style="dim", soft_wrap=True
        )
    if hints.is_empty():
        summary = (
            "No hints. Lint only reads the wording, so this is not a measurement: run `judgeaudit audit`."
        )
    else:
        summary = (
            f"{count(len(hints), 'hint')}. These are hints, not measurements: measure with "
            "`judgeaudit prompt ablate`, or `judgeaudit audit --families`."
        )
    out.print(summary, soft_wrap=True)


def show_ablation(done: Ablated) -> None:
    out = console()
    show_table(out, _clauses(done))
    show_table(out, _retests(done))
    for sentence in _conclusion(done):
        out.print(printable(sentence), soft_wrap=True)


def _clauses(done: Ablated) -> Table:
    effects = done.ablation.effects
    rows = [
        [
            str(done.lines[effect.clause]),
            shorten(effect.clause, _WIDEST_CLAUSE, placeholder="…"),
            gap(effect.trial.changes.get("false_accept")),
            gap(effect.trial.changes.get("false_reject")),
            effect.finding + (f"; {effect.trial.unscored:,} unscored" if effect.trial.unscored else ""),
        ]
        for effect in effects
    ]
    return Table(
        "Change when a clause is removed, in points",
        ["Line", "Clause", "False accepts", "False rejects", "Finding"],
        rows,
        f"Paired 95% intervals, with groups as clusters, corrected for {count(len(effects), 'clause')} and "
        "two kinds of mistake. A probe that either prompt left unscored is left out.",
    )


def _retests(done: Ablated) -> Table:
    rows = [
        [
            str(done.lines[effect.clause]),
            f"{effect.mistake.replace('_', ' ')}s in {', '.join(effect.families)}",
            f"{effect.retest.n:,}",
            gap(effect.retest),
            "yes" if effect.is_confirmed else "no",
        ]
        for effect in done.ablation.effects
        if effect.retest
    ]
    return Table(
        "Retested on other items, where mistakes seemed to fall",
        ["Line", "Mistake", "Probes", "Change", "Confirmed"],
        rows,
        "Intervals are corrected for the number of clauses retested.",
    )


def _conclusion(done: Ablated) -> Iterator[str]:
    ablation = done.ablation
    if ablation.check is None:
        yield "No better prompt was confirmed. An effect inside the intervals above may show with more calls."
    else:
        lines = dict.fromkeys(str(done.lines[it.clause]) for it in ablation.effects if it.is_confirmed)
        changes = ablation.check.changes
        yield (
            f"Without what was confirmed ({'lines' if len(lines) > 1 else 'line'} {joined(lines)}), on "
            f"{sum(change.n for change in changes.values()):,} probes of all kinds from the other items: "
            f"false accepts {gap(changes.get('false_accept'))}, "
            f"false rejects {gap(changes.get('false_reject'))}."
        )
        if not ablation.removed:
            yield "No better prompt was confirmed: that cut costs as much as it gains. Reword instead."
    if done.spec:
        written = "the best prompt" if ablation.removed else "the prompt unchanged"
        yield f"Wrote {written}. Audit it with --prompt {done.spec}"
    elif ablation.removed:
        yield "That is the best prompt. Add -o FILE to write it; a rerun reads its replies from the store."
