import json
import sys

from judge import grade

for line in sys.stdin:
    case = json.loads(line)
    print(json.dumps(grade(case["question"], case["gold"], case["candidate"])), flush=True)
