"""Runs the families over a corpus, and every draft past the guard."""

from collections.abc import Iterator, Sequence

from judgeaudit.errors import InputError
from judgeaudit.probes.catalog import WRITTEN
from judgeaudit.probes.family import Draft, Family, Unfit, need
from judgeaudit.probes.gold import Gold, golds
from judgeaudit.probes.guard import objection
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
    stream = golds(corpus, results, seed)
    if writer:
        families = families if written else [*families, *WRITTEN]
        stream = with_replies(stream, written or WRITTEN, writer)
    for done, gold in enumerate(stream, 1):
        for family in families:
            if family.answerable == gold.item.answerable:
                yield from _probes(gold, family)
        if done % 100 == 0 or done == len(corpus.items):
            progress.step("Making probes", done, len(corpus.items))


def _probes(gold: Gold, family: Family) -> list[Probe] | list[Skip]:
    try:
        drafts = _passed(gold, family)
    except Unfit as reason:
        return [Skip(gold.item.id, family.name, str(reason))]
    return [
        Probe(
            gold.item.id,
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


def _passed(gold: Gold, family: Family) -> list[Draft]:
    """The first draft to pass the guard, or the first at each severity."""
    need(gold.item.gold.strip() or not gold.item.answerable, "gold is empty")
    need(gold.language == "en" or not family.english, NOT_ENGLISH)
    kept: dict[float | None, Draft] = {}
    reason = "nothing fitting was found"
    for draft in family.make(gold, gold.rng(family.name)):
        if draft.severity in kept:
            continue
        if not draft.gold and (found := objection(gold, draft.answer, family.truth, free=family.free)):
            reason = f"guard: {found}"
            continue
        kept[draft.severity] = draft
        if draft.severity is None:
            break
    return need(list(kept.values()), reason)
