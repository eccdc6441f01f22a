"""What a reader must know before quoting a report: its warnings, and what it did not measure."""

import shlex
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judgeaudit.metrics import measure
from judgeaudit.options import FLAGS, QUEUE
from judgeaudit.probes import NOT_ENGLISH
from judgeaudit.report.gates import changed_probes
from judgeaudit.report.grading import FEW, RARE, could_miss, untested
from judgeaudit.report.model import (
    Ceiling,
    CorpusSummary,
    Flags,
    JudgeReport,
    NotMeasured,
    ProbeSummary,
    SystemReport,
)
from judgeaudit.report.systems import Details, system_details
from judgeaudit.report.wording import count, joined, sentence, span
from judgeaudit.store import RunFacts, Store

_NOTICEABLE = 0.05
_UNREAD = ("unreadable", "outside the scale", "fields disagree")


def warnings(
    store: Store, corpus: CorpusSummary, judges: list[JudgeReport], probes: ProbeSummary
) -> list[str]:
    """Most important first: misread files, then what could make a figure wrong, then how to read it."""
    facts, systems = store.facts, system_details(store)
    said = [*facts.corpus_doubts, *_of_systems(systems, "doubts", facts.corpus_doubts)]
    for judge in judges:
        said += _about_replies(judge)
    if changed := changed_probes(facts):
        said.append(f"{sentence(changed)}. Make a new baseline.")
    said += _about_probe_labels(probes)
    said += facts.adapted
    said += _about_groups(store, corpus)
    said += facts.review_notes
    if any(judge.kind == "rules" for judge in judges) and facts.descriptions:
        said.append(
            "The rule judges are not language models, and read answers with the code that made the "
            "probes, so their rates on generated probes are circular. They say nothing about a model judge."
        )
    said += _about_results(store, systems, judges)
    said += _about_untested(judges)
    said += facts.corpus_notes
    said += _of_systems(systems, "notes", facts.corpus_notes)
    if foreign := max((reasons.get(NOT_ENGLISH, 0) for reasons in probes.skips.values()), default=0):
        said.append(
            f"Golds that are not in English ({foreign:,}) got only the families safe in any language."
        )
    said += _about_small_families(judges, probes)
    return said


def _about_probe_labels(probes: ProbeSummary) -> Iterator[str]:
    for truth, labels in probes.labels_by_truth.items():
        total, right = sum(labels.values()), labels.get("right", 0)
        opposite = total - right - labels.get("arguable", 0) if truth == "right" else right
        if opposite > _NOTICEABLE * total:
            yield (
                f"A blind labeller gave {opposite:,} of {count(total, f'{truth} probe')} the opposite "
                "verdict, so the rates on those probes overstate a judge's mistakes."
            )


def _about_untested(judges: list[JudgeReport]) -> Iterator[str]:
    alike = defaultdict(list)
    for judge in judges:
        if judge.truths and untested(judge):
            alike[could_miss(judge)].append(judge.name)
    for missed, names in alike.items():
        yield f"Not tested for {joined(names)}: {missed}."


def _about_groups(store: Store, corpus: CorpusSummary) -> Iterator[str]:
    if corpus.groups == 1:
        yield "With one group, intervals treat its items as independent, and speak of that group alone."
    elif alone := [row["name"] for row in measure(store, "one_group")]:
        yield f"These have answers in one group only, so their intervals speak of it alone: {joined(alone)}."
    if corpus.repeated > _NOTICEABLE * corpus.items:
        yield f"{corpus.repeated:,} of {count(corpus.items, 'item')} are repeats. Intervals count each once."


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


def _about_small_families(judges: list[JudgeReport], probes: ProbeSummary) -> Iterator[str]:
    headline = [family for family in probes.families if family.answerable and family.role == "headline"]
    small = [
        f.name for f in headline if any(f.name in j.families and f.name not in j.averaged for j in judges)
    ]
    if small:
        yield f"Families of under {FEW} probes are in no overall rate: {joined(small)}."


def _remedy(judge: JudgeReport) -> str:
    if "score without a threshold" in judge.unscored_causes:
        return " Give the lowest score that passes with --threshold N; that needs no new call."
    unread = sum(judge.unscored_causes.get(cause, 0) for cause in _UNREAD)
    if unread > sum(found.n for found in judge.families.values() if found):
        return " Say how your harness reads them with --parser; that needs no new call."
    if judge.kind == "recorded":
        return " To score them, give --judge."
    return " Run the same command again to retry them." if judge.kind in ("model", "function") else ""


def _of_systems(systems: Details, kind: str, of_corpus: Sequence[str]) -> list[str]:
    """What was noted in reading the results files, each thing once."""
    names = defaultdict(list)
    for name, details in systems.items():
        for note in details.get(kind, ()):
            names[note].append(name)
    return [f"{joined(names[note])}: {note}" for note in names if note not in of_corpus]


