"""Start-up and a full offline LoCoMo audit, as multiples of the time that `import openai` takes."""

import compileall
import tempfile
from pathlib import Path

import judgeaudit
from tests.benchmarks.measuring import command, python
from tests.real_data import real

RUNS = ("4.1-mini-cot", "4.1-mini-memos", "4o-mini-cot", "4o-mini-memos")


def main():
    # pip has compiled openai, but an editable install is compiled only where Python may write its cache.
    compileall.compile_dir(judgeaudit.__path__[0], quiet=1)
    unit = python("-c", "import openai", runs=5).seconds
    print(f"import openai: {unit:.2f} s")
    print(f"--help: {command('--help', runs=5).seconds / unit:.2f}x")
    results = [arg for run in RUNS for arg in ("--results", real(f"results/full_context_gpt-{run}.json"))]
    with tempfile.TemporaryDirectory() as out:
        judges = ("--judge", "rules/lenient", "--judge", "rules/strict")
        cost = command("audit", real("locomo/locomo10.json"), *judges, *results, "--out", out, runs=3)
        size = (Path(out) / "report.html").stat().st_size / 1e6
    print(f"LoCoMo audit: {cost.seconds / unit:.1f}x, {cost.gigabytes:.2f} GB")
    print(f"its report.html: {size:.1f} MB")


if __name__ == "__main__":
    main()
