"""What an audit would cost, and carrying its calls through a batch service instead."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit import inputs as reading
from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.commands.audit.judging import Judging
from judgeaudit.commands.audit.preparing import prepare
from judgeaudit.errors import InputError
from judgeaudit.formats import describe_item, refuse_overwriting
from judgeaudit.gold.check import check_key
from judgeaudit.gold.verifier import READER
from judgeaudit.models import Estimate, Runner, batch
from judgeaudit.options import AUDIT
from judgeaudit.store import Store


def dry_run(corpus: Any, **options: Any) -> Estimate:
    """The calls, tokens and money that `audit` would spend, and a filled-in prompt. It calls nothing."""
    return _estimate(reading.read(read_options(AUDIT, corpus, options)))


def preview(corpus: Any, scale_only: bool, **options: Any) -> str:
    """What `--dry-run` prints."""
    inputs = reading.read(read_options(AUDIT, corpus, options), scale_only=scale_only)
    estimate = _estimate(inputs)
    parts = describe_item(inputs.corpus, inputs.results), estimate.example, _cost(inputs, estimate)
    return "\n\n".join(filter(None, parts))


def _estimate(inputs: Inputs) -> Estimate:
    with Store.peek(inputs.folder) as calls:
        return _plan(inputs, calls).estimate()


def _cost(inputs: Inputs, estimate: Estimate) -> str:
    """Where verdicts decide how many more calls are made, a plan allows for the most."""
    return ("At most: " if inputs.options.precision or inputs.options.budget else "") + str(estimate)


def export_batch(corpus: str | Path, output: str | Path, **options: Any) -> list[Path]:
    """Writes the calls that `audit(corpus, **options)` would make as batch input files, and returns them."""
    inputs = reading.read(read_options(AUDIT, corpus, options))
    say = inputs.options.progress.say
    refuse_overwriting([output], inputs.files)
    if not inputs.calls_a_model:
        raise InputError(
            "No judge here calls a model, so there is nothing to export. Add --judge openai/MODEL."
        )
    with Store.open(inputs.folder) as calls:
        plan = _plan(inputs, calls)
        if (limit := inputs.options.max_calls) is not None and len(plan.pending) > limit:
            raise InputError(
                f"The batch needs {len(plan.pending):,} calls, over --max-calls {limit}. Lower --per-family."
            )
        say(str(plan.estimate()))
        if inputs.options.budget:
            say("Under --budget, verdicts choose the later calls, so a batch lacks some. Use --per-family.")
        if files := batch.export_batch(plan, output):
            say(f"To store the replies: judgeaudit batch import {shlex.quote(str(inputs.folder))} FILE")
        return files


def import_batch(folder: str | Path, files: str | Path | Sequence[str | Path]) -> batch.Imported:
    """Stores the replies in a batch's output files, for the audit that exported the calls to find."""
    Store.open(folder, read_only=True).close()
    with Store.open(folder) as store:
        return batch.import_batch(store, [files] if isinstance(files, str | Path) else files)


def announce(store: Store, inputs: Inputs) -> None:
    """Says what the judging of a prepared audit is about to cost."""
    with Runner(store, inputs.options, plan_only=True) as plan:
        _collect(store, inputs, plan)
        if plan.pending:
            inputs.options.progress.say(_cost(inputs, plan.estimate()))


def _plan(inputs: Inputs, calls: Store) -> Runner:
    """A runner that holds the audit's calls, unmade. `calls` has those that are already answered."""
    options = inputs.options
    with Store.memory() as scratch, Runner(calls, options, options.progress, plan_only=True) as plan:
        prepare(scratch, inputs, plan)
        if options.writer and plan.pending:
            options.progress.say("Judging the probes that the writer has yet to write will take more calls.")
        _collect(scratch, inputs, plan)
        if options.verifier:
            check_key(scratch, inputs.corpus, inputs.results, options, plan.asker(options.verifier, READER))
            options.progress.say(
                "The verifier's second call on an item is counted once its first has a reply."
            )
    return plan


def _collect(store: Store, inputs: Inputs, plan: Runner) -> None:
    calling = (judge for judge in inputs.judges if judge.kind != "rules")
    Judging(store, inputs.corpus, plan, inputs.options).run(*calling)
    if elsewhere := plan.answered_elsewhere():
        inputs.options.progress.say(
            f"{elsewhere:,} of these calls already have a reply from another address. To use those, give "
            "--base-url as it was in that run or batch export."
        )