def _about_results(store: Store, systems: Details, judges: list[JudgeReport]) -> Iterator[str]:
    for name, details in systems.items():
        for fault, fate in (("unmatched", "match no item"), ("repeated", "repeat another's item")):
            if places := details[fault]:
                yield f"{name}: rows that {fate} were set aside: {len(places):,}, the first at {places[0]}."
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
    facts: RunFacts,
    judges: list[JudgeReport],
    probes: ProbeSummary,
    ceiling: Ceiling,
    flags: Flags | None,
    systems: list[SystemReport],
) -> list[NotMeasured]:
    """Most important first. Each command adds to this audit."""
    audit, review, label = (_adding(facts, command) for command in ("audit", "gold review", "label"))
    yours = f"{audit} --judge openai/MODEL --prompt FILE"
    probed = [judge for judge in judges if judge.families]
    run = [judge for judge in judges if judge.kind in ("model", "function")]
    made = {family.name: family.probes for family in probes.families}
    sampled = any(found and found.n < made[name] for j in run for name, found in j.families.items())
    missed = {fault.name: fault for judge in probed for fault in untested(judge) if not facts.scale_only}
    recorded = all(judge.kind == "recorded" for judge in judges)
    more, own = f"{audit} --all", f"{audit} --probes {'FILE_WITH_VERDICTS' if recorded else 'FILE'}"
    has_figures = "unit-change" in facts.descriptions and facts.fault_shares.get("digits", 0) >= RARE
    unsettled = [judge for judge in probed if judge.grade == "unsettled" and judge.separation]
    suspects = sorted({family for judge in unsettled for family in judge.suspects})
    gaps = [
        (all(judge.kind == "rules" for judge in probed), "A language-model judge on probes", yours),
        (any(not judge.self_check for judge in probed), "The faults that these probes could miss", audit),
        (facts.scale_only, "The judge's mistakes on wrong answers", audit),
        *(
            (
                True,
                f"A judge that {fault.description}: it takes {FEW} {fault.exposed_by} to show one",
                more if sampled and fault.mistakes else own,
            )
            for fault in missed.values()
        ),
        (
            has_figures and not {"unit-change", "scale-change"} & made.keys(),
            "A judge that ignores units: no probe changes a unit or a scale",
            own,
        ),
        (bool(suspects), f"A possible blind spot in {', '.join(suspects)}", more if sampled else own),
        (
            bool(unsettled) and not (missed or suspects),
            "Whether the judge is sound, which takes more probes, groups or labels",
            more if sampled else f"{label} --sample 200" if systems else own,
        ),
        (
            not facts.scale_only and any(not (j.false_accept and j.false_reject) for j in probed),
            "Both sides, false accepts and false rejects, for every judge",
            own,
        ),
        (
            any(system.human is None for system in systems),
            "The judge's errors on real answers, and a corrected score",
            f"{label} --sample 200",
        ),
        (not systems, "Real systems' scores, coverage and abstention", f"{audit} --results FILE"),
        (any(s.judge is None for s in systems), "Scores of answers that came with no verdict", yours),
        (flags is None, "Suspect gold answers", audit),
        (ceiling.key is None, "The key's ceiling", review),
        (
            ceiling.estimated is None,
            "The estimated ceiling, with errors that the flags missed",
            f"{review} --sample 150",
        ),
        (
            bool(probed) and not probes.labels_by_truth,
            "Whether the probes are what they claim to be",
            f"judgeaudit label {shlex.quote(facts.folder)} --check-probes --sample 300",
        ),
        (
            any(judge.flip_rate is None for judge in run),
            "How often a verdict flips when asked again",
            f"{audit} --repeats 3",
        ),
        (
            any(system.abstention is None for system in systems),
            "Abstention, which needs answers to both answerable and unanswerable items",
            f"{audit} --results FILE_WITH_BOTH",
        ),
    ]
    return [NotMeasured(what, command) for missing, what, command in gaps if missing]


def _adding(facts: RunFacts, command: str) -> str:
    """How a command starts, to keep this audit's inputs. What the store may not hold is given again."""
    folder = shlex.quote(facts.folder)
    if facts.arguments is not None and "corpus" not in facts.unsaved:
        again = [FLAGS[name] for name in facts.unsaved if command == "audit" or name in QUEUE]
        return " ".join([f"judgeaudit {command} {folder}", *(f"{f.spelling} {f.metavar}" for f in again)])
    corpus, *flags = shlex.split(facts.command)[2:]
    if command != "audit":
        taken = {FLAGS[name].spelling for name in QUEUE}
        flags = [word for pair in pairwise(flags) if pair[0] in taken for word in pair]
    return f"judgeaudit {command} {shlex.join([corpus, *flags])} --out {folder}"
