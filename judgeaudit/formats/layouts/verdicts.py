"""Verdicts in the words that people use."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from judgeaudit.errors import InputError, suggest
from judgeaudit.formats.files import values
from judgeaudit.records import Outcome

_WORDS = {
    "accept": "accept, accepted, correct, c, right, pass, passed, ok, match, acceptable",
    "reject": "reject, rejected, incorrect, i, wrong, fail, failed, not correct, no match, unacceptable",
    "refusal": "refusal, refused, abstain, abstained, abstention, not attempted, declined",
    "unscored": "unscored, error, timeout, invalid, unknown, unparsed",
    "skip": "skip, skipped",
}
_MEANINGS = {
    **{word: meaning for meaning, words in _WORDS.items() for word in words.split(", ")},
    **dict.fromkeys(values.TRUE, "accept"),
    **dict.fromkeys(values.FALSE, "reject"),
    **dict.fromkeys(values.MISSING, "skip"),
}
_OUTCOMES: dict[str, Outcome] = {
    "accept": "accept",
    "reject": "reject",
    "refusal": "reject",
    "unscored": "unscored",
}


@dataclass(frozen=True)
class Wording:
    """What the words of one column mean: the usual, but for its `own`."""

    own: Mapping[str, str] = field(default_factory=dict)

    def meanings(self, cell: Any) -> list[str]:
        """Of one verdict, or of a list with one for each run of the judge."""
        if isinstance(cell, str) and cell.startswith("["):
            cell = re.split(r"""\s*,\s*|(?<=[\d'e])\s+(?=[\d'TF])""", cell.strip("[ ]"))
        words = [values.word(one).strip("\"'") for one in (cell if isinstance(cell, list) else [cell])]
        found = [self.own.get(word) or _MEANINGS.get(word.removesuffix(" answer")) for word in words]
        if None in found:
            raise values.BadValue(
                "a verdict such as correct, wrong, yes, no, 1, 0 or error",
                f"Say what it means, as in --verdict '{words[found.index(None)][:40]}=reject'",
            )
        return [meaning for meaning in found if meaning]

    def knows(self, cell: Any) -> bool:
        try:
            return bool(self.meanings(cell))
        except values.BadValue:
            return False

    def outcomes(self, cell: Any) -> tuple[Outcome, ...]:
        return tuple(_OUTCOMES[meaning] for meaning in self.meanings(cell) if meaning != "skip")

    def is_refusal(self, cell: Any) -> bool | None:
        meanings = set(self.meanings(cell)) - {"skip", "unscored"}
        return meanings == {"refusal"} if meanings else None

    def label(self, cell: Any) -> bool | None:
        """A person's verdict. Several people's is one only where they agree."""
        outcomes = set(self.outcomes(cell))
        return outcomes == {"accept"} if outcomes in ({"accept"}, {"reject"}) else None

    def fraction(self, cell: Any) -> float | None:
        """A graded score. A verdict in its place is 1 or 0."""
        if self.knows(cell):
            return None if (label := self.label(cell)) is None else float(label)
        read = values.number(cell)
        if read is not None and not 0 <= read <= 1:
            raise values.BadValue("a number from 0 to 1")
        return read


USUAL = Wording()
read_label = USUAL.label


def wording(column: Iterable[Any], given: Mapping[str, str]) -> Wording:
    """`given` is the user's `--verdict` pairs, which serve every column."""
    own = {values.word(word): _meaning(word, meaning) for word, meaning in given.items()}
    words = set(map(values.word, column))
    is_a_scale = any(word.isdecimal() and int(word) > 1 for word in own)
    if is_a_scale and words <= {"0", "1", *values.MISSING}:  # its 1 is not the 1 of a column of 0 and 1
        return USUAL
    if words & {"correct", "incorrect", "wrong", "accept", "reject"}:
        own.setdefault("failed", "unscored")  # beside those, it is a call that failed
    return Wording(own)


def _meaning(word: str, meaning: str) -> str:
    if not meaning.strip() or values.word(meaning) not in _MEANINGS:
        raise InputError(f"--verdict {word}={meaning}: no such meaning. {suggest(meaning, _WORDS)}")
    return _MEANINGS[values.word(meaning)]
