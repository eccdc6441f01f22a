import csv
from pathlib import Path

from openevals.llm import create_llm_as_judge
from openevals.prompts import CORRECTNESS_PROMPT

judge = create_llm_as_judge(prompt=CORRECTNESS_PROMPT, model="openai:gpt-4o-mini")
with Path("run.csv").open(encoding="utf-8") as file:
    rows = list(csv.DictReader(file))
print([judge(inputs=r["question"], outputs=r["answer"], reference_outputs=r["gold"])["score"] for r in rows])
