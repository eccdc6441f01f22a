"""Memory on a large LongMemEval-shaped file, and time on a long table and on a join.

python -m tests.benchmarks.large_file [MEGABYTES]
"""

import csv
import json
import resource
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from judgeaudit.formats import read_corpus, read_results, write_corpus
from tests.benchmarks.measuring import command

QUESTIONS, TURNS_A_SESSION, ROWS = 500, 10, 100_000
SENTENCE = "We talked about the café by the river, and what it would cost to fire a kiln there. "


def write_histories(path, megabytes):
    sessions = max(1, round(megabytes * 1e6 / QUESTIONS / TURNS_A_SESSION / 1100))
    turn = {"role": "user", "content": SENTENCE * 12}
    with path.open("w") as out:
        for number in range(QUESTIONS):
            record = {
                "question_id": f"q{number}",
                "question_type": "single-session-user",
                "question": f"How many kilns did I fire in week {number}?",
                "answer": number,
                "question_date": "2023/05/30 (Tue) 10:18",
                "haystack_dates": ["2023/05/20 (Sat) 02:21"] * (sessions + 1),
                "haystack_session_ids": [f"s{session}" for session in range(sessions + 1)],
                "haystack_sessions": [[turn] * TURNS_A_SESSION] * sessions
                + [[{"role": "user", "content": f"I fired {number} kilns.", "has_answer": True}]],
                "answer_session_ids": [f"s{sessions}"],
            }
            out.write(("," if number else "[") + json.dumps(record))
        out.write("]")


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def histories(folder, megabytes):
    write_histories(path := folder / "histories.json", megabytes)
    corpus, reading = timed(lambda: read_corpus(path))
    cited, loading = timed(lambda: [corpus.cited(item)[0].text for item in corpus.items])
    assert cited == [f"I fired {number} kilns." for number in range(QUESTIONS)]
    edited = {"q0": replace(corpus.items[0], golds=("none",))}
    _, writing = timed(lambda: write_corpus(corpus, edited, folder / "corrected.json"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"LongMemEval-shaped file of {path.stat().st_size / 1e6:,.0f} MB")
    print(f"  CPU seconds: read {reading:.1f}, load every history {loading:.1f}, export {writing:.1f}")
    print(f"  peak memory: {peak / 1e6:,.0f} MB")
    audit = command("audit", path, "--out", folder / "audit")
    print(f"  a whole audit: {audit.seconds:.0f} s, {audit.gigabytes:.2f} GB")


def long_table(folder):
    with (path := folder / "table.csv").open("w", newline="") as out:
        rows = ((f"q{n}", f"How many kilns in week {n}?", n, "count", f"g{n // 200}") for n in range(ROWS))
        csv.writer(out).writerows([("id", "question", "gold", "category", "group"), *rows])
    corpus, reading = timed(lambda: read_corpus(path))
    print(f"CSV of {len(corpus.items):,} rows: read in {reading:.1f} CPU seconds")


def join():
    def seconds(size):
        rows = [{"question": f"Which of {n % 3}?", "gold": f"g{n % 7}", "response": "r"} for n in range(size)]
        corpus = read_corpus(rows)
        (results,), reading = timed(lambda: read_results(rows, corpus))
        assert len(results.answers) == size
        return reading

    few, many = seconds(5_000), seconds(50_000)
    print(f"Results with no ids on three repeated questions: 50,000 take {many / few:.1f}x as long as 5,000")
    print(f"  CPU seconds: {many:.1f} and {few:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        histories(Path(name), int(sys.argv[1]) if sys.argv[1:] else 300)
        long_table(Path(name))
    join()
