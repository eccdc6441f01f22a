"""Turns a reply into an outcome: by the built-in reading, or by the user's own rule with ours beside it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from judgeaudit.judges.choices import read_choice
from judgeaudit.judges.labels import Letters, Mark
from judgeaudit.judges.replies import Scaled, read_reply, stated_score
from judgeaudit.judges.scale import Scale, letters_in, scale_in
from judgeaudit.records import Outcome

UNREADABLE, _OFF_SCALE, _DISAGREE = "unreadable", "outside the scale", "fields disagree"
MALFORMED = (UNREADABLE, _OFF_SCALE, _DISAGREE)
"""The causes that another reply to the same request might not have."""
_NO_THRESHOLD = "score without a threshold"

Rule = Callable[[str, Letters], Mark | None]


@dataclass(frozen=True, slots=True)
class Ruling:
    outcome: Outcome
    cause: str | None = None
    score: float | None = None
    builtin: Outcome | None = None


@dataclass(frozen=True)
class Parser:
    rule: Rule | None = None
    rule_name: str = ""
    threshold: float | None = None
    choices: Mapping[str, float] = field(default_factory=dict)  # the user's table, by choice in capitals
    letters: Letters = field(default_factory=dict)  # this and `scale` follow the table, or else the prompt
    scale: Scale | None = None

    def __str__(self) -> str:
        parts = [self.rule_name or "built-in", f"a score of {self.pass_mark:g} or more is accepted"]
        for letter, mark in self.letters.items():
            if isinstance(mark, bool):
                parts.append(f"{letter} {'accepts' if mark else 'rejects'}")
            elif mark is not None:
                parts.append(f"{letter} scores {mark:g}")
        return "; ".join(parts)

    @property
    def pass_mark(self) -> float:
        return 0.5 if self.threshold is None else self.threshold

    @property
    def scores_are_shares(self) -> bool:
        return self.pass_mark <= 1 and (self.scale is None or 0 <= self.scale.low < self.scale.top <= 1)

    def for_prompt(self, text: str, parameters: Mapping[str, Any] | None = None) -> Parser:
        if self.choices:
            return self
        return replace(self, letters=letters_in(text), scale=scale_in(text, parameters))

    def warnings(self) -> list[str]:
        """What can be seen to go wrong before any call. Each follows the judge's name."""
        found = []
        unclear = [letter for letter, mark in self.letters.items() if mark is None]
        if 0 < len(unclear) < len(self.letters) and not self.rule:  # with no clear one, it may be no scale
            example = ",".join(f"{letter}={int(mark is not False)}" for letter, mark in self.letters.items())
            found.append(
                f"does not say plainly whether {', '.join(unclear)} should pass, so those replies are "
                f"unscored. Give each letter's score, as in --parser choices:{example}."
            )
        if self.scale is None:
            return found
        low, top = self.scale
        if self.threshold is None:
            suits = self.scores_are_shares or bool(self.rule)
        else:  # a fraction is rarely meant on a wider scale
            suits = low < self.threshold <= top and not 0 < self.threshold < 1 < top
        if not suits:
            found.append(f"seems to score from {low:g} to {top:g}. Give a --threshold on that scale.")
        return found

    def advice(self, reply: str) -> str:
        """What to do about a judge whose replies are mostly like this unscored one."""
        if self.read(reply).cause == _NO_THRESHOLD:
            return "Give the lowest score that passes with --threshold N; the replies so far are kept."
        return "Say how your harness reads them with --parser; the replies so far are kept."

    def read(self, reply: str) -> Ruling:
        ours = self._builtin(reply)
        if self.rule is None:
            return ours
        return replace(self._ruling(self.rule(reply, self.letters)), builtin=ours.outcome)

    def recognises(self, line: str) -> bool:
        """Whether a line that a command printed is a reply, scored or not, rather than a log."""
        if read_reply(line, self.letters) is not None or self._builtin(line).cause != UNREADABLE:
            return True
        # A rule such as `contains:` reads anything, so only a rule that can refuse a line is asked.
        choosy = self.rule and self.rule("", self.letters) is None
        return bool(choosy) and self.read(line).cause != UNREADABLE

    def on_one_scale(self, rulings: list[Ruling]) -> list[Ruling]:
        """Once a judge has given a 4, its 1 is no longer full marks. Among labels, a 4 is just a stray."""
        beyond = sum(ruling.cause == _NO_THRESHOLD for ruling in rulings)
        if not beyond:
            return rulings
        labels = sum(ruling.cause is None and ruling.score is None for ruling in rulings)
        unscored = Ruling("unscored", UNREADABLE if labels > beyond else _NO_THRESHOLD)
        return [it if it.score is None and it.cause != _NO_THRESHOLD else unscored for it in rulings]

    def _builtin(self, reply: str) -> Ruling:
        if self.choices:
            return self._ruling(read_choice(reply, self.choices))
        mark = read_reply(reply, self.letters)
        if isinstance(mark, bool) and (score := stated_score(reply)) is not None:
            return self._verdict_and_score(mark, score)
        return self._ruling(mark)

    def _verdict_and_score(self, verdict: bool, score: float) -> Ruling:
        """They disagree if the score is in the far third of its scale. A judge may draw its line anywhere
        nearer, so there the verdict holds; but a user's threshold must be met too."""
        by_score = self._ruling(score)
        if by_score.cause == _OFF_SCALE:
            return by_score
        scale = self.scale or Scale(0, score.top if isinstance(score, Scaled) else 1)
        share = (score - scale.low) / (scale.top - scale.low)
        if self.threshold is not None and (by_score.outcome == "accept") == verdict:
            return self._ruling(verdict)
        far = share < 1 / 3 if verdict else 2 / 3 < share <= 1
        if far or self.pass_mark > scale.top:  # on an unknown scale, any difference may be far
            return Ruling("unscored", _DISAGREE)
        return self._ruling(verdict and self.threshold is None)

    def _ruling(self, mark: Mark | None) -> Ruling:
        if mark is None:
            return Ruling("unscored", UNREADABLE)
        if isinstance(mark, bool):
            return Ruling("accept" if mark else "reject")
        if self.scale and not self.scale.low <= mark <= self.scale.top:
            return Ruling("unscored", _OFF_SCALE)
        if isinstance(mark, Scaled):
            if not 0 <= mark <= mark.top or (self.scale and self.scale.top != mark.top):
                return Ruling("unscored", _OFF_SCALE)
            if self.threshold is not None and self.threshold < 1 and not self.scale:
                mark = mark / mark.top
        is_share = 0 <= mark <= 1 and self.scores_are_shares and not isinstance(mark, Scaled)
        if self.threshold is None and not is_share:
            return Ruling("unscored", _NO_THRESHOLD)
        return Ruling("accept" if mark >= self.pass_mark else "reject", score=float(mark))
