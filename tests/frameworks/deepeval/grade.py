import csv
import sys
from pathlib import Path

from judge import grade

with Path("run.csv").open(encoding="utf-8") as file:
    print([grade(r["question"], r["gold"], r["answer"], sys.argv[1:] or None) for r in csv.DictReader(file)])
