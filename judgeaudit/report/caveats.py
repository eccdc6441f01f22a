"""What a reader must know before quoting a report: its warnings, and what it did not measure."""

from collections.abc import Iterator
from statistics import fmean

from judgeaudit.probes import NOT_ENGLISH
from judgeaudit.report.judges import FEW
from judgeaudit.report.model import (
    Ceiling,
    CorpusSummary,
    Flags,
    JudgeReport,
    NotMeasured,
    ProbeSummary,
    SystemReport,
)
from judgeaudit.report.systems import system_details
from judgeaudit.report.wording import count, joined, percent, span
from judgeaudit.store import Store

_NOTICEABLE = 0.05
_IN_ONE_GROUP = """
    SELECT name FROM cases JOIN items USING (item_id) WHERE kind IN ('probe', 'answer')
    GROUP BY kind, name HAVING min(group_id) = max(group_id) AND min(item_id) < max(item_id) ORDER BY name
"""


def warnings(
    store: Store, corpus: CorpusSummary, judges: list[JudgeReport], probes: ProbeSummary
) -> list[str]:
    said: list[str] = []
    for judge in judges:
        said += _about_replies(judge)
        said += _about_small_families(judge, probes)
    said += store.facts.adapted
    if any(judge.kind == "rules" for judge in judges) and store.facts.descriptions:
        said.append(
            "The rule judges are not language models, and read answers with the code that made the "
            "probes, so their rates on generated probes are circular. They say nothing about a model judge."
        )
    if corpus.groups == 1:
        said.append(
            "With one group, intervals treat its items as independent, and speak of that group alone."
        )
    elif alone := [row["name"] for row in store.rows(_IN_ONE_GROUP)]:
        said.append(
            f"These have answers in one group only, so their intervals speak of it alone: {joined(alone)}."
        )
    if foreign := max((reasons.get(NOT_ENGLISH, 0) for reasons in probes.skips.values()), default=0):
        said.append(
            f"Golds that are not in English ({foreign:,}) got only the families safe in any language."
        )
    corpus_notes = list(store.facts.corpus_notes)
    said += corpus_notes
    said += store.facts.review_notes
    said += _about_results(store, judges, corpus_notes)
    return said


def _about_replies(judge: JudgeReport) -> Iterator[str]:
    if judge.unscored:
        causes = ", ".join(f"{cause}: {n:,}" for cause, n in judge.unscored_causes.items())
        bounds = [f"{name.replace('_', ' ')}s {span(found)}" for name, found in judge.bounds.items()]
        yield (
            f"{judge.name}: {count(judge.unscored, 'verdict')} unscored ({causes}), and in no rate."
            + (f" Counted either way, they give {joined(bounds)}." if bounds else "")
            + (_remedy(judge))
        )
    if differing := sum(row["replies"] for row in judge.parser_disagreements):
        yield (
            f"{judge.name}: your parse rule and ours disagree on {count(differing, 'reply')}. The rates "
            "follow yours; the view judgings has both, as outcome and builtin_outcome."
        )


def _about_small_families(judge: JudgeReport, probes: ProbeSummary) -> Iterator[str]:
    """Every family weighs the same, so a few probes can move a truth's rate a long way."""
    for truth, overall in judge.truths.items():
        names = [family.name for family in probes.families if family.truth == truth and family.answerable]
        rates = {name: rate for name in names if (rate := judge.families.get(name))}
        larger = [rate.value for rate in rates.values() if rate.n >= FEW]
        if larger and abs(fmean(larger) - overall.value) > _NOTICEABLE and len(larger) < len(rates):
            small = joined(name for name, rate in rates.items() if rate.n < FEW)
            yield (
                f"{judge.name}: families of under {FEW} probes ({small}) weigh as much as any. Without them "
                f"it accepts {percent(fmean(larger))} of {truth} answers, not {percent(overall.value)}."
            )


def _remedy(judge: JudgeReport) -> str:
    if "score without a threshold" in judge.unscored_causes:
        return " Say which scores pass with --parser score:N; that needs no new call."
    if judge.kind == "recorded":
        return " To score them, give --judge."
    return " Run the same command again to retry them." if judge.kind in ("model", "function") else ""


def _about_results(store: Store, judges: list[JudgeReport], corpus_notes: list[str]) -> Iterator[str]:
    systems = system_details(store)
    for name, details in systems.items():
        for fault, fate in (("unmatched", "match no item"), ("repeated", "repeat another's item")):
            if places := details[fault]:
                yield f"{name}: rows that {fate} were set aside: {len(places):,}, the first at {places[0]}."
        if notes := [note for note in details["notes"] if note not in corpus_notes]:
            yield f"{name}: {' '.join(notes)}"
    if store.rows("SELECT 1 FROM answer_details WHERE abstained_by = 'the built-in detector' LIMIT 1"):
        yield (
            "Refusals were found by the built-in detector, which errs both ways on long answers. Read them "
            "before quoting a count: judgeaudit sql DIR credited_refusals. To replace the detector, add a "
            "column named abstained, or give --refusal-model."
        )
    recorded = [details for details in systems.values() if details["recorded"]]
    on_probes = any(judge.kind == "recorded" and judge.families for judge in judges)
    if len(recorded) + on_probes > 1:
        models = sorted({details["judge_model"] for details in recorded if details["judge_model"]})
        yield (
            "Recorded verdicts from several files are shown as one judge, but may come from different models "
            f"or prompts{f' (named: {joined(models)})' if models else ''}. To compare fairly, give --judge."
        )


def not_measured(
    store: Store,
    judges: list[JudgeReport],
    ceiling: Ceiling,
    flags: Flags | None,
    systems: list[SystemReport],
) -> list[NotMeasured]:
    corpus = store.facts.corpus_source
    audit = f"judgeaudit audit {corpus}"
    yours = f"{audit} --judge openai/MODEL --prompt FILE"
    run = [judge for judge in judges if judge.kind in ("model", "function")]
    gaps = [
        (not any(j.families for j in judges if j.kind != "rules"), "A language-model judge on probes", yours),
        (
            any(j.families and not (j.false_accept and j.false_reject) for j in judges),
            "Both sides, false accepts and false rejects, for every judge",
            yours,
        ),
        (
            any(judge.flip_rate is None for judge in run),
            "How often a verdict flips when asked again",
            f"{yours} --repeats 3",
        ),
        (flags is None, "Suspect gold answers", f"judgeaudit gold check {corpus} -o flags.csv"),
        (ceiling.key is None, "The key's ceiling", f"judgeaudit gold review {corpus}"),
        (
            ceiling.estimated is None,
            "The estimated ceiling, with errors that the flags missed",
            f"judgeaudit gold review {corpus} --sample 150",
        ),
        (not systems, "Real systems' scores, coverage and abstention", f"{audit} --results FILE"),
        (
            any(system.judge is None for system in systems),
            "Scores of answers that came with no verdict",
            f"{yours} --results FILE",
        ),
        (
            any(system.abstention is None for system in systems),
            "Abstention, which needs answers to both answerable and unanswerable items",
            f"{audit} --results FILE_WITH_BOTH",
        ),
        (
            any(system.human is None for system in systems),
            "The judge's errors on real answers, and a corrected score",
            f"judgeaudit label {corpus} --results FILE --sample 200",
        ),
    ]
    return [NotMeasured(what, command) for missing, what, command in gaps if missing]
