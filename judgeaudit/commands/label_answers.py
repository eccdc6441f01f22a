"""Label a blind random sample of real answers, to measure the judge against."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from judgeaudit.commands.again import read_options
from judgeaudit.commands.audit.inputs import read_systems
from judgeaudit.commands.reading import read_filed
from judgeaudit.errors import InputError
from judgeaudit.formats import read_corpus
from judgeaudit.options import QUEUE
from judgeaudit.review import sheet
from judgeaudit.review.label_queue import LabelQueue, draw
from judgeaudit.review.sitting import Sitting
from judgeaudit.store import Store, default_folder

if TYPE_CHECKING:
    import polars as pl


def label_answers(
    corpus: Any,
    *,
    sample: int | None = None,
    seed: int | None = None,
    output: str | Path | None = None,
    filled: str | Path | pl.DataFrame | None = None,
    keyboard: bool = False,
    by: str = "",
    **given: Any,
) -> pl.DataFrame:
    """The folder's queue of answers to label, one row for each, with the labels given so far.

    `sample` answers are drawn from each system in `results`: by default 200, or what was drawn before.
    `output` writes the queue as a spreadsheet. `filled` saves the labels in such a sheet, or in the returned
    frame. `keyboard` opens it in the terminal. An audit in the same folder uses the labels.
    """
    if sample is not None and sample < 1:
        raise InputError(
            f"--sample {sample}: give the number of answers to label for each system, such as 200."
        )
    options = read_options(QUEUE, corpus, given)
    progress = options.progress
    key = read_corpus(options.corpus, options)
    systems = read_systems(options.results, key, options)
    filed = read_filed(options.corrections, key, options)
    folder = Path(options.out) if options.out else default_folder(key.name)
    with Store.open(folder) as store:
        with store.transaction():
            draw(store, key, systems, sample, seed)
        queue = LabelQueue(store, key, f"label by {by}" if by else "label", filed)
        if not queue.keys:
            raise InputError(f"{folder}: no answers to {key.name} are drawn here. Name some with --results.")
        Sitting(filled, keyboard, output).hold(queue, options, progress)
        progress.say(f"`judgeaudit audit` uses the labels, given the same --results and --out {folder}.")
        return sheet.frame(queue)
