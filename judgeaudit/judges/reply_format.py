"""What a prompt says about the form of the reply."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

_pattern = partial(re.compile, flags=re.IGNORECASE)

_REPLY = (
    r"(?:reply|respond|return|output|print|emit|write|say|give|provide|finish|end|conclude|begin|start|state"
    r"|(?:^|(?<=[,.:;?] )|(?<=please )|(?<=just )|(?<=only )|(?<=then )|(?<=must ))answer)"
)
_YOUR_REPLY = (
    r"\b(?:your|the) (?:(?:final|entire|whole) )?(?:reply|output|verdict)|\byour (?:\w+ )?(?:response|answer)"
)
_LABEL_SETS = {
    "yes or no": ("yes", "no"),
    "true or false": ("true", "false"),
    "CORRECT or WRONG": ("correct", "wrong"),
    "CORRECT or INCORRECT": ("correct", "incorrect"),
    "PASS or FAIL": ("pass", "fail"),
    "ACCEPT or REJECT": ("accept", "reject"),
    "1 or 0": ("1", "0"),
}
_OR = r"\W{0,3}(?:\bor\b|/|\|)\W{0,3}"
_CHOICES = {
    name: _pattern(rf"\b(?:{yes}{_OR}{no}|{no}{_OR}{yes})\b") for name, (yes, no) in _LABEL_SETS.items()
}
_LABEL = r"(?:yes|no|true|false|correct|incorrect|wrong|pass|fail|accept|reject|[01]|(?-i:[A-C]))"
_ASKS = _pattern(rf"\b{_REPLY}(?: with)?(?: the word)?\W+{_LABEL}\b(?! (?:answer|credit))")
_CONDITION = _pattern(r"\b(?:if|when|whenever|unless|as long as|provided)\b")
_JSON = _pattern(r"""\bjson\b|\{\s*["']\w+["']\s*:|^["']\w+["']\s*:""")
_TAGS = _pattern(rf"\b(?:{_REPLY}|put|wrap|enclose|place)\b.*(?:\bxml\b|\byaml\b|<\w+>|\[\[|\\boxed)")
_SHAPE = _pattern(
    rf"\b{_REPLY}\b.*\b(?:nothing else|(?:one|single)[ -](?:word|letter|line|token|number|digit)|label|verdict"
    rf"|letter|(?:this|following|exact) (?:form|format)|(?:last|final|first) line)\b|(?-i:GRADE:)|\[\["
    rf"|(?:{_YOUR_REPLY}) (?:must|should|has to|is to)\b|\b(?:in|as|of) your (?:response|reply|output)\b"
    rf"|\b(?:no|any) (?:other|extra|additional) (?:text|output|words)\b|^\W*{_LABEL}\W*$"
    r"|^\W*(?:verdict|label|grade|score|reason|reasoning|explanation)\W*: *[<\[(.]"
)
_FORMAT_HEADING = _pattern(
    r"\b(?:output|reply|response|answer) format\W*$|\b(?:this|following) (?:format|form|keys)\b"
)
_REASONS = (
    r"(?:explanation|explain|reasoning|reasons?|rationale|justif\w+|analysis|commentary|thought process)"
)
_EXPLAINS = _pattern(
    rf"\b(?:explain|justify)\b|\b(?:{_REPLY}|show|include|add|describe|walk|lay out|followed by)\b[^.;]{{0,50}}"
    rf"\b(?:{_REASONS}|your (?:work|thinking)|why)\b|\b(?:think|reason) (?:aloud|out loud)"
)
_NO_REASONS = _pattern(rf"(?:\b(?:no|not|never|without|omit|skip)|n't)\b[^.;,]{{0,25}}\b{_REASONS}")
_ONLY = _pattern(
    rf"\b(?:only|just) {_REPLY}\b|\b{_REPLY}(?: with| in| using)? (?:only|just|exactly|solely|nothing but)\b"
    r"|\bnothing (?:else|more)\b|\bonly\W*$|\b(?:one|single)[ -](?:word|letter|token|digit|character)\b"
    r"|\b(?:no|any) (?:other|extra|additional) (?:text|output|words)\b|\b(?:be|contain|of) (?:only|exactly)\b"
)
_ENDS_IN_LABEL = _pattern(
    rf"\b(?:finish|end|conclude|begin|start)\b[^.;]{{0,30}}\bwith\b[^.;]{{0,20}}\b{_LABEL}\b"
)
_NOT_JSON = _pattern(
    r"(?:\b(?:no|not|never|without)|n't)\b(?: (?:use|return|output|reply|respond|in|with|any))* json"
)
_FIELD = _pattern(r"\b(?:field|key|property|value)s?\b")

# Pairs of demands that no reply can meet at once.
_CLASHES = [
    {"json", "label alone"},
    {"json", "no json"},
    {"json alone", "tags"},
    {"json alone", "prose"},
    {"json alone", "label in prose"},
    {"label alone", "prose"},
    {"no reasons", "prose"},
    {"no reasons", "reasons in json"},
]


def is_format(text: str, lead_in: str = "") -> bool:
    """Whether a sentence sets the reply's form. `Reply yes if …` sets a rule instead."""
    if _JSON.search(text) or _TAGS.search(text) or _FORMAT_HEADING.search(lead_in):
        return True
    if _NO_REASONS.search(text) or _EXPLAINS.search(text):
        return not _CONDITION.search(text)
    return bool(_labels(text) or (_SHAPE.search(text) and not _CONDITION.search(text)))


def asks_for_label(text: str) -> bool:
    return bool(_ASKS.search(text))


def clashes(sentences: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places of each two sentences that ask for different replies."""
    demands = [_demands(text) for text in sentences]
    if any("reasons in json" in each for each in demands):  # then a plain request for reasons is met there
        demands = [each if "label in prose" in each else each - {"prose"} for each in demands]
    labels = [_labels(text) if re.search(rf"(?i)\b{_REPLY}\b", text) else set() for text in sentences]
    asking = [index for index in range(len(sentences)) if demands[index] or labels[index]]
    for first, second in combinations(asking, 2):
        other_labels = labels[first] and labels[second] and labels[first].isdisjoint(labels[second])
        if other_labels or any({a, b} in _CLASHES for a in demands[first] for b in demands[second]):
            yield first, second


def _labels(text: str) -> set[str]:
    found = {name for name, choice in _CHOICES.items() if choice.search(text)}
    return (
        set() if re.search(r"(?i)\b(?:yes\W+(?:or\W+)?no|true\W+(?:or\W+)?false)\W+question", text) else found
    )


def _demands(text: str) -> set[str]:
    no_reasons, no_json = bool(_NO_REASONS.search(text)), bool(_NOT_JSON.search(text))
    json = bool(_JSON.search(text)) and not no_json
    explains = bool(_EXPLAINS.search(text)) and not no_reasons
    only, field, tags = bool(_ONLY.search(text)), bool(_FIELD.search(text)), bool(_TAGS.search(text))
    names_label = bool(_labels(text) or re.search(r"(?i)\b(?:label|verdict|letter|word|score|grade)\b", text))
    in_part = bool(re.search(r"(?i)\b(?:then|finally|after\w*|(?:last|final|new|next|first) line)\b", text))
    plain = not (json or field or tags)
    demands = {
        "json": json,
        "no json": no_json,
        "json alone": json and only and not in_part,
        "reasons in json": (json or field) and not no_reasons and bool(re.search(_REASONS, text.lower())),
        "tags": tags and not json,
        "label alone": only and names_label and plain and not (explains or in_part),
        "label in prose": plain and bool(_ENDS_IN_LABEL.search(text)),
        "prose": explains and not (json or field),
        "no reasons": no_reasons and not (in_part or re.search(r"(?i)\b(?:outside|candidate|penali)", text)),
    }
    return {name for name, made in demands.items() if made}
