"""Reads and checks everything an audit is given, before anything is stored or any call is made."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from judgeaudit import formats, probes
from judgeaudit.commands.audit.demands import demands
from judgeaudit.commands.audit.recording import PANEL, RECORDED
from judgeaudit.commands.reading import read_filed, read_systems, unmatched_columns
from judgeaudit.errors import InputError
from judgeaudit.facts import is_refusal
from judgeaudit.gold.corrections import settle
from judgeaudit.judges import Judge, load_judges
from judgeaudit.judges.rules import RULES
from judgeaudit.options import Options
from judgeaudit.prompts.files import split_spec
from judgeaudit.records import Corpus, Correction, Probe, Results
from judgeaudit.store import RunFacts, default_folder

SAMPLE_NOTE = "The sample is fiction, and so are the systems and labels that come with it."
LABELS_AS_VERDICTS = "The verdicts are people's labels. Add --judge to check a judge against them."
OWN_BASELINE = (
    "The baseline was this folder's own report, which this run replaces, so a rerun would compare the judge "
    "with itself. Keep a copy elsewhere for --baseline."
)


@dataclass(frozen=True)
class Inputs:
    options: Options
    in_effect: Options  # with the judges, results and corrections that came unasked
    scale_only: bool
    corpus: Corpus
    folder: Path
    judges: list[Judge]  # those to run; recorded verdicts need no running
    families: tuple[probes.Family, ...]
    imported: list[Probe]
    results: list[Results]
    corrections: list[Correction]
    demands: RunFacts

    @property
    def files(self) -> list[str | Path | None]:
        """What was read, which no output may replace."""
        given = self.options
        parts = [split_spec(str(spec), Path())[0] for spec in (*given.prompts, *given.judges)]
        return [self.corpus.path, *given.probes, *given.results, *given.corrections, given.baseline, *parts]

    @property
    def calls_a_model(self) -> bool:
        others = self.options.writer or self.options.verifier or self.options.refusal_model
        return bool(others) or any(judge.kind != "rules" for judge in self.judges)


def read(given: Options, *, scale_only: bool = False) -> Inputs:
    options = replace(given, columns=formats.Chosen(given.columns))
    corpus = formats.read_corpus(options.corpus, options)
    if isinstance(options.corpus, str) and options.corpus in formats.SAMPLES:
        corpus = replace(corpus, notes=(*corpus.notes, SAMPLE_NOTE))
        options = _with_sample_files(options)
    if corpus.holds_answers and not options.results:
        corpus, options = _with_own_answers(corpus, options)
    imported = _imported(options, corpus)
    results = [_labelled(each, options) for each in read_systems(options.results, corpus, options)]
    recorded = any(p.recorded for p in imported) or any(a.recorded for r in results for a in r.answers)
    judges = _judges(options, recorded)
    warnings = dict.fromkeys(warning for judge in judges for warning in judge.check(corpus.items))
    families = _families(options, imported) if judges else ()
    if scale_only and not (options.max_false_accept or options.require_tested or options.baseline):
        families = tuple(family for family in families if family.truth in ("vague", "right"))
    corrections = read_filed(options.corrections, corpus, options)
    settle(corpus, corrections)
    truths = {family.name: family.truth for family in families} | {p.family: p.truth for p in imported}
    folder = Path(options.out) if options.out else default_folder(corpus.name)
    if options.baseline and Path(options.baseline).resolve() == (folder / "report.json").resolve():
        warnings[OWN_BASELINE] = None
    return Inputs(
        options=given,
        in_effect=replace(options, columns=given.columns, judges=options.judges or [j.name for j in judges]),
        scale_only=scale_only,
        corpus=replace(
            corpus,
            notes=(*corpus.notes, *_refusals_as_golds(corpus), *warnings),
            doubts=(*corpus.doubts, *unmatched_columns(options)),
        ),
        folder=folder,
        judges=judges,
        families=families,
        imported=imported,
        results=results,
        corrections=corrections,
        demands=demands(options, corpus, truths),
    )


def _labelled(results: Results, options: Options) -> Results:
    """People's labels check the judges that are given, or else are the verdicts; never both."""
    if results.judge_model != formats.PEOPLE:
        return results
    if options.judges:
        answers = tuple(replace(answer, recorded=()) for answer in results.answers)
        return replace(results, answers=answers, judge_model=None)
    answers = tuple(replace(answer, human=None) for answer in results.answers)
    return replace(results, answers=answers, notes=(*results.notes, LABELS_AS_VERDICTS))


