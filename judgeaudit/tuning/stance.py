"""Whether a clause allows the thing that it mentions, or forbids it."""

import re
from collections.abc import Iterator, Sequence

from judgeaudit.facts import sentences
from judgeaudit.tuning.clauses import Clause
from judgeaudit.tuning.phrases import phrase, plain, says, wordings

_LONGEST = 1500  # characters; the rest of a longer sentence is data rather than a rule
_SHORT = 4  # words in a part, such as `Be lenient`, that only introduces the next


def is_lenient(clause: Clause, rule: str) -> bool:
    """Whether the clause has the wording that `wordings/rules.toml` gives for this rule."""
    if "about" in wordings()[rule] and not says(clause.in_context, f"{rule}.about"):
        return False
    if says(clause.text, f"{rule}.unless") or says(clause.text, "taken_back"):
        return False
    return (
        True in _verdicts_on(clause, f"{rule}.allows")
        or _urges(clause, f"{rule}.urges")
        or False in _verdicts_on(clause, f"{rule}.rejects")
        or _rejects_only(clause, f"{rule}.rejects_only")
    )


def _rejects_only(clause: Clause, subject: str) -> bool:
    """`Reject only an answer on another topic` accepts all the rest, as does `Accept unless …`."""
    if says(clause.text.lower().partition("unless")[2], subject):
        return True in _verdicts_on(clause, subject)
    return says(clause.in_context, "only_then") and False in _verdicts_on(clause, subject)


def _verdicts_on(clause: Clause, subject: str) -> Iterator[bool]:
    """For each mention of the subject that comes with a verdict, whether that is to accept."""
    text = phrase("aside").sub("", plain(clause.text)[:_LONGEST])
    parts = [part for it in sentences(text) for part in phrase("part_break").split(it.text) if part.strip()]
    for index, part in enumerate(parts):
        for found in phrase(subject).finditer(part):
            if says(part[: found.start()], "set_aside") or phrase("and_more").match(part, found.end()):
                continue
            verdict = _explained(part, found.start())
            if verdict is None:
                verdict = _nearest(part, *found.span())
            if verdict is None:
                verdict = _borrowed(parts[:index], parts[index + 1 :], clause.lead_in)
            if verdict is not None:
                yield verdict != _is_forbidden(clause)


def _urges(clause: Clause, advice: str) -> bool:
    """Whether the clause gives the advice, and not its opposite."""
    text = plain(clause.text)
    if _is_forbidden(clause):
        return bool(phrase(advice).match(f"never {text}"))
    return any(not _is_negated(text[: found.start()]) for found in phrase(advice).finditer(text))


def _is_forbidden(clause: Clause) -> bool:
    """Whether a heading such as `Never:` or `Mistakes to avoid:` turns the clause around."""
    return says(clause.lead_in, "forbidding_heading") and not says(clause.text, "opens_with_not")


def _is_negated(before: str) -> bool:
    """Whether what comes after this text stands under a `not`."""
    return says(re.split(r"[,:;—–(]| - ", before)[-1], "negated")


def _explained(part: str, start: int) -> bool | None:
    """What stands in a reason takes the verdict that it explains: `WRONG because it is correct but vague`."""
    because = phrase("because").search(part, 0, start)
    return _nearest(part[: because.start()], because.start(), because.start()) if because else None


def _nearest(part: str, start: int, end: int) -> bool | None:
    """The verdict closest to the subject, and outside it if there is one."""
    cues = [
        (cue, name == "accepts") for name in ("rejects", "accepts") for cue in phrase(name).finditer(part)
    ]
    if not cues:
        return None
    cue, accepts = min(
        cues, key=lambda it: (start <= it[0].start() < end, max(start - it[0].end(), it[0].start() - end))
    )
    # A `not` within the subject belongs to the subject.
    part = part[:start] + phrase("not").sub(lambda found: "_" * len(found[0]), part[start:end]) + part[end:]
    is_denied = _is_negated(part[: cue.start()]) or bool(phrase("denied_after").match(part, cue.end()))
    return accepts != is_denied


def _borrowed(earlier: Sequence[str], later: Sequence[str], lead_in: str) -> bool | None:
    """A part with no verdict takes that of `…, so accept it`, of `Be lenient; …`, or of its heading."""
    sources = [part for part in later[:1] if says(part, "refers_back")]
    sources += [part for part in earlier[-1:] if len(part.split()) <= _SHORT]
    sources += [] if says(lead_in, "forbidding_heading") else [plain(lead_in)]
    verdicts = (_nearest(part, len(part), len(part)) for part in sources)
    return next((verdict for verdict in verdicts if verdict is not None), None)
