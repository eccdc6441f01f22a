"""One description of a table or a figure, which every view lays out in its own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from judgeaudit.records import Rate
from judgeaudit.report.links import Link
from judgeaudit.report.model import Report
from judgeaudit.report.wording import NOT_MEASURED, figure, percent

MOST_CATEGORIES = 20
NOT_APPLICABLE = "–"


@dataclass(frozen=True)
class Cell:
    text: str
    link: Link | None = None
    value: Rate | float | None = None  # what a figure draws; a float has no interval
    aside: str = ""  # said after the text, in every view
    in_aside: Mapping[str, Link] = field(default_factory=dict, hash=False)  # its links, by phrase
    gloss: str = ""  # an explanation, for which only the page has room
    style: str = ""  # the shape of its mark, or its shade
    guides: tuple[tuple[str, float], ...] = ()  # the lines and bands drawn behind its mark

    def __str__(self) -> str:
        return f"{self.text} {self.aside}".rstrip()


Line = list[Cell | str]


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell | str]]  # a row of one cell heads a group; a table of none is left out
    note: str = ""
    id: str = ""  # its address in the page
    look: Literal["plain", "dots", "shaded", "curves", "abstention"] = "plain"
    folded: bool = False  # a detail, which the page folds and the terminal leaves out

    def groups(self, most: int) -> list[tuple[Cell | None, list[list[Cell]]]]:
        """The first rows, under their headings."""
        groups: list[tuple[Cell | None, list[list[Cell]]]] = [(None, [])]
        for row in self.rows[:most]:
            cells = [Cell(cell) if isinstance(cell, str) else cell for cell in row]
            if len(cells) < len(self.columns):
                groups.append((cells[0], []))
            else:
                groups[-1][1].append(cells)
        return [group for group in groups if group[1]]

    def texts(self) -> list[list[str]]:
        return [[*map(str, row), *[""] * (len(self.columns) - len(row))] for row in self.rows]


def rated(value: Rate | float | None, link: Link | None = None, aside: str = "", style: str = "") -> Cell:
    text = figure(value) if isinstance(value, Rate) else percent(value, 2)
    return Cell(text) if value is None else Cell(text, link, value, aside, style=style)


def sized(rate: Rate | None, link: Link) -> Cell:
    return rated(rate, link, f"of {rate.n:,}" if rate else "")


def counted(number: int | None, link: Link | None = None) -> Cell:
    return Cell(NOT_MEASURED) if number is None else Cell(f"{number:,}", link if number else None)


def side_by_side(columns: Sequence[Mapping[str, Cell | str]]) -> list[Line]:
    """Columns of cells by label, as a row for each label that was measured in any of them."""
    rows: list[Line] = [[label, *(column[label] for column in columns)] for label in columns[0]]
    return [row for row in rows if set(map(str, row[1:])) - {NOT_MEASURED, NOT_APPLICABLE}]


def categories(report: Report) -> list[str]:
    """The largest categories, by name."""
    sizes = report.corpus.categories
    return sorted(sorted(sizes, key=lambda name: -sizes[name])[:MOST_CATEGORIES])
