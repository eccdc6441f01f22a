"""`make bench`: runs every benchmark, or those named, each in a process of its own."""

import subprocess
import sys
from pathlib import Path

scripts = sorted(Path(__file__).parent.glob("[a-z]*.py"))
runnable = [path.stem for path in scripts if '__name__ == "__main__"' in path.read_text("utf-8")]
failed = []
for name in sys.argv[1:] or runnable:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
