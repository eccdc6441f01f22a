"""The requests that a harness made, the answers that each may be about, and whether they are enough."""

import html
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from judgeaudit.models.calls import Request
from judgeaudit.prompts.placeholders import MAIN, values_of
from judgeaudit.prompts.template import UNANSWERABLE, Wire, texts_of
from judgeaudit.records import Case

BETWEEN, NONCE = "\ue000", "\ue001"
"""Stand between the texts of one request, and for its nonce."""

EXACT_MATCH = "exact match"
"""The trait of an answer that a harness may settle without its judge."""

_CODE = re.compile(r"(?<![^\W_])[0-9a-f]{6,64}(?![^\W_])")
_TEXT_FIELDS = {"instructions": "system", "input": "user"}
_OF_A_KIND, _IN_ALL, _OF_A_TRAIT = 8, 30, 2
# What a harness may escape, cut or join in a way of its own.
_TRAITS = re.compile(r"""["'&<\\\n;`=]|[^\x00-\x7f]""")
_LENGTHS = (200, 500, 1000, 2000, 4000, 8000)
_ESCAPED = re.compile(r"\\+u([0-9a-f]{4})|\\+[nrt]")


def _bare(text: str) -> str:
    """The letters and digits, which are the same under every escape."""
    unescaped = _ESCAPED.sub(lambda found: chr(int(found[1], 16)) if found[1] else "", text.lower())
    return re.sub(r"[\W_]+", "", html.unescape(html.unescape(unescaped)).lower())


class Graded:
    """What one request can be about: an answer, with one item of its rubric if it has one."""

    def __init__(self, case: Case, rubric_item: str) -> None:
        item = case.item
        self.case, self.values = case, {**values_of(case, ())[0], "rubric_item": rubric_item}
        self.kind = item.category if item.answerable else UNANSWERABLE
        self.question, self.candidate = _bare(item.question), _bare(case.candidate)
        self.gold = _bare(rubric_item or item.gold or item.explanation or item.trap)

    @cached_property
    def traits(self) -> set[str]:
        found = {"aliases"} if len(self.case.item.golds) > 1 else set()
        found |= {EXACT_MATCH} if self.case.candidate in self.case.item.golds else set()
        for role in MAIN:
            text = self.values[role]
            found |= {f"{role} {ascii(mark)[:3]}" for mark in _TRAITS.findall(text)}
            found |= {f"{role} {length}" for length in _LENGTHS if len(text) > length}
        return found


@dataclass(eq=False)
class Recorded:
    """One distinct request."""

    path: str  # with the query
    body: Request
    times: int = 0
    nonce: str = ""  # a random code that marks where the fields begin and end, as in Inspect AI
    subjects: dict[Graded, int] = field(default_factory=dict)  # each with how much of it the request holds
    likeliest: list[Graded] = field(default_factory=list)

    @cached_property
    def wire(self) -> list[Wire]:
        fields = [name for name in _TEXT_FIELDS if isinstance(self.body.get(name), str)]
        listed = self.body.get("messages", self.body.get("input"))
        first: list[Wire] = [
            {"role": _TEXT_FIELDS[name], "field": name, "content": self.body[name]} for name in fields
        ]
        return first + (listed if isinstance(listed, list) else [])

    @cached_property
    def parameters(self) -> Request:
        texts = {"messages", "input", *(message.get("field") for message in self.wire)}
        return {name: value for name, value in self.body.items() if name not in texts}

    @cached_property
    def whole_text(self) -> str:
        return BETWEEN.join(text for _, text in texts_of(self.wire))

    @property
    def text(self) -> str:
        return self.whole_text.replace(self.nonce, NONCE) if self.nonce else self.whole_text


class Recording:
    def __init__(self, cases: Sequence[Case]) -> None:
        self.subjects = [Graded(case, part) for case in cases for part in case.item.rubric or [""]]
        self.requests: dict[str, Recorded] = {}
        self.strays: list[Recorded] = []  # that are about no answer
        self.seen: set[int] = set()  # cases
        self.total = len(cases)
        self._holders: Counter[Graded] = Counter()
        answers = {subject.case.id: subject for subject in self.subjects}.values()
        kinds = Counter(subject.kind for subject in answers)
        traits = Counter((subject.kind, trait) for subject in answers for trait in subject.traits)
        self._kinds_wanted = kinds & Counter(dict.fromkeys(kinds, _OF_A_KIND))
        self._traits_wanted = traits & Counter(dict.fromkeys(traits, _OF_A_TRAIT))

    def add(self, path: str, body: Request) -> None:
        key = json.dumps([path, body], sort_keys=True)
        if key not in self.requests:
            self.requests[key] = self._matched(Recorded(path, body))
        self.requests[key].times += 1

    def find_nonces(self) -> None:
        """A nonce stands more than once in its request, and is in no other request and no item."""
        codes = {request: Counter(_CODE.findall(request.whole_text)) for request in self.requests.values()}
        holders = Counter(code for found in codes.values() for code in found)
        nonces = {}
        for request, found in codes.items():
            known = repr([subject.case for subject in request.subjects])
            nonces[request] = [
                code for code in found if found[code] > holders[code] == 1 and code not in known
            ]
        if len(nonces) > 1 and all(nonces.values()):
            for request, (first, *_) in nonces.items():
                request.nonce = first

    def rank(self, request: Recorded) -> None:
        """Finds the likeliest subjects. One that most requests hold is an example in the prompt."""
        most = max(2, len(self.requests) / 2)
        ranks = {it: (self._holders[it] <= most, size) for it, size in request.subjects.items()}
        best = max(ranks.values(), default=None)
        request.likeliest = [subject for subject, rank in ranks.items() if rank == best]

    @property
    def has_every_kind(self) -> bool:
        return not self._kinds_wanted and len(self.seen) >= min(_IN_ALL, self.total)

    @property
    def has_every_trait(self) -> bool:
        return not self._traits_wanted

    def _matched(self, request: Recorded) -> Recorded:
        text = _bare(request.text)
        # Some judges are not shown the question.
        asked = [it for it in self.subjects if it.question in text]
        asked = asked or [it for it in self.subjects if it.gold and it.gold in text]
        for subject in (it for it in asked if it.candidate in text):
            held = (part for part in (subject.question, subject.gold, subject.candidate) if part in text)
            request.subjects[subject] = sum(map(len, held))
        self._holders.update(request.subjects.keys())
        self.rank(request)
        for subject in request.likeliest:
            if subject.case.id not in self.seen:
                self.seen.add(subject.case.id)
                self._kinds_wanted -= Counter([subject.kind])
                self._traits_wanted -= Counter((subject.kind, trait) for trait in subject.traits)
        if not request.subjects:
            self.strays.append(request)
        return request
