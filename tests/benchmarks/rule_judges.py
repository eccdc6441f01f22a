"""The rule judges on outside data: agreement with people, false accepts, and speed.

The rules were developed on the even-numbered questions of EVOUNA and conversations of LoCoMo.
"""

import json
import time

from judgeaudit.judges.rules import RULES
from judgeaudit.records import Case, Item
from tests.real_data import real

SYSTEMS = ("fid", "gpt35", "chatgpt", "gpt4", "newbing")
HALVES = {"developed on": (0,), "unseen": (1,), "whole": (0, 1)}


def labelled_by_people():
    """Each of EVOUNA's answers as (half, case, whether people called it right)."""
    for index, row in enumerate(json.loads(real("human/evouna_nq.json").read_bytes())):
        if row["improper"]:
            continue
        golds = tuple(gold.strip() for gold in str(row["golden_answer"]).split("/") if gold.strip())
        item = Item(str(index), row["question"], golds)
        for system in SYSTEMS:
            if isinstance(label := row[f"judge_{system}"], bool):
                yield index % 2, Case(index, item, str(row[f"answer_{system}"] or "")), label


def known_wrong(name):
    """Each answer in one of the public audit's files as (half, case, False)."""
    conversations = json.loads(real(f"locomo/{name}.json").read_bytes())["detailed_results"]
    for index, rows in enumerate(conversations.values()):
        for row in rows:
            item = Item(row["question_id"], row["question"], (str(row["golden_answer"]),))
            yield index % 2, Case(index, item, row["generated_answer"]), False


def errors(judge, rows):
    """The share of answers on which the judge is wrong, for each half and for the whole."""
    wrong = [(half, judge(case)[0] != label) for half, case, label in rows]
    chosen = {name: [miss for half, miss in wrong if half in halves] for name, halves in HALVES.items()}
    return {name: sum(misses) / len(misses) for name, misses in chosen.items()}


def show(title, shares, target):
    print(f"  {title}: " + ", ".join(f"{name} {share:.2%}" for name, share in shares.items()) + target)


def main():
    people = list(labelled_by_people())
    wrong = {name: list(known_wrong(name)) for name in ("wrong_specific", "wrong_vague")}
    for name, judge in RULES.items():
        targets = (" (target: at least 87%)", " (target: under 5%)", " (target: under 10%)")
        targets = targets if name == "rules/strict" else ("", "", "")
        started = time.process_time()
        print(name)
        agreement = {half: 1 - share for half, share in errors(judge, people).items()}
        show(f"agrees with people on {len(people):,} answers", agreement, targets[0])
        for (file, rows), target in zip(wrong.items(), targets[1:], strict=True):
            show(f"accepts of {file}", errors(judge, rows), target)
        cases = len(people) + sum(map(len, wrong.values()))
        print(f"  {cases / (time.process_time() - started):,.0f} answers a second of CPU")


if __name__ == "__main__":
    main()
