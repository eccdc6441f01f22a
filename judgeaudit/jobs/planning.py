"""What an audit would cost, and carrying its calls through a batch service instead."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from judgeaudit.errors import InputError
from judgeaudit.formats.output import refuse_overwriting
from judgeaudit.gold.check import check_key
from judgeaudit.gold.verifier import READER
from judgeaudit.jobs import inputs as reading
from judgeaudit.jobs.inputs import Inputs
from judgeaudit.jobs.judging import Judging
from judgeaudit.jobs.preparing import prepare
from judgeaudit.jobs.reading import Files, several
from judgeaudit.jobs.settings import Settings, takes
from judgeaudit.models import Estimate, Runner, batch
from judgeaudit.store import Store


@takes(Settings)
def dry_run(settings: Settings) -> Estimate:
    """The calls, tokens and money that `audit` would spend, and a filled-in prompt. It calls nothing."""
    return estimate(settings)


def estimate(settings: Settings, *, scale_only: bool = False) -> Estimate:
    inputs = reading.read(settings, scale_only=scale_only)
    with Store.peek(inputs.folder) as calls, _plan(inputs, calls) as plan:
        return plan.estimate()


def export_batch(corpus: str | Path, output: str | Path, **options: Any) -> list[Path]:
    """Writes the calls that `audit(corpus, **options)` would make as batch input files, and returns them."""
    inputs = reading.read(Settings(corpus, **options))
    refuse_overwriting([output], inputs.files)
    if not inputs.calls_a_model:
        raise InputError(
            "No judge here calls a model, so there is nothing to export. Add --judge openai/MODEL."
        )
    with Store.open(inputs.folder) as calls, _plan(inputs, calls) as plan:
        if (limit := inputs.settings.max_calls) is not None and len(plan.pending) > limit:
            raise InputError(
                f"The batch needs {len(plan.pending):,} calls, over --max-calls {limit}. Lower --per-family."
            )
        inputs.settings.progress.say(str(plan.estimate()))
        return batch.export_batch(plan, output)


def import_batch(folder: str | Path, files: Files) -> batch.Imported:
    """Stores the replies in a batch's output files, for the audit that exported the calls to find."""
    Store.open(folder, read_only=True).close()
    with Store.open(folder) as store:
        return batch.import_batch(store, several(files))


def announce(store: Store, inputs: Inputs) -> None:
    """Says what the judging of a prepared audit is about to cost."""
    with Runner(store, inputs.settings.calling, plan_only=True) as plan:
        _collect(store, inputs, plan)
        if plan.pending:
            inputs.settings.progress.say(
                ("At most: " if inputs.settings.precision else "") + str(plan.estimate())
            )


@contextmanager
def _plan(inputs: Inputs, calls: Store) -> Iterator[Runner]:
    settings = inputs.settings
    with (
        Store.memory() as scratch,
        Runner(calls, settings.calling, settings.progress, plan_only=True) as plan,
    ):
        prepare(scratch, inputs, plan)
        if settings.writer and plan.pending:
            settings.progress.say("Judging the probes that the writer has yet to write will take more calls.")
        _collect(scratch, inputs, plan)
        if settings.verifier:
            check_key(scratch, inputs.corpus, inputs.results, verifier=plan.asker(settings.verifier, READER))
        yield plan


def _collect(store: Store, inputs: Inputs, plan: Runner) -> None:
    calling = (judge for judge in inputs.judges if judge.kind != "rules")
    Judging(store, inputs.corpus, plan, inputs.settings).run(*calling)
    if elsewhere := plan.answered_elsewhere():
        inputs.settings.progress.say(
            f"{elsewhere:,} of these calls already have a reply from another address. To use those, give "
            "--base-url as it was in that run or batch export."
        )
