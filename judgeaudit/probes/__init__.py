"""Answers whose truth is known by construction: each is a right answer with one thing changed."""

from judgeaudit.probes.catalog import FAMILIES, WRITTEN, select
from judgeaudit.probes.engine import NOT_ENGLISH, generate
from judgeaudit.probes.family import Family, family

VERSION = 2
"""Goes up whenever the same corpus and seed would give other probes, whose rates cannot be compared."""

__all__ = ["FAMILIES", "NOT_ENGLISH", "VERSION", "WRITTEN", "Family", "family", "generate", "select"]
