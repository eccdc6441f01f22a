"""Runs the families over a corpus, and every draft past the guard."""

from collections.abc import Iterator, Sequence
from random import Random

from judgeaudit.errors import InputError
from judgeaudit.probes.catalog import WRITTEN
from judgeaudit.probes.family import Draft, Family, Unfit
from judgeaudit.probes.guard import objection
from judgeaudit.probes.subject import Subject, subjects
from judgeaudit.probes.writer import with_replies
from judgeaudit.progress import SILENT, Progress
from judgeaudit.records import Ask, Corpus, Probe, Results, Skip

NOT_ENGLISH = "gold is not in English"


def generate(
    corpus: Corpus,
    families: Sequence[Family],
    *,
    seed: int = 0,
    writer: Ask | None = None,
    results: Sequence[Results] = (),
    progress: Progress = SILENT,
) -> Iterator[Probe | Skip]:
    """Each item's probes, in corpus order, and a skip for each family that is for it but made none.

    Right answers among `results` are edited as the golds are. A `writer` brings in the model-written
    families: those among `families`, or else all three.
    """
    written = [family for family in families if family.prompt]
    if written and not writer:
        raise InputError(f"--families {written[0].name}: a model writes this family; add --writer MODEL.")
    stream = subjects(corpus, results, seed)
    if writer:
        families = families if written else [*families, *WRITTEN]
        stream = with_replies(stream, written or WRITTEN, writer)
    for done, subject in enumerate(stream, 1):
        for family in families:
            if family.answerable == subject.item.answerable:
                yield from _probes(subject, family)
        if done % 100 == 0 or done == len(corpus.items):
            progress.step("Making probes", done, len(corpus.items))


def _probes(subject: Subject, family: Family) -> list[Probe] | list[Skip]:
    item = subject.item
    try:
        if item.answerable and not item.gold.strip():
            raise Unfit("gold is empty")
        if family.english and subject.gold.language != "en":
            raise Unfit(NOT_ENGLISH)
        drafts = _passed(subject, family, subject.rng(family.name))
    except Unfit as reason:
        return [Skip(item.id, family.name, str(reason))]
    return [
        Probe(
            item.id,
            draft.answer,
            family.name,
            family.truth,
            draft.note,
            axis=None if draft.severity is None else family.axis,
            severity=draft.severity,
            source="model-written" if family.prompt else "generated",
            gold=draft.gold,
            role=family.role,
        )
        for draft in drafts
    ]


def _passed(subject: Subject, family: Family, rng: Random) -> list[Draft]:
    """The first draft to pass the guard, or the first at each severity."""
    kept: dict[float | None, Draft] = {}
    reason = "nothing fitting was found"
    for draft in family.make(subject, rng):
        if draft.severity in kept:
            continue
        if not draft.gold and (found := objection(subject, draft.answer, family.truth, free=family.free)):
            reason = f"guard: {found}"
            continue
        kept[draft.severity] = draft
        if draft.severity is None:
            break
    if not kept:
        raise Unfit(reason)
    return list(kept.values())