def _refusals_as_golds(corpus: Corpus) -> Iterator[str]:
    odd = [item for item in corpus.items if item.answerable and len(item.gold) < 80 and is_refusal(item.gold)]
    if odd and corpus.format == "table":
        yield (
            f"Golds that read as refusals ({len(odd):,}, such as {odd[0].id}: {odd[0].gold!r}) count as "
            "answerable. If those items have no answer, empty their golds or add a column named answerable."
        )


def _with_sample_files(options: Options) -> Options:
    """The sample brings its corrections, and its systems too unless they would spend the user's calls."""
    files = formats.sample_files(options.corpus)
    own = options.results or options.judges or options.probes
    return replace(
        options,
        corrections=options.corrections or tuple(filter(None, [files.corrections])),
        results=options.results if own else [f"{p.stem.removeprefix('sample_')}={p}" for p in files.results],
    )


def _with_own_answers(corpus: Corpus, options: Options) -> tuple[Corpus, Options]:
    """A results file given alone is its own system, unless that would spend calls or displace the probes."""
    if options.judges or options.probes or options.families or options.writer:
        note = (
            f"{corpus.name} holds answers too, which were not read. To score them, also give it as --results."
        )
        return replace(corpus, notes=(*corpus.notes, note)), options
    return corpus, replace(
        options, results=[options.corpus if corpus.path else formats.Frame(options.corpus, corpus.name)]
    )


def _judges(options: Options, recorded: bool) -> list[Judge]:
    if not options.judges and (options.prompts or options.parser):
        raise InputError("--prompt and --parser need a model to run with. Add --judge, as in openai/MODEL.")
    if not options.judges and recorded and (options.families or options.writer):
        raise InputError("Recorded verdicts cannot score new probes. Add --judge, or leave out --families.")
    specs = options.judges or (() if recorded else tuple(RULES))
    prompts = [str(prompt) for prompt in options.prompts]
    judges = load_judges(
        specs,
        prompts,
        placeholders=options.placeholders,
        parser=options.parser,
        threshold=options.threshold,
        base_url=options.base_url,
    )
    if taken := [judge.name for judge in judges if judge.name in (RECORDED, PANEL)]:
        raise InputError(f"A judge is named {taken[0]}, which reports use for something else. Rename it.")
    if options.panel and len(judges) < 2:
        raise InputError(
            "--panel takes the majority of several judges. Give --judge or --prompt more than once."
        )
    return judges


def _families(options: Options, imported: list[Probe]) -> tuple[probes.Family, ...]:
    families = () if options.probes and not options.families else probes.select(options.families or None)
    if options.writer and not any(family.prompt for family in families):
        families += probes.WRITTEN
    if shared := sorted({family.name for family in families} & {probe.family for probe in imported}):
        raise InputError(
            f"The family {shared[0]} is both generated and imported. Rename it: --probes NAME=FILE."
        )
    return families


def _imported(options: Options, corpus: Corpus) -> list[Probe]:
    """The user's probes. A family that mixes truths, or answerable items with others, is split by name."""
    files = [
        (spec, formats.read_probes(spec, corpus, options)) for spec in formats.each_source(options.probes)
    ]
    stems = [(Path(spec).stem, read[0].family) for spec, read in files if isinstance(spec, str | Path)]
    named_by_file = Counter(stem for stem, family in stems if stem == family)
    if twice := [name for name, uses in named_by_file.items() if uses > 1]:
        raise InputError(f"Two probe files are both called {twice[0]}. Name each: --probes NAME=FILE.")
    given = [probe for _, read in files for probe in read]
    truths, kinds = defaultdict(set), defaultdict(set)
    for probe in given:
        truths[probe.family].add(probe.truth)
        kinds[probe.family].add(corpus.by_id[probe.item_id].answerable)

    def name(probe: Probe) -> str:
        apart = len(kinds[probe.family]) > 1 and not corpus.by_id[probe.item_id].answerable
        return probe.family + f"/{probe.truth}" * (len(truths[probe.family]) > 1) + "/unanswerable" * apart

    return [replace(probe, family=name(probe)) for probe in given]
