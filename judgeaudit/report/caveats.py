"""What a reader must know before quoting a report: its warnings, and what it did not measure."""

import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise

from judgeaudit.metrics import measure
from judgeaudit.options import FLAGS, QUEUE
from judgeaudit.probes import NOT_ENGLISH
from judgeaudit.report.gates import changed_probes
from judgeaudit.report.grading import FEW, RARE
from judgeaudit.report.model import Figures, JudgeReport
from judgeaudit.report.systems import Details, system_details
from judgeaudit.report.wording import could_miss, count, grouped, joined, sentence, span
from judgeaudit.store import RunFacts, Store

_NOTICEABLE = 0.05
_UNREAD = ("unreadable", "outside the scale", "fields disagree")


def warnings(store: Store, figures: Figures) -> Iterator[str]:
    """Most important first: misread files, then what could make a figure wrong, then how to read it."""
    facts, systems = store.facts, system_details(store)
    corpus, judges, probes = figures.corpus, figures.judges, figures.probes
    yield from facts.corpus_doubts
    yield from _of_systems(systems, "doubts", facts.corpus_doubts)
    for judge in judges:
        yield from _about_replies(judge)
    if changed := changed_probes(facts):
        yield f"{sentence(changed)}. Make a new baseline."
    for truth, labels in probes.labels_by_truth.items():
        total, right = sum(labels.values()), labels.get("right", 0)
        opposite = total - right - labels.get("arguable", 0) if truth == "right" else right
        if opposite > _NOTICEABLE * total:
            yield (
                f"A blind labeller gave {opposite:,} of {count(total, f'{truth} probe')} the opposite "
                "verdict, so the rates on those probes overstate a judge's mistakes."
            )
    yield from facts.adapted
    if corpus.groups == 1:
        yield "With one group, intervals treat its items as independent, and speak of that group alone."
    elif alone := [row["name"] for row in measure(store, "one_group")]:
        yield f"These have answers in one group only, so their intervals speak of it alone: {joined(alone)}."
    if corpus.repeated > _NOTICEABLE * corpus.items:
        yield f"{corpus.repeated:,} of {count(corpus.items, 'item')} are repeats. Intervals count each once."
    yield from facts.review_notes
    if any(judge.kind == "rules" for judge in judges) and facts.descriptions:
        yield (
            "The rule judges are not language models, and read answers with the code that made the "
            "probes, so their rates on generated probes are circular. They say nothing about a model judge."
        )
    yield from _about_results(store, systems, judges)
    for missed, names in grouped((could_miss(j), j.name) for j in judges if j.truths and j.untested).items():
        yield f"Not tested for {joined(names)}: {missed}."
    yield from facts.corpus_notes
    yield from _of_systems(systems, "notes", facts.corpus_notes)
    if foreign := max((reasons.get(NOT_ENGLISH, 0) for reasons in probes.skips.values()), default=0):
        yield f"Golds that are not in English ({foreign:,}) got only the families safe in any language."
    left_out = {name for judge in judges for name in judge.families if name not in judge.averaged}
    if small := [family.name for family in probes.families if family.in_headline and family.name in left_out]:
        yield f"Families of under {FEW} probes are in no overall rate: {joined(small)}."


def _about_replies(judge: JudgeReport) -> Iterator[str]:
    if judge.unscored:
        causes = ", ".join(f"{cause}: {n:,}" for cause, n in judge.unscored_causes.items())
        bounds = [f"{name.replace('_', ' ')}s {span(found)}" for name, found in judge.bounds.items()]
        yield (
            f"{judge.name}: {count(judge.unscored, 'verdict')} unscored ({causes}), and in no rate."
            + (f" Counted either way, they give {joined(bounds)}." if bounds else "")
            + _remedy(judge)
        )
    if differing := sum(row["replies"] for row in judge.parser_disagreements):
        yield (
            f"{judge.name}: your parse rule and ours disagree on {count(differing, 'reply')}. The rates "
            "follow yours; the view judgings has both, as outcome and builtin_outcome."
        )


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
    names = grouped((note, name) for name, details in systems.items() for note in details.get(kind, ()))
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


def not_measured(facts: RunFacts, figures: Figures) -> Iterator[tuple[str, str]]:
    """Each gap with a command that adds it to this audit, most important first."""
    judges, systems = figures.judges, figures.systems
    audit, review, label = (_adding(facts, command) for command in ("audit", "gold review", "label"))
    probed = [judge for judge in judges if judge.families]
    run = [judge for judge in judges if judge.kind in ("model", "function")]
    made = {family.name: family.probes for family in figures.probes.families}
    sampled = any(found and found.n < made[name] for j in run for name, found in j.families.items())
    recorded = all(judge.kind == "recorded" for judge in judges)
    your_judge, all_probes = f"{audit} --judge openai/MODEL --prompt FILE", f"{audit} --all"
    your_probes = f"{audit} --probes {'FILE_WITH_VERDICTS' if recorded else 'FILE'}"
    labels = f"{label} --sample 200"

    if all(judge.kind == "rules" for judge in probed):
        yield "A language-model judge on probes", your_judge
    if any(not judge.self_check for judge in probed):
        yield "The faults that these probes could miss", audit
    if facts.scale_only:
        yield "The judge's mistakes on wrong answers", audit
    missed = {fault.name: fault for judge in probed for fault in judge.untested if not facts.scale_only}
    for fault in missed.values():
        what = f"A judge that {fault.description}: it takes {FEW} {fault.exposed_by} to show one"
        yield what, all_probes if sampled and fault.mistakes else your_probes
    has_figures = "unit-change" in facts.descriptions and facts.fault_shares.get("digits", 0) >= RARE
    if has_figures and not {"unit-change", "scale-change"} & made.keys():
        yield "A judge that ignores units: no probe changes a unit or a scale", your_probes
    unsettled = [judge for judge in probed if judge.grade == "unsettled" and judge.separation]
    if suspects := sorted({family for judge in unsettled for family in judge.suspects}):
        yield f"A possible blind spot in {', '.join(suspects)}", all_probes if sampled else your_probes
    elif unsettled and not missed:
        what = "Whether the judge is sound, which takes more probes, groups or labels"
        yield what, all_probes if sampled else labels if systems else your_probes
    if not facts.scale_only and any(not (judge.false_accept and judge.false_reject) for judge in probed):
        yield "Both sides, false accepts and false rejects, for every judge", your_probes
    if any(system.human is None for system in systems):
        yield "The judge's errors on real answers, and a corrected score", labels
    if not systems:
        yield "Real systems' scores, coverage and abstention", f"{audit} --results FILE"
    if any(system.judge is None for system in systems):
        yield "Scores of answers that came with no verdict", your_judge
    if figures.flags is None:
        yield "Suspect gold answers", audit
    if figures.ceiling.key is None:
        yield "The key's ceiling", review
    if figures.ceiling.estimated is None:
        yield "The estimated ceiling, with errors that the flags missed", f"{review} --sample 150"
    if probed and not figures.probes.labels_by_truth:
        check = f"judgeaudit label {shlex.quote(facts.folder)} --check-probes --sample 300"
        yield "Whether the probes are what they claim to be", check
    if any(judge.flip_rate is None for judge in run):
        yield "How often a verdict flips when asked again", f"{audit} --repeats 3"
    if any(system.abstention is None for system in systems):
        what = "Abstention, which needs answers to both answerable and unanswerable items"
        yield what, f"{audit} --results FILE_WITH_BOTH"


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
