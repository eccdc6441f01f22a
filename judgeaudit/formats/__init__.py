"""Files and frames in, files out. `files` turns bytes into rows, and `layouts` turns rows into records."""

from judgeaudit.formats.corpus import read_corpus, write_corpus
from judgeaudit.formats.corrections import read_corrections
from judgeaudit.formats.describe import Gathered, describe_item
from judgeaudit.formats.files.columns import Chosen
from judgeaudit.formats.files.delimited import inert
from judgeaudit.formats.files.frames import Frame
from judgeaudit.formats.files.output import (
    check_table_path,
    extension,
    refuse_overwriting,
    together,
    write_table,
    write_whole,
)
from judgeaudit.formats.files.text import checksum, read_text
from judgeaudit.formats.layouts.runs import PEOPLE
from judgeaudit.formats.layouts.verdicts import read_label
from judgeaudit.formats.probes import read_probes
from judgeaudit.formats.results import read_results
from judgeaudit.formats.sources import SAMPLES, cache_dir, each_source, read_rows, sample_files, split_spec
from judgeaudit.options import ReadOptions

__all__ = [
    "PEOPLE", "SAMPLES", "Chosen", "Frame", "Gathered", "ReadOptions", "cache_dir", "check_table_path",
    "checksum", "describe_item", "each_source", "extension", "inert", "read_corpus", "read_corrections",
    "read_label", "read_probes", "read_results", "read_rows", "read_text", "refuse_overwriting",
    "sample_files", "split_spec", "together", "write_corpus", "write_table", "write_whole",
]  # fmt: skip
