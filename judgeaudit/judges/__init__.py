"""Judges: a backend, a prompt and a reply parser; or a set of rules."""

from judgeaudit.judges.judge import Judge
from judgeaudit.judges.model_judge import ModelJudge
from judgeaudit.judges.specs import load_judges

__all__ = ["Judge", "ModelJudge", "load_judges"]
