"""`report.html`: one self-contained page."""

from html import escape

from judgeaudit.report import markdown
from judgeaudit.report.model import Report


def render(report: Report) -> str:
    return f'<!doctype html><meta charset="utf-8"><pre>{escape(markdown.render(report))}</pre>\n'
