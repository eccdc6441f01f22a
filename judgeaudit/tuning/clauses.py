"""Cuts a prompt into clauses, and takes clauses out of it."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from judgeaudit.facts import sentences
from judgeaudit.judges.labels import Letters
from judgeaudit.judges.scale import Scale, letters_in, scale_in
from judgeaudit.prompts.prompt import Prompt
from judgeaudit.prompts.template import Template
from judgeaudit.tuning.phrases import phrase, says
from judgeaudit.tuning.reply_format import is_format

Kind = Literal["rule", "example", "heading", "format", "placeholder"]

_MARKER = re.compile(r"[ \t]*(?:(?:[-*+•–]|\(?\d{1,2}[.)]|\(?[a-z]\))[ \t]+)?")
_FIELD = re.compile(r"\**[A-Z][\w'/-]*(?: [\w'/()-]+){0,3}\**:")
_FURNITURE = re.compile(r"#+ .*|</?[\w -]+>|\[[\w /-]+\]:?|\*\*[^*.]+\*\*:?|[\W_]+|```\w+|[A-Z][A-Z /&-]+")
_OPENS_SENTENCE = re.compile(r"""\s+["'“(*`]*[A-Z0-9{<$]|[ \t]*\n|\S""")
_QUOTED = re.compile(r'"[^"\n]*"|“[^”\n]*”|\([^()\n]*\)')
_WRAPPED = 60  # a line this long that ends mid-sentence was wrapped, even if the next opens with a capital
_FILLED = "\0"


@dataclass(frozen=True)
class Clause:
    """A sentence, with any that only illustrate or finish it; or a worked example."""

    message: int
    start: int
    end: int
    text: str  # on one line
    kind: Kind
    lead_in: str = ""  # the heading that it stands under

    @property
    def in_context(self) -> str:
        return f"{self.lead_in} {self.text}"


def clauses_of(template: Template) -> list[Clause]:
    found = [
        replace(clause, kind=_kind(clause, template))
        for index, (_, text) in enumerate(template.messages)
        for clause in _with_examples(_split(text, index))
    ]
    if any(clause.kind == "format" for clause in found):
        return found
    # With no sentence given over to the format, the first rule to ask for a label is the format.
    asking = next((it for it in found if it.kind == "rule" and says(it.text, "asks_for_label")), None)
    return [replace(clause, kind="format") if clause is asking else clause for clause in found]


def removable(template: Template) -> list[Clause]:
    return [clause for clause in clauses_of(template) if clause.kind in ("rule", "example")]


def without(prompt: Prompt, texts: Collection[str]) -> Prompt:
    """The prompt less these clauses, wherever they stand: a rule that is said twice goes twice."""
    templates = {}
    for category, template in prompt.templates.items():
        messages = [text for _, text in template.messages]
        for clause in reversed(removable(template)):
            if clause.text in texts:
                messages[clause.message] = _cut(messages[clause.message], clause)
        templates[category] = template.edited(messages)
    return replace(prompt, templates=templates)


def _split(text: str, message: int) -> Iterator[Clause]:
    lead_in, listed = "", False
    for start, end, is_item in _blocks(text):
        if listed and not is_item:
            lead_in = ""
        listed = is_item
        is_example = "\n" in text[start:end] and says(text[start:end], "example_line")
        for first, last in [(start, end)] if is_example else _sentences(text, start, end):
            said = " ".join(text[first:last].split())
            if said.rstrip("*").endswith(":") or _FURNITURE.fullmatch(said):
                yield Clause(message, first, last, said, "heading")
                lead_in, listed = said, False
            else:
                yield Clause(message, first, last, said, "example" if is_example else "rule", lead_in)


def _with_examples(clauses: Iterable[Clause]) -> list[Clause]:
    """A rule that ends in `for example:` and its example are one clause."""
    found: list[Clause] = []
    for clause in clauses:
        if clause.kind == "example" and found and says(found[-1].text, "announces"):
            rule = found.pop()
            clause = replace(rule, end=clause.end, text=f"{rule.text} {clause.text}", kind="rule")
        found.append(clause)
    return found


def _blocks(text: str) -> list[tuple[int, int, bool]]:
    """The span of each list item, paragraph or example, without its marker, and whether it is a list item."""
    blocks: list[tuple[int, int, bool]] = []
    previous = ""
    for found in re.finditer(r"^.*$", text, re.MULTILINE):
        line, marker = found[0].strip(), _MARKER.match(found[0])
        indent = marker[0] if marker else ""
        end = found.start() + len(found[0].rstrip())
        if line and previous and not indent.strip() and _continues(previous, line):
            blocks[-1] = (blocks[-1][0], end, blocks[-1][2])
        elif found.start() + len(indent) < end:
            blocks.append((found.start() + len(indent), end, bool(indent.strip())))
        else:
            line = ""
        previous = line
    return blocks


def _continues(previous: str, line: str) -> bool:
    if any(_FURNITURE.fullmatch(it) or re.match(r"[{<$\"]\S*(?:$|: )", it) for it in (previous, line)):
        return False
    if says(line, "example_line"):
        return says(previous, "example_line") and not re.search(r"[{<$%]", previous + line)
    if _FIELD.match(line) or previous.endswith((":", "}", ">")):
        return False
    return not line[0].isupper() or previous.endswith((",", ".")) or len(previous) >= _WRAPPED


def _sentences(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A block's sentences, with its lines unwrapped. One that only finishes the last is joined to it."""
    quoted = [found.span() for found in _QUOTED.finditer(text, start, end)]
    first = start
    for sentence, following in pairwise(sentences(text[start:end].replace("\n", " "))):
        stop, opening = start + sentence.end, start + following.start
        is_inside = any(left < stop < right for left, right in quoted)
        goes_on = text.endswith(".**", 0, stop) or phrase("goes_on").match(text, opening)
        if _OPENS_SENTENCE.match(text, stop) and not (is_inside or goes_on):
            yield first, stop
            first = opening
    yield first, end


def _kind(clause: Clause, template: Template) -> Kind:
    roles = {name: "question" for name, role in template.roles.items() if role != "literal"}
    alone = Template((("user", clause.text),), template.style, roles)
    if _FILLED in alone.fill({"question": _FILLED})[0]["content"]:
        return "placeholder"
    if clause.kind == "example":
        return clause.kind
    if is_format(clause.text, clause.lead_in):
        return "format"
    text = template.messages[clause.message][1]
    sets_scale = any(_scale(text)) and _scale(_cut(text, clause)) != _scale(text)
    return "format" if sets_scale else clause.kind


@lru_cache(maxsize=4)
def _scale(text: str) -> tuple[Letters, Scale | None]:
    """What the reply parser learns from a prompt."""
    return letters_in(text), scale_in(text)


def _cut(text: str, clause: Clause) -> str:
    """A clause that had lines to itself takes them along, with its list marker."""
    before, after = text[: clause.start], text[clause.end :]
    above, newline, opening = before.rpartition("\n")
    if not _MARKER.fullmatch(opening):
        return before.rstrip(" \t") + after
    closing, _, below = after.partition("\n")
    if closing.strip():
        return before + after.lstrip()
    if above.endswith("\n") or not above:
        below = below.removeprefix("\n")
    return above + newline + below
