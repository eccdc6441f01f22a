"""The whole job: corpus → probes → judge → store → report."""

from dataclasses import replace
from typing import Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit import inputs as reading
from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.commands.audit.judging import Judging, add_panel
from judgeaudit.commands.audit.planning import announce
from judgeaudit.commands.audit.preparing import prepare
from judgeaudit.commands.audit.reporting import Audit, write
from judgeaudit.commands.audit.self_check import self_check
from judgeaudit.errors import JudgeError
from judgeaudit.gold.check import check_key
from judgeaudit.gold.verifier import READER
from judgeaudit.models import Runner
from judgeaudit.options import AUDIT
from judgeaudit.store import Store


def audit(corpus: Any, **options: Any) -> Audit:
    """Audits the judges, the key and the systems' scores, and writes the store and the reports into `out`.

    Raises InputError on bad input, before anything is stored. Raises JudgeError if a judge could not be run
    to the end, after writing the report of what was judged. A rerun repeats no finished call.
    """
    return _run(reading.read(read_options(AUDIT, corpus, options)))


def ceiling(corpus: Any, **options: Any) -> Audit:
    """As `audit`, but runs only what the scale needs: vague and right probes, and no checks of the key."""
    return _run(reading.read(read_options(AUDIT, corpus, options), scale_only=True))


def _run(inputs: Inputs) -> Audit:
    options = inputs.options
    with Store.open(inputs.folder) as store:
        with Runner(store, options, options.progress) as runner:
            # This comes first, so that an unfit model stops the run before it costs anything.
            verifier = runner.asker(options.verifier, READER) if options.verifier else None
            if inputs.scale_only and store.facts.key_checked:
                options.progress.say(f"This replaces the full audit in {inputs.folder}. Its calls are kept.")
            prepare(store, inputs, runner)
            announce(store, inputs)
            try:
                Judging(store, inputs.corpus, runner, options).run(*inputs.judges)
                if options.panel:
                    add_panel(store, inputs.judges)
                self_check(store, inputs.corpus, options)
                if not inputs.scale_only:
                    check_key(store, inputs.corpus, inputs.results, options, verifier)
                    store.facts = replace(store.facts, key_checked=True)
                stopped = runner.stopped
            except KeyboardInterrupt:
                stopped = "Interrupted. Run the same command again to finish."
        store.facts = replace(store.facts, stopped=stopped, adapted=runner.adapted)
        if inputs.calls_a_model:
            options.progress.say(str(runner.usage()))
        done = write(store, inputs.folder)
    if stopped:
        raise JudgeError(f"{stopped} The partial report is in {inputs.folder}.")
    return done
