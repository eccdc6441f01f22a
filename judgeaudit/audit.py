"""The whole job: corpus → probes → judge → store → report."""

from judgeaudit.errors import JudgeError
from judgeaudit.gold.check import check_key
from judgeaudit.gold.verifier import READER
from judgeaudit.jobs import inputs as reading
from judgeaudit.jobs.inputs import Inputs
from judgeaudit.jobs.judging import Judging, add_panel
from judgeaudit.jobs.planning import announce
from judgeaudit.jobs.preparing import prepare
from judgeaudit.jobs.reporting import Audit, write
from judgeaudit.jobs.settings import Settings, takes
from judgeaudit.models import Runner
from judgeaudit.store import Store


@takes(Settings)
def audit(settings: Settings) -> Audit:
    """Audits the judges, the key and the systems' scores, and writes the store and the reports into `out`.

    Raises InputError on bad input, before anything is stored. Raises JudgeError if a judge could not be run
    to the end, after writing the report of what was judged. A rerun repeats no finished call.
    """
    return _run(reading.read(settings))


@takes(Settings)
def ceiling(settings: Settings) -> Audit:
    """As `audit`, but runs only what the scale needs: vague and right probes, and no checks of the key."""
    return _run(reading.read(settings, scale_only=True))


def _run(inputs: Inputs) -> Audit:
    settings = inputs.settings
    with Store.open(inputs.folder) as store:
        with Runner(store, settings.calling, settings.progress) as runner:
            verifier = runner.asker(settings.verifier, READER) if settings.verifier else None
            if inputs.scale_only and store.get("key_checked"):
                settings.progress.say(f"This replaces the full audit in {inputs.folder}. Its calls are kept.")
            prepare(store, inputs, runner)
            announce(store, inputs)
            try:
                Judging(store, inputs.corpus, runner, settings).run(*inputs.judges)
                if settings.panel:
                    add_panel(store, inputs.judges)
                if not inputs.scale_only:
                    check_key(
                        store, inputs.corpus, inputs.results, verifier=verifier, progress=settings.progress
                    )
                    store.put("key_checked", True)
                stopped = runner.stopped
            except KeyboardInterrupt:
                stopped = "Interrupted. Run the same command again to finish."
        store.put("stopped", stopped)
        store.put("adapted", runner.adapted)
        if inputs.calls_a_model:
            settings.progress.say(str(runner.usage()))
        done = write(store, inputs.folder)
    if stopped:
        raise JudgeError(f"{stopped} The partial report is in {inputs.folder}.")
    return done
