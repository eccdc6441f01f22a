"""The readers of one cell that other packages use."""

from judgeaudit.formats.files.values import BadValue, citations, text

__all__ = ["BadValue", "citations", "text"]
