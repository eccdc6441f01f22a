import csv
import sys
from pathlib import Path

from autoevals import Factuality

judge = Factuality(model=sys.argv[1])
with Path("run.csv").open(encoding="utf-8") as file:
    scores = [judge(row["answer"], row["gold"], input=row["question"]) for row in csv.DictReader(file)]
print([it.score >= 0.5 for it in scores])
