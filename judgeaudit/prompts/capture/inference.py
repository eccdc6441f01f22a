"""From recorded requests to one prompt, or one for each category."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence

from judgeaudit.models.redact import one_line
from judgeaudit.prompts.capture.alignment import Alignment
from judgeaudit.prompts.capture.recording import Graded, Recorded, Recording
from judgeaudit.prompts.template import DEFAULT, UNANSWERABLE, Wire

_WORD = re.compile(r"\w+")

Groups = list[tuple[list[str], Alignment]]  # the kinds that share a template


class NoTemplate(Exception):
    """Says why no judge file can make these requests."""


def prompts_of(recording: Recording, categories: Collection[str] = ()) -> dict[str, list[Wire]]:
    """The messages, by category, `unanswerable` or `default`. `categories` are the corpus's."""
    requests = list(recording.requests.values())
    if recording.strays:
        raise NoTemplate(
            f"{len(recording.strays)} of {len(requests)} requests hold no whole answer from the results "
            f"with its question or gold. One ends “{one_line(recording.strays[0].text[-120:])}”. "
            "The judge makes several calls, or edits the answers, or the command grades other files"
        )
    _check_alike(requests)
    recording.find_nonces()
    for request in requests:
        recording.rank(request)  # again, as the first were ranked before the examples were known
    whole = Alignment(requests)
    groups = [([DEFAULT], whole)] if whole.fits else _by_kind(recording)
    known = {label for _, alignment in groups if (best := alignment.best()) for label in best.labels}
    prompts: dict[str, list[Wire]] = {}
    for kinds, alignment in groups:
        if (fit := alignment.best(known)) is None:
            raise NoTemplate(
                f"the answers recorded for `{kinds[0]}` are too few or too alike to tell where the "
                "gold and the answer go. Capture a run with more of them, some right and some wrong"
            )
        prompts |= dict.fromkeys(kinds, fit.wire(alignment.requests[0]))
    return _with_default(prompts, categories)


def _check_alike(requests: Sequence[Recorded]) -> None:
    first = requests[0]
    for other in requests:
        ours, theirs = ({**it.parameters, "the address": it.path} for it in (first, other))
        if names := [name for name in ours | theirs if ours.get(name) != theirs.get(name)]:
            raise NoTemplate(
                f"the requests differ in {', '.join(names)}. The judge makes several calls, or varies that"
            )


def _by_kind(recording: Recording) -> Groups:
    try:
        return _grouped(recording, lambda subject: subject.kind)
    except NoTemplate:  # the harness may not set unanswerable items apart
        return _grouped(recording, lambda subject: subject.case.item.category)


def _grouped(recording: Recording, kind_of: Callable[[Graded], str]) -> Groups:
    by_kind: dict[str, list[Recorded]] = {}
    for request in recording.requests.values():
        # The same question and answer may stand in two categories. Such a request is left to the proof.
        if len(kinds := set(map(kind_of, request.likeliest))) == 1:
            by_kind.setdefault(kinds.pop(), []).append(request)
    groups: Groups = []
    for kind, requests in sorted(by_kind.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        if not (alone := Alignment(requests)).fits:
            raise NoTemplate(_why_not(requests))
        for index, (names, alignment) in enumerate(groups):
            if (together := Alignment([*alignment.requests, *requests])).fits:
                groups[index] = ([*names, kind], together)
                break
        else:
            groups.append(([kind], alone))
    if not groups:
        raise NoTemplate("the same answer was sent with several prompts")
    return groups


def _why_not(requests: Sequence[Recorded]) -> str:
    calls = Counter(request.likeliest[0] for request in requests)
    if (most := max(calls.values())) > 1:
        return f"the judge makes several calls for an answer ({most} different requests)"
    shared = set.intersection(*(set(_WORD.findall(request.text)) for request in requests))
    for request in requests:
        known = shared.union(*map(_WORD.findall, request.likeliest[0].values.values()))
        if odd := next((word for word in _WORD.finditer(request.text) if word[0] not in known), None):
            place = one_line(request.text[: odd.end()][-60:])
            return f"the requests differ in more than the question, gold, answer and evidence: “{place}”"
    return "the requests differ in their messages, or hold the answer in a form that is not known"


def _with_default(prompts: dict[str, list[Wire]], categories: Collection[str]) -> dict[str, list[Wire]]:
    """The commonest prompt is the default, unless prompts go by category and some category was not seen."""
    wires = [wire for kind, wire in prompts.items() if kind != UNANSWERABLE] or list(prompts.values())
    default = max(wires, key=wires.count)
    own = {kind: wire for kind, wire in sorted(prompts.items()) if wire != default}
    if own.keys() - {UNANSWERABLE} and set(categories) - prompts.keys():
        return dict(sorted(prompts.items()))
    if own and UNANSWERABLE in prompts:  # or else those items would take their category's
        own[UNANSWERABLE] = prompts[UNANSWERABLE]
    return {DEFAULT: default, **own}
