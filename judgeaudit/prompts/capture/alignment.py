"""Finds the one template that several requests were filled in from.

A gold such as `2` may also stand in the prompt's own words, or inside the answer. So each place where one
request holds a value is tried against the others, and is a placeholder only if they hold theirs there too.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice, pairwise

from judgeaudit.prompts.capture.recording import BETWEEN, NONCE, Graded, Recorded
from judgeaudit.prompts.placeholders import MAIN, guess_role
from judgeaudit.prompts.spellings import ESCAPES, FORMS, spell
from judgeaudit.prompts.template import Wire, as_exact, with_texts

_ROLES = (*MAIN, "rubric_item", "evidence", "category")
# Files are read without the space around a value, which a harness may send, as it is or JSON-escaped.
PADDING = r"(?:[\s\u200b\ufeff]|\\[nrt])"
_GAP = re.compile(f"{PADDING}*")
_PADDED_ENDS = re.compile(rf"\A{PADDING}+|{PADDING}+\Z")
_SEEDS, _MOST_FITS = 3, 512
_TELLING = 20  # characters: a value this long is not in a prompt by chance

Cuts = tuple[int, ...]  # 0, then where each placeholder's value starts and ends
Ways = list[list[tuple[Graded, Cuts]]]  # for each request, how it can be read so far


@dataclass(frozen=True)
class Slot:
    """The spellings of one value that these requests cannot tell apart."""

    role: str
    spellings: tuple[str, ...]
    varies: bool


@dataclass(frozen=True)
class Fit:
    slots: tuple[Slot, ...]
    pieces: tuple[str, ...]  # the fixed text before each slot, and after the last
    sizes: tuple[int, ...]  # the letters in each slot's value, in one request

    @property
    def labels(self) -> list[tuple[str, str]]:
        """Each slot's role, with the words before it."""
        before = (re.split(f"[\n{BETWEEN}]", piece.rstrip())[-1][-24:] for piece in self.pieces)
        return [(slot.role, words) for slot, words in zip(self.slots, before, strict=False)]

    def merit(self, known: Collection[tuple[str, str]]) -> tuple[int, int, int]:
        """Where a value never varied, the words before it have to tell."""
        unlabelled = sum(pair not in known and guess_role(pair[1]) != pair[0] for pair in self.labels)
        telling = sum(size for size in self.sizes if size >= _TELLING)
        return len({slot.role for slot in self.slots}), telling, -unlabelled

    def oddness(self) -> tuple[int, int]:
        """`'{gold}'` is likelier than `{gold|repr}`, unless another value needs that."""
        filters = [slot.spellings[0].partition("|")[2] for slot in self.slots]
        return len(set(filters)), sum(map(bool, filters))

    def wire(self, request: Recorded) -> list[Wire]:
        names = [
            f"{{{self._spelling(slot, piece)}}}" for slot, piece in zip(self.slots, self.pieces, strict=False)
        ]
        text = "".join(as_exact(piece) + name for piece, name in zip(self.pieces, [*names, ""], strict=True))
        texts = iter(text.replace(NONCE, f"{{nonce|{len(request.nonce)}}}").split(BETWEEN))
        return with_texts(request.wire, lambda _: next(texts))

    def _spelling(self, slot: Slot, before: str) -> str:
        """A value with nothing to escape is taken to be escaped like the others, or like its JSON."""
        escapes = [[name.rpartition("|")[2] for name in other.spellings] for other in self.slots]
        needed = [names for names in escapes if names[0] in ESCAPES]
        shared = [name for name in ESCAPES if needed and all(name in names for names in needed)]
        if re.search(r'": ?"\Z', before) and (shared or not needed):
            shared.sort(key=lambda name: name != "json_ascii" or not before.endswith(' "'))
            shared = shared or ["json_ascii" if before.endswith(' "') else "json"]
        for escape in shared:
            fits = before.endswith('"') if escape.startswith("json") else escape not in ("lower", "one_line")
            for name in slot.spellings:
                if fits and name.endswith(f"|{escape}"):
                    return name
        return slot.spellings[0]


