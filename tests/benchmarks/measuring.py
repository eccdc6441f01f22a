"""Runs a command and says what it cost."""

import os
import subprocess
import sys
import time
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    gigabytes: float


def python(*args, runs=1):
    """The best wall time, and the peak memory, of `python ARGS`."""
    costs = []
    for _ in range(runs):
        began = time.perf_counter()
        process = subprocess.Popen([sys.executable, *map(str, args)], stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{args} exited {process.returncode}")
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        costs.append(Cost(time.perf_counter() - began, peak / 1e9))
    return min(costs)


def command(*args, runs=1):
    return python("-m", "judgeaudit", *args, runs=runs)
