"""The audit's check of the key."""

from dataclasses import replace

from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.gold.check import check_key
from judgeaudit.gold.verifier import READER
from judgeaudit.models import Runner
from judgeaudit.store import Store


def check_the_key(store: Store, inputs: Inputs, runner: Runner) -> None:
    options = inputs.options
    check_key(
        store,
        inputs.corpus,
        inputs.results,
        verifier=runner.asker(options.verifier, READER) if options.verifier else None,
        verify_top=options.verify_top,
        verify_tokens=options.verify_tokens,
        progress=options.progress,
    )
    store.facts = replace(store.facts, key_checked=True)
