"""Label a blind random sample of real answers to measure the judge against, or of probes to check them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit.reporting import write
from judgeaudit.commands.reading import read_filed, read_systems
from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus
from judgeaudit.options import LABEL, Options
from judgeaudit.review import follow, label_queue, list_set_aside, probe_queue
from judgeaudit.review.label_queue import LabelQueue
from judgeaudit.review.probe_queue import ProbeQueue
from judgeaudit.review.queue import Queue, decided
from judgeaudit.review.sitting import sit
from judgeaudit.store import Store, default_folder

if TYPE_CHECKING:
    import polars as pl


def label_answers(
    corpus: Any,
    *,
    check_probes: bool = False,
    sample: int | None = None,
    seed: int | None = None,
    output: str | Path | None = None,
    filled: Any = None,
    keyboard: bool = False,
    by: str = "",
    **given: Any,
) -> pl.DataFrame:
    """The folder's queue of answers to label, one row for each, with the labels given so far.

    `sample` answers are drawn from each system in `results`: by default 200, or what was drawn before.
    With `check_probes` they are drawn from the probes of the folder's audit, or from some `families` of them.
    `output` writes the queue as a spreadsheet. `filled` saves the labels in such a sheet, or in the returned
    frame. `keyboard` opens it in the terminal. An audit in the same folder uses the labels.
    """
    if sample is not None and sample < 1:
        raise InputError(f"--sample {sample}: give the number of answers to label, such as 200.")
    if given.get("families") and not check_probes:
        raise InputError("--families chooses the probes to check. Add --check-probes.")
    options = read_options(LABEL, corpus, given)
    key = read_corpus(options.corpus, options)
    systems = read_systems(() if check_probes else options.results, key, options)
    filed = read_filed(options.corrections, key, options)
    folder = Path(options.out) if options.out else default_folder(key.name)
    source, say = f"label by {by}" if by else "label", options.progress.say
    with Store.open(folder) as store:
        queue: Queue[Any]
        if check_probes:
            families = Options(corpus=None, families=given.get("families", ())).families  # not the audit's
            queue = ProbeQueue(store, source, probe_queue.draw(store, families, sample, seed))
            lacking = "holds no audit with judged probes to check. Run `judgeaudit audit` first."
        else:
            follow(store, key, systems, reviewing=True)
            for line in list_set_aside(store, key):
                say(line)
            with store.transaction():
                label_queue.draw(store, key, systems, sample, seed)
            queue = LabelQueue(store, key, source, filed)
            lacking = f"no answers to {key.name} are drawn here. Name some with --results."
        if not queue.keys:
            raise InputError(f"{folder}: {lacking}")
        frame = sit(queue, filled, keyboard, output, options)
        if check_probes and decided(queue):
            write(store, folder)
            say(f"The report counts these labels. `judgeaudit report {folder}` prints its summary.")
        elif not check_probes:
            say(f"`judgeaudit audit` uses the labels, given the same --results and --out {folder}.")
        return frame
