"""Time and memory of each stage at 10,000 and 100,000 items, and of the report over 5 million verdicts.

The corpora are the two samples, of short golds and of paragraphs, repeated with each copy's questions and
groups made distinct. Paragraphs run at a fifth of those sizes.
`python -m tests.benchmarks.scale 2000` starts from a smaller size.
"""

import gc
import json
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import command, python

SMALL = 10_000
VERDICTS = 5_000_000


def write_conversations(path, size):
    from judgeaudit.formats import sample_files

    sample = json.loads(sample_files().corpus.read_text("utf-8"))
    groups = []
    while size > 0:
        group = sample[len(groups) % len(sample)]
        # New years, and new questions, keep caches from doing the work of a real corpus.
        shift = len(groups) // len(sample) % 70 - 60
        group = json.loads(
            re.sub(r"\b20[12]\d\b", lambda year, by=shift: str(int(year[0]) + by), json.dumps(group))
        )
        questions = [{**qa, "question": f"{qa['question']} ({len(groups)})"} for qa in group["qa"][:size]]
        groups.append({**group, "sample_id": f"copy-{len(groups)}", "qa": questions})
        size -= len(questions)
    path.write_text(json.dumps(groups))


def write_paragraphs(path, size):
    from judgeaudit.formats import read_corpus

    sample = [item for item in read_corpus("sample-rag").items if len(item.gold.split()) > 20]
    rows = []
    for number in range(size):
        copy, item = number // len(sample), sample[number % len(sample)]
        row = {"question": f"{item.question} ({copy})", "gold": item.gold, "evidence": item.passage}
        # A word of its own in every sentence keeps caches from doing the work of a real corpus.
        row = {name: text.replace(" the ", f" the x{copy} ") for name, text in row.items()}
        rows.append({**row, "group": f"{item.group}-{copy}"})
    path.write_text(json.dumps(rows))


def forget_texts():
    """A small corpus fits the readers' caches, so a stage would be timed on what the one before had read."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("judgeaudit") else ():
            if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"]:
                value.cache_clear()


def time_stages(corpus, out):
    """Runs one audit, as `audit` does, and writes each stage's CPU seconds beside it."""
    from judgeaudit.commands.audit import inputs, judging, preparing, reporting, self_check
    from judgeaudit.gold.check import check_key
    from judgeaudit.models import Runner
    from judgeaudit.options import Options
    from judgeaudit.store import Store

    gc.set_threshold(100_000)  # as the command line does
    given = inputs.read(options := Options(corpus=corpus, out=out))
    seconds = {}
    with Store.open(out) as store, Runner(store, options) as runner:
        judge = judging.Judging(store, given.corpus, runner, options).run
        for name, stage in {
            "probes": lambda: preparing.prepare(store, given, runner),
            "rule judging": lambda: judge(*given.judges),
            "self-check": lambda: self_check.self_check(store, given.corpus, options),
            "gold checks": lambda: check_key(store, given.corpus, given.results),
            "report": lambda: reporting.write(store, Path(out)),
        }.items():
            forget_texts()
            began = time.process_time()
            stage()
            seconds[name] = time.process_time() - began
    (Path(out) / "seconds.json").write_text(json.dumps(seconds))


def top_up_verdicts(out):
    """Copies the first judge's verdicts under new names until the store holds enough."""
    from judgeaudit.store import Store

    with Store.open(out) as store:
        while (held := store.rows("SELECT count(*) AS n FROM verdicts")[0]["n"]) < VERDICTS:
            for table in ("judges", "verdicts"):
                copy = f"SELECT * REPLACE ('copy-{held}' AS judge) FROM {table} WHERE judge = 'rules/lenient'"
                store.db.execute(f"INSERT INTO {table} {copy}")
    return held


def measure(write, small, scratch):
    """Prints the growth from `small` items to ten times as many, and gives the larger audit's folder."""
    seconds = []
    for size in (small, 10 * small):
        out = Path(scratch) / f"{write.__name__}-{size}"
        write(corpus := out.with_suffix(".json"), size)
        cost = python("-m", __spec__.name, corpus, out)
        seconds.append(json.loads((out / "seconds.json").read_text()))
        print(f"{write.__name__[6:]}, {size:,} items: {cost.gigabytes:.2f} GB", flush=True)
    for stage, first in seconds[0].items():
        print(f"  {stage}: {first:.1f} s, then {seconds[1][stage] / first:.1f}x", flush=True)
    return out


def main(small=SMALL):
    with tempfile.TemporaryDirectory() as scratch:
        measure(write_paragraphs, int(small) // 5, scratch)  # a paragraph costs two or three times as much
        verdicts = top_up_verdicts(out := measure(write_conversations, int(small), scratch))
        print(f"report over {verdicts:,} verdicts: {command('report', out).gigabytes:.2f} GB")


if __name__ == "__main__":
    time_stages(*sys.argv[1:]) if sys.argv[2:] else main(*sys.argv[1:])
