"""`report.html`: one self-contained page, which can make no request."""

from judgeaudit.report.model import Report


def render(report: Report) -> str:
    from judgeaudit.report.html.page import page

    return page(report)
