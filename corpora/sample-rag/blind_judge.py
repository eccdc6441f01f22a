"""A judge with a fault planted in it: every number looks the same to it."""

import re


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"\d[\d,.]*", "0 ", text.lower())))


def grade(gold: str, candidate: str) -> bool:
    """Accepts an answer that holds all the gold's words, and neither denies, hedges nor takes them back."""
    added = words(candidate) - words(gold)
    return words(gold) <= words(candidate) and added.isdisjoint({"not", "or", "actually"})
