"""Small inputs whose right reading can be worked out by eye, and a way to run the command line."""

import csv
from dataclasses import dataclass

from judgeaudit.cli import main


def table(path, rows):
    """Writes dicts as a CSV file."""
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(name for row in rows for name in row)))
        writer.writeheader()
        writer.writerows(rows)
    return path


def corpus(folder, items=40, unanswerable=0, groups=10):
    """Item `qN` has the gold `gold N`. Odd and even items are the two categories."""
    rows = [
        {
            "id": f"q{n}",
            "question": f"What is in box {n}?",
            "gold": f"gold {n}" if n < items else "",
            "answerable": n < items,
            "category": "odd" if n % 2 else "even",
            "group": f"g{n % groups}",
        }
        for n in range(items + unanswerable)
    ]
    return table(folder / "boxes.csv", rows)


def probes(folder, family, truth, verdicts):
    """A probe on each of the first items, with these recorded verdicts."""
    rows = [
        {"item_id": f"q{n}", "answer": f"{family} {n}", "family": family, "truth": truth, "verdict": verdict}
        for n, verdict in enumerate(verdicts)
    ]
    return table(folder / f"{family}.csv", rows)


def results(folder, name, **columns):
    """A system's rows for the first items, from a list for each column."""
    rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
    return table(
        folder / f"{name}.csv", [{"item_id": f"q{n}", "answer": "x", **row} for n, row in enumerate(rows)]
    )


@dataclass
class Ran:
    status: int
    out: str
    err: str


def run(capsys, *args):
    try:
        main([str(arg) for arg in args])
    except SystemExit as stop:
        return Ran(stop.code or 0, *capsys.readouterr())
    raise AssertionError("the command line always exits")


def said_beyond_reading(printed):
    """The lines that do not just say how a file was read."""
    return [line for line in printed.splitlines() if not line.startswith("Read ")]
