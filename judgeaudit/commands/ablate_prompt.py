"""Measures what each clause of a judge's prompt does, and writes out the best prompt."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.audit import inputs as reading
from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.commands.audit.judging import Judging
from judgeaudit.commands.audit.preparing import prepare
from judgeaudit.errors import InputError, JudgeError
from judgeaudit.formats import read_text, refuse_overwriting, write_whole
from judgeaudit.judges import ModelJudge
from judgeaudit.models import Estimate, Runner
from judgeaudit.options import Options
from judgeaudit.prompts import Prompt
from judgeaudit.prompts.files import split_spec
from judgeaudit.prompts.prompt import presets
from judgeaudit.prompts.template import DEFAULT
from judgeaudit.records import Rate
from judgeaudit.report.wording import count
from judgeaudit.store import Store
from judgeaudit.tuning.ablation import Ablation, CallPlan, ablate, plan_budget
from judgeaudit.tuning.clauses import clauses_of, removable, without
from judgeaudit.tuning.prompt_lines import Source
from judgeaudit.tuning.trials import MISTAKES, Trials

if TYPE_CHECKING:
    import polars as pl

_TABLES = (".yaml", ".yml", ".json")
_PROMPTS = "prompts"  # the key that a table of prompts is written under


@dataclass(frozen=True)
class Ablated:
    ablation: Ablation
    lines: dict[str, int]  # by clause
    spec: str | None  # what --prompt takes to read the written prompt


@dataclass(frozen=True)
class _Experiment:
    trials: Trials
    prompt: Prompt
    clauses: list[str]
    budget: CallPlan
    runner: Runner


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
    return _frame(
        run(Options(corpus=corpus, judges=[judge], prompts=[prompt] if prompt else [], **options), output)
    )


def run(options: Options, output: str | Path | None) -> Ablated:
    inputs, judge, prompt = _read(options, output)
    with Store.open(inputs.folder) as calls, _experiment(inputs, judge, prompt, calls, plan_only=False) as it:
        options.progress.say(_outline(it))
        try:
            ablation = ablate(it.trials, prompt, it.clauses, it.budget)
        finally:
            for line in (*it.runner.adapted, str(it.runner.usage())):
                options.progress.say(line)
    spec = _write(without(prompt, ablation.removed), Path(output)) if output else None
    return Ablated(ablation, _lines(prompt, options), spec)


def estimate(options: Options, output: str | Path | None) -> tuple[str, Estimate]:
    """The plan in words, and the cost of its first part. What is confirmed depends on what that finds."""
    inputs, judge, prompt = _read(options, output)
    with (
        Store.peek(inputs.folder) as calls,
        _experiment(inputs, judge, prompt, calls, plan_only=True) as it,
    ):
        for removed in ([], *([clause] for clause in it.clauses)):
            it.trials.run(it.budget.probes, {judge.name: without(prompt, removed)})
        return _outline(it), it.runner.estimate()


def _read(options: Options, output: str | Path | None) -> tuple[Inputs, ModelJudge, Prompt]:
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


@contextmanager
def _experiment(
    inputs: Inputs, judge: ModelJudge, prompt: Prompt, calls: Store, *, plan_only: bool
) -> Iterator[_Experiment]:
    """Probes and verdicts go into a scratch store, so that the folder gains calls and keeps its audit."""
    options = inputs.options
    with (
        Store.memory() as scratch,
        Runner(calls, options, options.progress, plan_only=plan_only) as runner,
    ):
        prepare(scratch, inputs, runner)
        judging = Judging(scratch, inputs.corpus, runner, replace(options, per_family=None, all_probes=True))
        trials = Trials(scratch, inputs.corpus, options, judge, partial(_judge_to_the_end, judging))
        _check_probes(trials, inputs)
        used = [prompt.template_for(item) for item in trials.items]
        templates = [template for template in prompt.templates.values() if template in used]
        clauses = list(dict.fromkeys(clause.text for template in templates for clause in removable(template)))
        if not clauses:
            raise InputError(
                f"{prompt.name}: every clause holds a placeholder or the reply format, so none can go. "
                "Measure it whole with `judgeaudit audit`."
            )
        yield _Experiment(trials, prompt, clauses, plan_budget(trials, len(clauses), options), runner)


def _judge_to_the_end(judging: Judging, judge: ModelJudge) -> None:
    judging.run(judge)
    if judging.runner.stopped:
        raise JudgeError(judging.runner.stopped)


def _check_probes(trials: Trials, inputs: Inputs) -> None:
    if trials.mistakes("choosing") != MISTAKES or trials.mistakes("confirming") != MISTAKES:
        raise InputError(
            f"{inputs.corpus.name}: ablation needs right and wrong probes on each half of the items. "
            "Give more answerable items, or add to --families, as in gold,vague-topic."
        )


def _outline(experiment: _Experiment) -> str:
    probes, clauses = experiment.budget.probes, len(experiment.clauses)
    families = count(len({probe.family for probe in probes}), "family")
    return (
        f"The prompt is tried whole, and without each of {count(clauses, 'clause')}, on {len(probes):,} "
        f"probes of {families}. Confirming then takes at most {experiment.budget.confirming:,} more calls."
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
    in_file = Source(read_text(path)) if spec not in presets() and path.is_file() else None
    lines: dict[str, int] = {}
    for template in prompt.templates.values():
        located = (in_file or Source(template.text)).locate(
            clauses_of(template), key.split(".") if key else ()
        )
        lines = {clause.text: first for clause, (first, _) in reversed(located.items())} | lines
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
    return frame.cast(
        {
            name: pl.Int64 if name.endswith("_n") else pl.Float64
            for name, kind in frame.schema.items()
            if kind == pl.Null
        }
    )


def _ends(name: str, change: Rate | None) -> dict[str, float | None]:
    parts = {name: "value", f"{name}_low": "low", f"{name}_high": "high", f"{name}_n": "n"}
    return {column: getattr(change, part, None) for column, part in parts.items()}
