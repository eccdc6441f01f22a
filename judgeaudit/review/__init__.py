"""The review queues, for golds, answers and probes: by keyboard or by spreadsheet."""

from judgeaudit.review.decision_log import caveats, decisions, in_force
from judgeaudit.review.following import follow
from judgeaudit.review.label_log import labels
from judgeaudit.review.set_aside import list_set_aside, set_aside

__all__ = ["caveats", "decisions", "follow", "in_force", "labels", "list_set_aside", "set_aside"]
