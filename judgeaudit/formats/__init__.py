"""Files in, files out. `layouts` has one module for each benchmark's or harness's own layout."""

from judgeaudit.formats.corpus import read_corpus, write_corpus
from judgeaudit.formats.corrections import read_corrections
from judgeaudit.formats.document import read_rows
from judgeaudit.formats.output import (
    check_table_path,
    extension,
    refuse_overwriting,
    write_table,
    write_whole,
)
from judgeaudit.formats.probes import read_probes
from judgeaudit.formats.results import read_results
from judgeaudit.formats.sources import SampleFiles, sample_files
from judgeaudit.formats.text import checksum, read_text
from judgeaudit.options import ReadOptions

__all__ = [
    "ReadOptions",
    "SampleFiles",
    "check_table_path",
    "checksum",
    "extension",
    "read_corpus",
    "read_corrections",
    "read_probes",
    "read_results",
    "read_rows",
    "read_text",
    "refuse_overwriting",
    "sample_files",
    "write_corpus",
    "write_table",
    "write_whole",
]
