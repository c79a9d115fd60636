"""Pages that hold many charts: small grids side by side, or a table of ranges in words."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TypeVar

from pushfold.paper import HEIGHT, SMALLEST_TYPE, WIDTH
from pushfold.report.drawing.canvas import MUTED, RIGHT, Canvas
from pushfold.report.drawing.cells import Cell
from pushfold.report.drawing.heatmap import (
    Notes,
    draw_cell,
    draw_grid,
    draw_last_notes,
    notes_height,
)
from pushfold.report.drawing.lettering import shorten, text_width, wrap

Item = TypeVar("Item")

PANELS_ON_PAGE = 8
MOST_PANELS = 15  # in three columns, where a cell has room for a hand's ranks and nothing else

_GAP, _CAPTION, _UNDER, _LEGEND = 8.0, 12.0, 9.0, 17.0
_SHORTEST_PANEL, _TALLEST_PANEL = 125.0, 290.0
_WIDTHS = 38.0  # the column of percentages, in type of size 8
_ROW_SIZES = (10.0, 9.0, 8.0, 7.5, SMALLEST_TYPE)
_SMALL_HEADING, _ROW_LEADING = 36.0, 1.2


@dataclass(frozen=True)
class Panel:
    caption: str
    cells: Sequence[Cell]
    aside: str = ""  # at the right of the caption
    refers: str = ""  # the name of the chart that has it in full
    under: str = ""  # a line under the caption


@dataclass(frozen=True)
class Row:
    group: str  # a heading, printed once over the rows that share it
    name: str
    width: str
    hands: str


def chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def draw_small_heading(canvas: Canvas, title: str, subtitle: str) -> float:
    canvas.title = title
    canvas.text(0, 8, shorten(title, WIDTH, 14, True), 14, bold=True)
    canvas.text(0, 25, shorten(subtitle, WIDTH, 9.5), 9.5, MUTED)
    return _SMALL_HEADING


def draw_panels(
    canvas: Canvas, top: float, panels: Sequence[Panel], legend: Sequence[Cell], notes: Notes
) -> None:
    """They fill the rest of the page, row by row."""
    room = HEIGHT - top - _LEGEND * bool(legend) - notes_height(notes, SMALLEST_TYPE)
    has_numbers = any(cell.text for panel in panels for cell in panel.cells)
    columns = 2 if has_numbers or room >= _SHORTEST_PANEL * -(-len(panels) // 2) else 3
    rows, width = -(-len(panels) // columns), (WIDTH - _GAP * (columns - 1)) / columns
    height = min(room / max(rows, 1), _TALLEST_PANEL if columns == 2 else width + _CAPTION)
    for place, panel in enumerate(panels):
        row, column = divmod(place, columns)
        _draw_panel(canvas, panel, column * (width + _GAP), top + row * height, width, height - 5)
    top += rows * height
    left = 0.0
    for cell in legend:
        width = max(text_width(cell.text, SMALLEST_TYPE) + 12, 31)
        draw_cell(canvas, cell, left, top, width, 12)
        left += width
    draw_last_notes(canvas, notes, top + _LEGEND * bool(legend))


def _draw_panel(
    canvas: Canvas, panel: Panel, x: float, y: float, width: float, height: float
) -> None:
    right = x + width - canvas.refer(x + width, y + 5, panel.refers)
    aside = shorten(panel.aside, 0.6 * width, 7.5)
    canvas.text(right, y + 5, aside, 7.5, align=RIGHT)
    room = right - x - text_width(aside, 7.5) - 4
    size = 8 if text_width(panel.caption, 8, True) <= room else SMALLEST_TYPE
    canvas.text(x, y + 5, shorten(panel.caption, room, size, True), size, bold=True)
    if panel.under:
        y, height = y + _UNDER, height - _UNDER
        canvas.text(x, y + 5, shorten(panel.under, width, SMALLEST_TYPE), SMALLEST_TYPE, MUTED)
    # A cell with a number has its hand's name too, if there is room for two lines.
    named = height - _CAPTION > 13 * 19 or not any(cell.text for cell in panel.cells)
    draw_grid(canvas, panel.cells, x, y + _CAPTION, width, height - _CAPTION, named)


def paged_rows(rows: Sequence[Row], notes: Notes) -> list[list[Row]]:
    """As few pages as will hold them all, with each group on one page where it fits."""
    pages: list[list[Row]] = [[]]
    for _, grouped in groupby(rows, key=lambda row: row.group):
        group = list(grouped)
        for part in [group] if _fit(group, notes, SMALLEST_TYPE) else chunks(group, 1):
            if pages[-1] and not _fit([*pages[-1], *part], notes, SMALLEST_TYPE):
                pages.append([])
            pages[-1] += part
    return pages


def draw_rows(canvas: Canvas, top: float, rows: Sequence[Row], notes: Notes) -> None:
    """In the largest type that fits."""
    size = next((size for size in _ROW_SIZES if _fit(rows, notes, size)), SMALLEST_TYPE)
    names = max(text_width(row.name, size, True) for row in rows)
    for heading, group in groupby(rows, key=lambda row: row.group):
        lines = _heading_lines(heading, size)
        canvas.box(0, top, WIDTH, len(lines) * size * _ROW_LEADING + 2, "#e4ecf7")
        top = canvas.lines(3, top + 1, lines, size, bold=True, leading=_ROW_LEADING) + 1
        for row in group:
            middle = top + 0.7 + size * _ROW_LEADING / 2
            canvas.text(3, middle, row.name, size, bold=True)
            canvas.text(names + _WIDTHS * size / 8, middle, row.width, size, align=RIGHT)
            lines = _hand_lines(row, names, size)
            top = canvas.lines(_indent(names, size), top + 0.7, lines, size, leading=_ROW_LEADING)
            canvas.box(0, (top := top + 0.7) - 0.15, WIDTH, 0.3, "#d9dde1")
        top += 1
    draw_last_notes(canvas, notes, top + 5)


def _fit(rows: Sequence[Row], notes: Notes, size: float) -> bool:
    names = max(text_width(row.name, size, True) for row in rows)
    headings = [heading for heading, _ in groupby(row.group for row in rows)]
    lines = sum(len(_heading_lines(heading, size)) for heading in headings)
    lines += sum(len(_hand_lines(row, names, size)) for row in rows)
    height = lines * size * _ROW_LEADING + 1.4 * len(rows) + 3 * len(headings) + 5
    return _SMALL_HEADING + height + notes_height(notes, SMALLEST_TYPE) <= HEIGHT


def _indent(names: float, size: float) -> float:
    return names + _WIDTHS * size / 8 + 8


def _heading_lines(heading: str, size: float) -> list[str]:
    return wrap(heading, WIDTH - 6, size, 6, True)


def _hand_lines(row: Row, names: float, size: float) -> list[str]:
    return wrap(row.hands, WIDTH - _indent(names, size), size, 20)
