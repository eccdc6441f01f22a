"""One value replaced by another, at every mention."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from judgeaudit.facts import Span
from judgeaudit.probes.family import Draft, Drafts
from judgeaudit.probes.gold import Gold
from judgeaudit.probes.values import Name, Value, same
from judgeaudit.probes.wording import overlap, spliced, within

_RESTATEMENT = re.compile(r"[\"”]? ?[(（][^()（）]{1,60}[)）]")
_AS_RESULT = re.compile(r"(?:=|>>) ?\$?$")


@dataclass(frozen=True)
class Change:
    """`rewrite` gives the new words for a mention of `old`, in its own style, or None if it cannot."""

    old: Value
    rewrite: Callable[..., str | None]

    @property
    def new(self) -> str:
        return self.rewrite(self.old) or ""

    def made_in(self, text: str, gold: Gold) -> str | None:
        """The text with every mention changed. A bracket after one may say it again, so that goes too."""
        edits: list[tuple[Span, str]] = []
        for mention in mentions(self.old, text, gold):
            if (new := self.rewrite(mention)) is None:
                return None
            edits.append((mention, new))
            if not gold.final and (bracket := _RESTATEMENT.match(text, mention.end)):
                edits.append((Span(*bracket.span(), bracket[0]), bracket[0][0] * (bracket[0][0] in '"”')))
        return spliced(text, edits) if edits else None


def drafts(gold: Gold, changes: Iterable[Change], severity: float | None = None) -> Drafts:
    """The gold with each of these changes made, where it can be."""
    for change in changes:
        if answer := change.made_in(gold.text, gold):
            yield Draft(answer, f"changed {change.old.text} to {change.new}", severity)


def mentions(value: Value, text: str, gold: Gold) -> list[Value]:
    found = [it for it in gold.like(value, text) if same(value, it, gold.question.scale)]
    if isinstance(value, Name):
        whole = [
            Name(*it.span(), it[0]) for it in re.finditer(rf"(?<!\w){re.escape(value.text)}(?!\w)", text)
        ]
        short = [it for it in found if gold.news(it.text) and not any(overlap(it, name) for name in whole)]
        return [*whole, *short]
    if not (gold.final and text == gold.text):
        return found
    found = [it for it in found if "/" not in it.text or within(gold.final, it)]  # a sum's own operands
    # A step may use the same number as something that the question gave.
    is_given = any(same(value, it) for it in gold.like(value, gold.item.question))
    results = [it for it in found if within(gold.final, it) or _AS_RESULT.search(text[: it.start][-4:])]
    return results if is_given else [it for it in found if it in results or not it.text[0].isalpha()]
