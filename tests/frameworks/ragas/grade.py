import csv
from pathlib import Path

from judge import grade

with Path("run.csv").open(encoding="utf-8") as file:
    print([grade(row["question"], row["gold"], row["answer"]) >= 0.5 for row in csv.DictReader(file)])