class Alignment:
    def __init__(self, requests: Sequence[Recorded]) -> None:
        self.requests = requests
        self._subjects = list(dict.fromkeys(subject for request in requests for subject in request.subjects))
        self._value = cache(lambda name, subject: spell(name, subject.case.item, subject.values))
        self.fits = self._read() if self._have_one_shape() else []

    def best(self, known: Collection[tuple[str, str]] = ()) -> Fit | None:
        """None if fits that put the values in different places are equally good."""
        top = max(fit.merit(known) for fit in self.fits)
        tied = [fit for fit in self.fits if fit.merit(known) == top]
        places = {
            tuple(
                (slot.role, re.sub(r"\W", "", piece))
                for slot, piece in zip(it.slots, it.pieces, strict=False)
            )
            for it in tied
        }
        return min(tied, key=Fit.oddness) if len(places) == 1 and len(self.fits) < _MOST_FITS else None

    def _have_one_shape(self) -> bool:
        first, *others = (with_texts(request.wire, lambda _: "") for request in self.requests)
        return all(other == first for other in others)

    def _read(self) -> list[Fit]:
        slots = list(self._slots())
        pairs = [(request, subject) for request in self.requests for subject in request.likeliest]
        # The seed shows where values can be, so it should have them all, and long ones.
        pairs.sort(
            key=lambda pair: (sum(map(bool, pair[1].values.values())), pair[0].subjects[pair[1]]),
            reverse=True,
        )
        for request, subject in pairs[:_SEEDS]:
            places = sorted(self._places(request.text, subject, slots), key=lambda place: place[0])
            ways: Ways = [[(it, (0,)) for it in other.subjects] for other in self.requests]
            if found := list(islice(self._search(request.text, 0, places, ways, ()), _MOST_FITS)):
                return found
        return []

    def _slots(self) -> Iterator[Slot]:
        # LoCoMo's harnesses cut the golds of one category, which says nothing of the others.
        mixed = not set.intersection(*({it.kind for it in request.subjects} for request in self.requests))
        for role in _ROLES:
            usable = [form for form in FORMS.get(role, ()) if not (mixed and form == "before_semicolon")]
            forms = self._alike([role, *(f"{role}|{form}" for form in usable)])
            names = [form for values, (form, *_) in forms.items() if any(values)]
            names += [f"{form}|{escape}" for form in names for escape in ESCAPES]
            for values, spellings in self._alike(names).items():
                must_vary = role == "category" or "|option_" in spellings[0]
                if (varies := len(set(values)) > 1) or not must_vary:
                    yield Slot(role, tuple(spellings), varies)

    def _alike(self, names: Sequence[str]) -> dict[tuple[str, ...], list[str]]:
        alike: dict[tuple[str, ...], list[str]] = {}
        for name in names:
            alike.setdefault(tuple(self._value(name, subject) for subject in self._subjects), []).append(name)
        return alike

    def _places(self, text: str, subject: Graded, slots: Sequence[Slot]) -> Iterator[tuple[int, int, Slot]]:
        for slot in slots:
            value = self._value(slot.spellings[0], subject)
            whole_word = rf"(?<![A-Za-z0-9](?<!\\n))(?={re.escape(value)}(?![A-Za-z0-9]))"
            pattern = f"(?={re.escape(value)})" if slot.varies or len(value) >= _TELLING else whole_word
            for found in re.finditer(pattern, text) if value else ():
                yield found.start(), found.start() + len(value), slot

    def _search(
        self, seed: str, at: int, places: Sequence[tuple[int, int, Slot]], ways: Ways, slots: tuple[Slot, ...]
    ) -> Iterator[Fit]:
        for start, end, slot in (place for place in places if place[0] >= at):
            if (reached := self._advanced(ways, seed[at:start], slot)) is not None:
                yield from self._search(seed, end, places, reached, (*slots, slot))
        ended = self._advanced(ways, seed[at:], None)
        if ended and any(slot.role == "candidate" for slot in slots):
            yield self._fit(slots, ended)

    def _advanced(self, ways: Ways, words: str, slot: Slot | None) -> Ways | None:
        """The ways that go on with the seed's fixed text, and then with the slot's value or the end."""
        fixed, advanced = _PADDED_ENDS.sub("", words), []
        for request, own in zip(self.requests, ways, strict=True):
            text, kept = request.text, []
            for subject, cuts in own:
                if (start := _next(text, cuts[-1], fixed)) is None:
                    continue
                value = self._value(slot.spellings[0], subject) if slot else ""
                start = _next(text, start + len(fixed), value)
                if start is not None and (slot or _GAP.fullmatch(text, start)):
                    kept.append((subject, (*cuts, start, start + len(value)) if slot else (*cuts, len(text))))
            if not kept:
                return None
            advanced.append(kept)
        return advanced

    def _fit(self, slots: tuple[Slot, ...], ways: Ways) -> Fit:
        """Of the requests' fixed texts, the shortest have none of a value's padding."""
        read = []
        for request, ((_, cuts), *_) in zip(self.requests, ways, strict=True):
            parts = [request.text[start:end] for start, end in pairwise(cuts)]
            read.append((parts[::2], parts[1::2]))
        full = [(pieces, values) for pieces, values in read if all(values)] or read
        pieces = [min(alike, key=len) for alike in zip(*(pieces for pieces, _ in full), strict=True)]
        return Fit(slots, tuple(pieces), tuple(sum(map(str.isalnum, value)) for value in full[0][1]))


def _next(text: str, at: int, part: str) -> int | None:
    """Where the part starts, if only padding comes before it."""
    start = text.find(part, at)
    return start if start >= 0 and _GAP.fullmatch(text, at, start) else None
