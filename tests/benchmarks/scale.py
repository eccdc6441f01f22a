"""Time and memory of each stage at 10,000 and 100,000 items, and of the report over 5 million verdicts.

The corpus is the sample, repeated with each copy's questions and groups made distinct.
"""

import gc
import json
import re
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.measuring import command, python

SIZES = (10_000, 100_000)
VERDICTS = 5_000_000


def write_corpus(path, size):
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


def forget_texts():
    """A small corpus fits the readers' caches, so a stage would be timed on what the one before had read."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("judgeaudit") else ():
            if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"]:
                value.cache_clear()


def time_stages(corpus, out):
    """Runs one audit, as `audit` does, and writes each stage's seconds beside it."""
    from judgeaudit.commands.audit import inputs, judging, preparing, reporting
    from judgeaudit.gold.check import check_key
    from judgeaudit.models import Runner
    from judgeaudit.options import Options
    from judgeaudit.store import Store

    gc.set_threshold(100_000)  # as the command line does
    given = inputs.read(options := Options(corpus, out=out))
    seconds = {}
    with Store.open(out) as store, Runner(store, options.calling) as runner:
        judge = judging.Judging(store, given.corpus, runner, options).run
        for name, stage in {
            "probes": lambda: preparing.prepare(store, given, runner),
            "rule judging": lambda: judge(*given.judges),
            "gold checks": lambda: check_key(store, given.corpus),
            "report": lambda: reporting.write(store, Path(out)),
        }.items():
            forget_texts()
            began = time.perf_counter()
            stage()
            seconds[name] = time.perf_counter() - began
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


def main():
    with tempfile.TemporaryDirectory() as scratch:
        seconds = []
        for size in SIZES:
            out = Path(scratch) / str(size)
            write_corpus(corpus := out.with_suffix(".json"), size)
            cost = python("-m", __spec__.name, corpus, out)
            seconds.append(json.loads((out / "seconds.json").read_text()))
            print(
                f"{size:,} items: {cost.seconds:.0f} s, {cost.gigabytes:.2f} GB (target under 2)", flush=True
            )
        for stage, small in seconds[0].items():
            print(f"  {stage}: {small:.1f} s, then {seconds[1][stage] / small:.1f}x (target at most 12x)")
        verdicts = top_up_verdicts(out)
        print(
            f"report over {verdicts:,} verdicts: {command('report', out).gigabytes:.2f} GB (target under 2)"
        )


if __name__ == "__main__":
    time_stages(*sys.argv[1:]) if sys.argv[1:] else main()
