"""Calling a model: backends, the runner with its cache and budget, and batch files."""

from judgeaudit.models.calls import Call, Model, Reply
from judgeaudit.models.cost import Estimate
from judgeaudit.models.runner import Runner
from judgeaudit.models.specs import load_model

__all__ = ["Call", "Estimate", "Model", "Reply", "Runner", "load_model"]
