"""`make bench`: runs every benchmark, or those named, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

RUN = """
import runpy, pytest
try:
    runpy.run_module("tests.benchmarks.{name}", run_name="__main__", alter_sys=True)
except pytest.skip.Exception as absent:
    print("Skipped:", absent)
"""

scripts = sorted(Path(__file__).parent.glob("[a-z]*.py"))
runnable = [path.stem for path in scripts if '__name__ == "__main__"' in path.read_text("utf-8")]
failed = []
for name in sys.argv[1:] or runnable:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-c", RUN.format(name=name)]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
