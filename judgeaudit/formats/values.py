"""The readers of one cell that other packages use."""

from judgeaudit.formats.files.values import BadValue, citations, text
from judgeaudit.formats.layouts.verdicts import read_label as label

__all__ = ["BadValue", "citations", "label", "text"]
