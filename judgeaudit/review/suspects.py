"""What is known against each gold, as the lines that a reviewer reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from judgeaudit.records import Corpus, Correction, Flag, Item, Results
from judgeaudit.review.queue import Line, evidence_lines, turn_lines
from judgeaudit.review.set_aside import SetAside

_MOST_FOUND = 8


@dataclass(frozen=True)
class Suspects:
    """`flags`, most suspect first, and the `broken` rows of corrections files are keyed by item id."""

    corpus: Corpus
    flags: Mapping[str, Flag]
    broken: Mapping[str, Correction]
    results: Sequence[Results]
    earlier: Mapping[str, SetAside] = field(default_factory=dict)  # decisions from before an item changed

    def reasons(self, item: Item) -> list[Line]:
        """A remark is shown but never offered as the proposal: it is often not an answer."""
        lines = []
        if broken := self.broken.get(item.id):
            lines.append(Line("Broken", broken.reason))
            lines += [Line("Remark", broken.proposal)] if broken.proposal else []
        if flag := self.flags.get(item.id):
            lines.append(Line("Flag", f"[{flag.kind}] {flag.reason}"))
        if earlier := self.earlier.get(item.id):
            decision = " ".join(filter(None, (earlier.action, earlier.gold, earlier.evidence)))
            lines.append(
                Line("Earlier", f"{decision}, before the item changed. Its gold was {earlier.was!r}.")
            )
        return lines

    def proposal(self, item: Item) -> str:
        """What the flag proposes, in words. A new citation alone is no cure for a broken gold."""
        flag = self.flags.get(item.id)
        if flag is None:
            return ""
        turns = "; ".join(flag.proposed_evidence)
        if flag.proposed_gold:
            return f"{flag.proposed_gold} (citing {turns})" if turns else flag.proposed_gold
        return f"Keep the gold and cite {turns}" if turns and item.id not in self.broken else ""

    def context(self, item: Item) -> list[Line]:
        """The cited turns, and any others that the suspicion rests on."""
        flag, broken = self.flags.get(item.id), self.broken.get(item.id)
        also = (*(flag.proposed_evidence if flag else ()), *(broken.evidence if broken else ()))
        lines = evidence_lines(self.corpus, item, also)
        shown = tuple(f"{line.label} " for line in lines if not line.faint)
        if flag and flag.quote and not flag.quote.startswith(shown):
            lines.append(Line("Quoted", flag.quote))
        return lines

    def answers(self, item: Item) -> list[Line]:
        return [Line(system, texts[item.id]) for system, texts in self._texts.items() if item.id in texts]

    def search(self, item: Item, query: str) -> list[Line]:
        """The first turns of the item's conversation that hold every word of the query."""
        conversation = self.corpus.conversations.get(item.group)
        words = query.casefold().split()
        turns = conversation.turns if conversation else ()
        found = [turn for turn in turns if all(word in turn.shown.casefold() for word in words)]
        shown = found[:_MOST_FOUND]
        heading = Line("Search", f"{query}: showing {len(shown)} of {len(found)} turns")
        return [heading, *turn_lines(shown, [turn.id for turn in shown])]

    @cached_property
    def _texts(self) -> dict[str, dict[str, str]]:
        return {
            results.system: {answer.item_id: answer.text for answer in results.answers if answer.text}
            for results in self.results
        }
