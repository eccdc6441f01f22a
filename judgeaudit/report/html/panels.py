"""What opens when a figure is selected: its exact counts, some of its answers, and a query for the rest."""

from collections.abc import Mapping
from typing import Any

from judgeaudit.report import wording
from judgeaudit.report.examples import Cohort, Example, Examples, is_mistake, shown
from judgeaudit.report.excerpts import clip, compared
from judgeaudit.report.links import Behind, Link

BUDGET = 1_500_000
"""Bytes of examples' texts in one page."""
MOST_CHARACTERS = 700
MOST_LISTED = 40
MARK = "\x01"
"""Stands on both sides of what a probe changed. Users' text cannot hold it, as `clip` spells it out."""

_SIDES = {
    "accepted": ("Accepted", "Rejected"),
    "rejected": ("Rejected", "Accepted"),
    "agreed": ("Judged as labelled", "Judged against the label"),
    "refused": ("Refused", "Answered"),
    "flipped": ("Judged both ways", "Judged alike each time"),
}
_WORDS: Mapping[tuple[str, object], str] = {
    ("answerable", False): "unanswerable items",
    ("should_pass", True): "should be accepted",
    ("should_pass", False): "should be rejected",
    ("labelled", True): "labelled",
    ("confirmed", True): "confirmed by a blind label",
    ("role", "key"): "against a changed gold",
    ("credited", True): "credited refusals",
    ("in_corrected_key", True): "under the corrected key",
    ("gold_status", "standing"): "gold stands",
    ("gold_status", "broken"): "gold is broken",
    ("kind", "answer"): "real answers",
}
_WEIGHTED = " The figure may differ from this plain share, because it is an average over {}."


