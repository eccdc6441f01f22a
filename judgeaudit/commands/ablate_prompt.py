"""Measures what each clause of a judge's prompt does, and writes out the best prompt."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit import inputs as reading
from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.commands.audit.judging import Judging
from judgeaudit.commands.audit.preparing import prepare
from judgeaudit.errors import InputError, JudgeError
from judgeaudit.formats import read_text, refuse_overwriting, write_whole
from judgeaudit.judges import ModelJudge
from judgeaudit.models import Estimate, Runner
from judgeaudit.options import ABLATE, Options
from judgeaudit.prompts import Prompt
from judgeaudit.prompts.files import split_spec
from judgeaudit.prompts.prompt import presets
from judgeaudit.prompts.template import DEFAULT
from judgeaudit.records import Rate
from judgeaudit.report.wording import count
from judgeaudit.store import Store
from judgeaudit.tuning.ablation import Ablation, Plan, ablate, make_plan
from judgeaudit.tuning.clauses import without
from judgeaudit.tuning.prompt_lines import locate
from judgeaudit.tuning.trials import Trials

if TYPE_CHECKING:
    import polars as pl

_TABLES = (".yaml", ".yml", ".json")
_PROMPTS = "prompts"  # the key that a table of prompts is written under


@dataclass(frozen=True)
class Ablated:
    ablation: Ablation
    lines: dict[str, int]  # by clause
    spec: str | None  # what --prompt takes to read the written prompt


def ablate_prompt(
    corpus: str | Path,
    judge: str,
    prompt: str | Path | None = None,
    *,
    output: str | Path | None = None,
    **options: Any,
) -> pl.DataFrame:
    """One row for each clause: how removing it changes false accepts and false rejects, and the finding.

    `options` are `audit`'s, for probes and calls. The best prompt, which is the original less the `removed`
    clauses, is written to `output`. `retest` is a clause's change in `mistake` on `families`, on items that
    it was not chosen on; `best_…` are the overall changes there with every confirmed clause out. Changes are
    fractions, and below 0 is better.
    """
    return _frame(run(corpus, {"judges": [judge], "prompts": [prompt] if prompt else [], **options}, output))


def run(corpus: str | Path, given: Mapping[str, Any], output: str | Path | None) -> Ablated:
    with _planned(corpus, given, output, plan_only=False) as (plan, runner, options):
        options.progress.say(_outline(plan))
        try:
            ablation = ablate(plan)
        finally:
            for line in (*runner.adapted, str(runner.usage())):
                options.progress.say(line)
    spec = _write(without(plan.prompt, ablation.removed), Path(output)) if output else None
    return Ablated(ablation, _lines(plan.prompt, options), spec)


def estimate(corpus: str | Path, given: Mapping[str, Any], output: str | Path | None) -> tuple[str, Estimate]:
    """The plan in words, and the cost of its first part. What is confirmed depends on what that finds."""
    with _planned(corpus, given, output, plan_only=True) as (plan, runner, _):
        for removed in ([], *([clause] for clause in plan.clauses)):
            plan.trials.run(plan.probes, {plan.prompt.name: without(plan.prompt, removed)})
        return _outline(plan), runner.estimate()


@contextmanager
def _planned(
    corpus: str | Path, given: Mapping[str, Any], output: str | Path | None, *, plan_only: bool
) -> Iterator[tuple[Plan, Runner, Options]]:
    """Probes and verdicts go into a scratch store, so that the folder gains calls and keeps its audit."""
    inputs, judge, prompt = _read(corpus, given, output)
    options = inputs.options
    with (
        (Store.peek if plan_only else Store.open)(inputs.folder) as calls,
        Store.memory() as scratch,
        Runner(calls, options, options.progress, plan_only=plan_only) as runner,
    ):
        prepare(scratch, inputs, runner)
        judging = Judging(scratch, inputs.corpus, runner, replace(options, per_family=None, all_probes=True))
        trials = Trials(scratch, inputs.corpus, options, judge, partial(_judge_to_the_end, judging))
        yield make_plan(trials, prompt, options), runner, options


def _read(
    corpus: str | Path, given: Mapping[str, Any], output: str | Path | None
) -> tuple[Inputs, ModelJudge, Prompt]:
    """In an audit's folder, a judge or a prompt that is given takes the place of the audit's own."""
    chosen = {name: given[name] for name in ("judges", "prompts") if given.get(name)}
    options = replace(read_options((*ABLATE, *given), corpus, given), **chosen)
    if len(options.judges) != 1 or len(options.prompts) > 1:
        raise InputError("Ablation takes one model and one prompt. Give --judge once, and --prompt once.")
    inputs = reading.read(options)
    [judge] = inputs.judges
    if not isinstance(judge, ModelJudge) or judge.prompt is None:
        raise InputError(f"{judge.name}: takes no prompt. Give a prompted model, as in --judge openai/MODEL.")
    if output:
        _check_output(Path(output), judge.prompt, inputs)
    for warning in judge.check([item for item in inputs.corpus.items if item.answerable]):
        options.progress.say(warning)
    return replace(inputs, results=[]), judge, judge.prompt


def _judge_to_the_end(judging: Judging, judge: ModelJudge) -> None:
    judging.run(judge)
    if judging.runner.stopped:
        raise JudgeError(judging.runner.stopped)


def _outline(plan: Plan) -> str:
    families = count(len({probe.family for probe in plan.probes}), "family")
    return (
        f"The prompt is tried whole, and without each of {count(len(plan.clauses), 'clause')}, on "
        f"{len(plan.probes):,} probes of {families}. Confirming then takes at most {plan.confirming:,} "
        "more calls."
    )


def _check_output(path: Path, prompt: Prompt, inputs: Inputs) -> None:
    named_by_judge = not inputs.options.prompts and path.name == prompt.name.partition(":")[0]
    refuse_overwriting([path], [*inputs.files, path if named_by_judge and path.exists() else None])
    suffix = path.suffix.lower()
    if suffix in (".toml", ".py", ".gz") or (suffix not in _TABLES and list(prompt.templates) != [DEFAULT]):
        forms = ".txt, .yaml or .json" if list(prompt.templates) == [DEFAULT] else ".yaml or .json"
        raise InputError(f"{path}: cannot hold this prompt. End the name in {forms}.")


def _write(prompt: Prompt, path: Path) -> str:
    import yaml

    if path.suffix.lower() not in _TABLES:
        write_whole(path, prompt.templates[DEFAULT].saved)
        return str(path)
    table = {_PROMPTS: {category: template.saved for category, template in prompt.templates.items()}}
    if path.suffix.lower() == ".json":
        write_whole(path, json.dumps(table, indent=2, ensure_ascii=False) + "\n")
    else:
        write_whole(path, yaml.safe_dump(table, default_style="|", allow_unicode=True, sort_keys=False))
    return str(path) if DEFAULT in prompt.templates else f"{path}:{_PROMPTS}"


def _lines(prompt: Prompt, options: Options) -> dict[str, int]:
    """Where each clause first stands: in the file given as --prompt, or else in the prompt's own text."""
    spec = str(options.prompts[0]) if options.prompts else ""
    path, key = split_spec(spec, Path())
    source = read_text(path) if spec not in presets() and path.is_file() else ""
    lines: dict[str, int] = {}
    for template in prompt.templates.values():
        for clause, (first, _) in locate(template, source, key.split(".") if key else ()).items():
            lines.setdefault(clause.text, first)
    return lines


