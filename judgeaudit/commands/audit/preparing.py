"""Makes the probes and lays a new audit out in the store, ready to be judged."""

from collections.abc import Iterable
from dataclasses import replace

from judgeaudit import probes, review
from judgeaudit.commands.audit.inputs import Inputs
from judgeaudit.commands.audit.provenance import provenance
from judgeaudit.commands.audit.recording import CaseWriter, add_judge
from judgeaudit.commands.audit.refusals import READER, refusals
from judgeaudit.gold.corrections import apply
from judgeaudit.models import Runner
from judgeaudit.records import Corpus, Probe, Skip
from judgeaudit.store import Store

CUT_OFF = "The audit did not run to its end. Run the same command again to finish it."
_SET_ASIDE = (
    "{}: labels set aside: {:,}. They cover only the answers shared with another run or system, which are no "
    "random sample. Label the rest with `judgeaudit label`."
)


def generate(inputs: Inputs, corrected: Corpus, runner: Runner) -> Iterable[Probe | Skip]:
    options = inputs.options
    return probes.generate(
        corrected,
        inputs.families,
        seed=options.seed,
        writer=runner.asker(options.writer) if options.writer else None,
        results=inputs.results,
        progress=options.progress,
    )


def prepare(store: Store, inputs: Inputs, runner: Runner) -> None:
    """Replaces the audit in `store`, whole or not at all. Decisions and labels come from `runner.store`."""
    options, corpus = inputs.options, inputs.corpus
    review.follow(runner.store, corpus, inputs.results)
    notes = [
        *review.caveats(runner.store, corpus, inputs.corrections),
        *review.list_set_aside(runner.store, corpus),
    ]
    corrections = review.in_force(runner.store, corpus, inputs.corrections)
    refusal_model = runner.asker(options.refusal_model, READER) if options.refusal_model else None
    made = generate(inputs, apply(corpus, corrections), runner) if inputs.families else ()
    # Model calls come before the transaction, so that no rollback can take a paid reply with it.
    made = list(made) if options.writer else made
    refused = [refusals(corpus, results, refusal_model) for results in inputs.results]
    with store.transaction():
        cases = CaseWriter(store, corpus, corrections)
        cases.add_imported(inputs.imported)
        cases.add_generated(made)
        for results, refusing in zip(inputs.results, refused, strict=True):
            labels, set_aside = review.labels(runner.store, results, corpus)
            cases.add_results(results, refusing, labels)
            notes += [_SET_ASIDE.format(results.system, set_aside)] if set_aside else []
        for judge in inputs.judges:
            add_judge(store, judge.name, judge.kind, judge.disclosure())
        cases.add_recorded_verdicts()
        store.facts = replace(
            provenance(inputs),
            corrections=len(corrections),
            decisions=len(review.decisions(runner.store, corpus)),
            review_notes=notes,
            stopped=CUT_OFF,
        )
