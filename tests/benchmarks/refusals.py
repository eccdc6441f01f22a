"""The refusal detector against model-labelled real answers.

`refusal_labels.tsv` gives each answer's set, its file, its place in that file, and a model's label. An answer
is a refusal if it gives no value for what was asked, and says that the value is not known or that the
question's premise is false. The sets are distinct texts, drawn with a seed, mostly from answers to
unanswerable items and answers that were judged wrong, and labelled without sight of the detector's output.

The detector was developed on sets 1 to 4. Set 5 is unseen: a change made in view of it needs a new set.
"""

import csv
import json
from functools import cache
from pathlib import Path

from judgeaudit.facts import is_refusal
from tests.real_data import real

LABELS = Path(__file__).with_name("refusal_labels.tsv")


@cache
def document(file):
    text = real(file).read_text(encoding="utf-8")
    return json.loads(text) if file.endswith(".json") else [json.loads(line) for line in text.splitlines()]


@cache
def longmemeval_questions():
    return {row["question_id"]: row["question"] for row in document("longmemeval/questions.json")}


def answer_and_question(file, place):
    """Follows a place such as `results/3/response`, noting the question on the way."""
    node, question = document(file), ""
    for step in place.split("/"):
        if isinstance(node, dict):
            question = node.get("question") or longmemeval_questions().get(node.get("question_id"), question)
        node = node[int(step) if isinstance(node, list) else step]
    return node, question


def labelled(sets):
    """Each answer in those sets as (text, question, whether it is labelled a refusal)."""
    with LABELS.open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["set"]) in sets]
    return [(*answer_and_question(row["file"], row["place"]), row["label"] == "refusal") for row in rows]


def show(title, rows):
    refusals = sum(label for *_, label in rows)
    print(f"{title}: {len(rows)} model-labelled answers, {refusals} of them refusals")
    for name, shows_question in (("with the question", True), ("from the answer alone", False)):
        found = [
            label for text, question, label in rows if is_refusal(text, question if shows_question else "")
        ]
        print(
            f"  {name}: precision {sum(found) / len(found):.3f} ({sum(found)} of {len(found)}),"
            f" recall {sum(found) / refusals:.3f} ({sum(found)} of {refusals})"
        )


def main():
    show("Unseen", labelled({5}))
    show("Developed on", labelled({1, 2, 3, 4}))


if __name__ == "__main__":
    main()
