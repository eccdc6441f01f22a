"""The review queues, for golds and for labels: by keyboard or by spreadsheet."""

from judgeaudit.review.decision_log import caveats, decisions, in_force
from judgeaudit.review.label_log import labels

__all__ = ["caveats", "decisions", "in_force", "labels"]
