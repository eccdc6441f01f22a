"""What a prompt says about the form of the reply."""

from collections.abc import Sequence
from itertools import combinations, product

from judgeaudit.tuning.phrases import phrase, plain, says

# Pairs of demands that no reply can meet at once.
_CLASHES = [
    {"json", "label alone"},
    {"json", "no json"},
    {"json alone", "tags"},
    {"json alone", "prose"},
    {"json alone", "label in prose"},
    {"label alone", "prose"},
    {"two labels", "scale"},
    {"no reasons", "prose"},
    {"no reasons", "reasons in json"},
]


def is_format(text: str, lead_in: str = "") -> bool:
    """Whether a sentence sets the reply's form. `Reply yes if …` sets a rule instead."""
    if says(text, "json") or says(text, "tags") or says(lead_in, "format_heading"):
        return True
    if says(text, "choice"):
        return says(text, "reply_with_choice") or not says(text, "condition_first")
    is_about_form = any(says(text, name) for name in ("shape", "explains", "no_reasons"))
    return is_about_form and not says(text, "condition")


def clashes(sentences: Sequence[str]) -> dict[int, int]:
    """For each sentence that asks for another reply than an earlier one does, the place of the nearest."""
    demands = [_demands(text) for text in sentences]
    if any("reasons in json" in each for each in demands):  # then a plain request for reasons is met there
        demands = [each if "label in prose" in each else each - {"prose"} for each in demands]
    labels = [_labels(text) for text in sentences]
    asking = [index for index in range(len(sentences)) if demands[index] or labels[index]]
    return {
        second: first
        for first, second in combinations(asking, 2)
        if (labels[first] and labels[second] and labels[first].isdisjoint(labels[second]))
        or any(set(pair) in _CLASHES for pair in product(demands[first], demands[second]))
    }


def _labels(text: str) -> set[str]:
    """The labels that a sentence asks to be given."""
    choices = phrase("choice").findall(plain(text)) if says(text, "reply") else []
    return {label.lower() for choice in choices for label in phrase("label").findall(choice)}


def _demands(text: str) -> set[str]:
    json = says(text, "json") and not says(text, "no_json")
    in_json, tags = json or says(text, "field"), says(text, "tags")
    no_reasons, in_part = says(text, "no_reasons"), says(text, "in_part")
    explains = says(text, "explains") and not no_reasons
    alone = says(text, "only") and not in_part
    names_label = says(text, "choice") or says(text, "label_name")
    demands = {
        "json": json,
        "no json": says(text, "no_json"),
        "json alone": json and alone,
        "reasons in json": in_json and says(text, "reasons") and not no_reasons,
        "tags": tags and not json,
        "label alone": alone and names_label and not (in_json or tags or explains),
        "label in prose": says(text, "label_in_prose") and not (in_json or tags),
        "two labels": alone and says(text, "choice"),
        "scale": says(text, "scale"),
        "prose": explains and not in_json,
        "no reasons": no_reasons and not (in_part or says(text, "outside")),
    }
    return {name for name, is_made in demands.items() if is_made}
