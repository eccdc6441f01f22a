"""Answers whose truth is known by construction."""

from judgeaudit.probes.catalog import FAMILIES, WRITTEN, select
from judgeaudit.probes.engine import NOT_ENGLISH, generate
from judgeaudit.probes.family import Family, family

__all__ = ["FAMILIES", "NOT_ENGLISH", "WRITTEN", "Family", "family", "generate", "select"]
