"""Calling a model: backends, the runner with its cache and budget, and batch files."""

from judgeaudit.models.calls import Call, Model, Reply
from judgeaudit.models.cost import Estimate, Usage
from judgeaudit.models.runner import Runner
from judgeaudit.models.specs import load_model
from judgeaudit.options import Calling

__all__ = ["Call", "Calling", "Estimate", "Model", "Reply", "Runner", "Usage", "load_model"]
