"""The rule judges on outside data: agreement with each set's labels, the two kinds of mistake, and speed.

The rules were developed on the even-numbered questions of each set, and conversations of LoCoMo.
"""

import csv
import json
import time
from functools import partial

from judgeaudit.judges.rules import RULES
from judgeaudit.records import Case, Item
from tests.real_data import real


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


# Each set gives (the question's number, its item, an answer, whether the answer is right).


def evouna():
    for index, row in enumerate(json.loads(real("human/evouna_nq.json").read_bytes())):
        golds = tuple(gold.strip() for gold in str(row["golden_answer"]).split("/") if gold.strip())
        for system in ("fid", "gpt35", "chatgpt", "gpt4", "newbing"):
            if isinstance(label := row[f"judge_{system}"], bool) and not row["improper"]:
                yield index, Item("", row["question"], golds), str(row[f"answer_{system}"] or ""), label


def known_wrong(name):
    conversations = json.loads(real(f"locomo/{name}.json").read_bytes())["detailed_results"]
    for index, rows in enumerate(conversations.values()):
        for row in rows:
            yield (
                index,
                Item("", row["question"], (str(row["golden_answer"]),)),
                row["generated_answer"],
                False,
            )


def financebench():
    questions = real("financebench/questions.jsonl")
    items = {
        row["financebench_id"]: (index, Item("", row["question"], (row["answer"],)))
        for index, row in enumerate(lines(questions))
    }
    for path in sorted(questions.parent.glob("*_*.jsonl")):
        for row in lines(path):
            yield *items[row["financebench_id"]], str(row["model_answer"]), row["label"] == "Correct Answer"


def answer_matching():
    """Where both raters gave 4 or 5, or both 1 or 2."""
    for row in lines(real("human/answer_matching.jsonl")):
        low, high = sorted((row["human_1"], row["human_2"]))
        if low >= 4 or high <= 2:
            yield row["id"], Item("", row["question"], (row["gold"],)), row["answer"], low >= 4


def gsm8k():
    solved = zip(lines(real("gsm8k/test.jsonl")), lines(real("gsm8k/model_solutions.jsonl")), strict=True)
    for index, (row, systems) in enumerate(solved):
        for given in systems.values():
            if isinstance(given, dict):
                yield (
                    index,
                    Item("", row["question"], (row["answer"],)),
                    given["solution"],
                    given["is_correct"],
                )


def mmlu():
    """One model's choices, given as the option's words alone, so that the judge has to find the letter."""
    with real("mmlu/answers_14_models.csv").open(encoding="utf-8") as file:
        chosen = {id: letter for id, letter, *_ in csv.reader(file)}
    for index, row in enumerate(lines(real("mmlu/items.jsonl"))):
        item = Item("", row["question"], (row["gold"],), choices=tuple(row["choices"]))
        if (letter := chosen[row["id"]]) in item.options:
            yield index, item, f"The answer is {item.options[letter]}", letter == item.gold


SETS = {
    "EVOUNA NQ": evouna,
    "LoCoMo, specific wrong": partial(known_wrong, "wrong_specific"),
    "LoCoMo, vague": partial(known_wrong, "wrong_vague"),
    "FinanceBench": financebench,
    "answer matching": answer_matching,
    "GSM8K": gsm8k,
    "MMLU": mmlu,
}


def share(flags):
    return f"{sum(flags) / len(flags):.2%}" if flags else "-"


def main():
    for title, read in SETS.items():
        rows = list(read())
        print(f"{title}: {len(rows):,} answers")
        for name, judge in RULES.items():
            started = time.process_time()
            judged = [(index, judge(Case(0, item, text))[0], right) for index, item, text, right in rows]
            print(
                f"  {name}: agrees on {share([said == right for _, said, right in judged])}"
                f" (unseen half {share([said == right for index, said, right in judged if index % 2])}),"
                f" accepts {share([said for _, said, right in judged if not right])} of wrong,"
                f" rejects {share([not said for _, said, right in judged if right])} of right;"
                f" {len(rows) / (time.process_time() - started):,.0f} a second of CPU"
            )


if __name__ == "__main__":
    main()