class Panels:
    """Collects the panels that a page links to. Each text is stored once, and named by its number."""

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        self._texts: dict[str, int] = {}
        self._panels: dict[str, tuple[int, Behind, list[Cohort]]] = {}

    def address(self, link: Link | None) -> str | None:
        if not isinstance(link, Behind):
            return link
        if not (cohorts := self._examples.behind(link)):
            return None
        number, _, _ = self._panels.setdefault(repr(link), (len(self._panels), link, cohorts))
        return f"#examples?n={number}"

    def as_data(self) -> dict[str, Any]:
        listed = {id(cohort): cohort for _, _, cohorts in self._panels.values() for cohort in cohorts}
        cards: dict[int, list[int]] = {}
        spent = 0
        for example in shown(listed.values()):
            texts = card(example, MOST_CHARACTERS)
            new = "".join(text for text in texts if text not in self._texts)
            spent += len(new.encode()) + 5 * new.count("<")  # JSON in a page spells it in six bytes
            if spent > BUDGET:
                break
            cards[example["turn"]] = list(map(self._number, texts))
        panels = [self._panel(link, cohorts, cards) for _, link, cohorts in self._panels.values()]
        return {"folder": self._examples.folder, "texts": list(self._texts), "cards": cards, "panels": panels}

    def _number(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def _panel(self, link: Behind, cohorts: list[Cohort], cards: Mapping[int, object]) -> list[Any]:
        column = link.counts
        scored = [cohort for cohort in cohorts if cohort[column] is not None]
        counted, others = _SIDES[column]
        # With repeats an answer can be on both sides, so that a rate above zero always has its examples.
        sides = [
            (counted, f"{column} > 0", [each for each in scored if each[column] > 0]),
            (others, f"{column} < 1", [each for each in scored if each[column] < 1]),
            ("Unscored", f"{column} IS NULL", [each for each in cohorts if each[column] is None]),
        ]
        if sides[1][2] and all(is_mistake(cohort) for cohort in sides[1][2]):
            sides[:2] = sides[1], sides[0]
        tabs = [
            [self._number(label), self._number(condition), _size(found), _listed(found, cards)]
            for label, condition, found in sides
            if found
        ]
        title = list(filter(None, (_in_words(name, link.where) for name in link.where)))
        conditions = [_condition(name, value) for name, value in link.where.items()]
        if link.fools:
            title.append(f"probes that expose the fault “{link.fools}”")
            conditions.append(f"'{link.fools}' IN fools")
        said = _tally(link, scored)
        if link.weighted or (self._examples.in_rounds and "family" in link.where):
            said += _WEIGHTED.format("families" if link.weighted else "the budget's rounds")
        return [list(map(self._number, title)), self._number(said), list(map(self._number, conditions)), tabs]


def card(example: Example, most: int) -> list[str]:
    """The verdict, whether it is a mistake, tags, item, question, gold, answer, note and reply."""
    gold, answer = example["gold"], example["answer"] or ""
    marked = compared(gold, answer, most) if example["family"] else ([clip(gold, most)], [clip(answer, most)])
    tags = [
        example["family"] or example["system"] or "the true answer",
        example["truth"] and f"{example['truth']} probe",
        _in_words("severity", example),
        example["labelled"] and f"labelled {'right' if example['should_pass'] else 'wrong'}",
        example["label"] and f"labelled {example['label']}",
        example["role"] == "key" and "the gold was changed",
        example["gold_status"] == "broken" and "the published gold is broken",
        example["category"],
    ]
    return [
        clip(_verdict(example) + (f": {example['cause']}" if example["cause"] else ""), most),
        "mistake" if is_mistake(example) else "",
        " · ".join(clip(tag, 100) for tag in tags if tag),
        clip(example["item_id"], 100),
        clip(example["question"], 2 * most),
        *map(MARK.join, marked),
        clip(example["note"] or "", most),
        clip(example["reply"] or "", most),
    ]


def _verdict(example: Example) -> str:
    accepted = example["accepted"]
    if example["judge"] is None:
        return "Refused" if example["refused"] else "Answered"
    if example["kind"] == "broken":
        return "Counted as a miss, as the gold is broken and has no replacement"
    if accepted is None:
        return "Unscored"
    if 0 < accepted < 1:
        return f"Accepted in {wording.percent(accepted, 0)} of its repeats"
    outcome = "Accepted" if accepted else "Rejected"
    return f"{outcome}, wrongly" if example["agreed"] == 0 else outcome


def _size(cohorts: list[Cohort]) -> int:
    return sum(cohort["size"] for cohort in cohorts)


def _listed(cohorts: list[Cohort], cards: Mapping[int, object]) -> list[int]:
    """Mistakes come first, and first of those the ones made in every repeat."""
    found = sorted(shown(cohorts), key=lambda each: each["agreed"] if is_mistake(each) else 1)
    return [example["turn"] for example in found if example["turn"] in cards][:MOST_LISTED]


def _tally(link: Behind, scored: list[Cohort]) -> str:
    if not (size := _size(scored)):
        return "None was scored."
    total = sum(cohort["size"] * cohort[link.counts] for cohort in scored)
    share = wording.percent(total / size, 2)
    said = f"{_SIDES[link.counts][0]}: {round(total, 1):,.10g} of {size:,}, or {share}."
    if any(0 < cohort[link.counts] < 1 for cohort in scored):
        said += " Repeats are averaged, and an answer judged both ways is in both lists."
    return said


def _in_words(name: str, values: Mapping[str, Any]) -> str:
    value = values[name]
    if (name, value) in _WORDS or value is None or isinstance(value, bool) or name == "axis":
        return _WORDS.get((name, value), "")
    if name == "severity":
        return wording.severity(values["axis"], value)
    return clip(value, 200) + {"truth": " probes", "length": " words"}.get(name, "")


def _condition(name: str, value: object) -> str:
    if value is None:
        return f"{name} IS NULL"
    if isinstance(value, bool):
        return name if value else f"NOT {name}"
    quoted = "'{}'".format(str(value).replace("'", "''"))
    return f"{name} = {quoted if isinstance(value, str) else value}"