def _frame(done: Ablated) -> pl.DataFrame:
    import polars as pl

    ablation = done.ablation
    best = ablation.check.changes if ablation.check else {}
    rows = [
        {
            "line": done.lines[effect.clause],
            "clause": effect.clause,
            "finding": effect.finding,
            "removed": effect.clause in ablation.removed,
            **_ends("false_accept", effect.trial.changes.get("false_accept")),
            **_ends("false_reject", effect.trial.changes.get("false_reject")),
            "unscored": effect.trial.unscored,
            "mistake": effect.mistake if effect.retest else None,
            "families": list(effect.families) if effect.retest else None,
            **_ends("retest", effect.retest),
            **_ends("best_false_accept", best.get("false_accept")),
            **_ends("best_false_reject", best.get("false_reject")),
        }
        for effect in ablation.effects
    ]
    frame = pl.DataFrame(rows, schema_overrides={"mistake": pl.String, "families": pl.List(pl.String)})
    return frame.cast({pl.selectors.ends_with("_n"): pl.Int64}).cast({pl.Null: pl.Float64})


def _ends(name: str, change: Rate | None) -> dict[str, float | None]:
    parts = {name: "value", f"{name}_low": "low", f"{name}_high": "high", f"{name}_n": "n"}
    return {column: getattr(change, part, None) for column, part in parts.items()}
