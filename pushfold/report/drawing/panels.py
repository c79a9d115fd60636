"""Pages that hold many charts: small grids side by side, ranges in words, or tables of numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from typing import TypeVar

from pushfold.paper import HEIGHT, PANELS_ON_PAGE, SMALLEST_TYPE, WIDTH
from pushfold.report.drawing.canvas import CENTRE, MUTED, RIGHT, Canvas
from pushfold.report.drawing.cells import INK, Cell
from pushfold.report.drawing.heatmap import (
    Notes,
    draw_cell,
    draw_grid,
    draw_last_notes,
    name_page,
    notes_height,
)
from pushfold.report.drawing.lettering import shorten, text_width, wrap

Item = TypeVar("Item")

_GAP, _CAPTION, _UNDER, _LEGEND = 8.0, 11.0, 10.0, 16.0
_CAPTION_SIZE, _ASIDE_SIZE = 9.0, 8.0
_TALLEST_PANEL = 300.0
_WIDTHS = 38.0  # the column of percentages, in type of size 8
_ROW_SIZES = (10.0, 9.0, 8.0, 7.5, SMALLEST_TYPE)
_SMALL_HEADING, _ROW_LEADING = 33.0, 1.2

COLUMN_ROW, _COLUMN_SIZE = 15.0, 9.0
_LONGEST_NAME, _WIDEST_COLUMN, _TALLEST_ROW, _TABLE_GAP = 170.0, 70.0, 17.0, 8.0


@dataclass(frozen=True)
class Panel:
    caption: str
    cells: Sequence[Cell]
    aside: str = ""  # at the right of the caption, or under it
    refers: str = ""  # the name of the chart that has it in full


@dataclass(frozen=True)
class Row:
    group: str  # a heading, printed once over the rows that share it
    name: str
    width: str
    hands: str


def chunks(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def paged(items: Sequence[Item], most: int = PANELS_ON_PAGE) -> list[Sequence[Item]]:
    """On as few pages as will do, in whole rows, and as evenly as that allows.

    >>> [len(page) for page in paged(range(7))], [len(page) for page in paged(range(11))]
    ([4, 3], [6, 5])
    """
    pages = max(ceil(len(items) / most), 1)
    return chunks(items, max(2 * ceil(len(items) / pages / 2), 1))


def draw_small_heading(canvas: Canvas, title: str, subtitle: str) -> float:
    title, subtitle = name_page(canvas, title, subtitle)
    canvas.text(0, 6, shorten(title, WIDTH, 15, True), 15, bold=True)
    canvas.text(0, 22, shorten(subtitle, WIDTH, 9.5), 9.5, MUTED)
    return _SMALL_HEADING


def draw_panels(
    canvas: Canvas, top: float, panels: Sequence[Panel], legend: Sequence[Cell], notes: Notes
) -> None:
    """They fill the rest of the page, row by row. A picture may have more, and grows taller."""
    has_numbers = any(cell.text for panel in panels for cell in panel.cells)
    columns = 1 if len(panels) <= 2 and (has_numbers or top < 2 * _SMALL_HEADING) else 2
    rows, width = ceil(len(panels) / columns), (WIDTH - _GAP * (columns - 1)) / columns
    below = _LEGEND * bool(legend) + notes_height(notes, 7.5)
    height = min((HEIGHT - top - below) / max(rows, 1), _TALLEST_PANEL)
    if len(panels) > PANELS_ON_PAGE:
        height = _TALLEST_PANEL * (0.9 if has_numbers else 0.75)
        canvas.height = top + rows * height + 2 * below
    crowded = [panel for panel in panels if _caption_width(panel) > width]
    under = max((len(_aside_lines(panel, width)) for panel in crowded), default=0)
    for place, panel in enumerate(panels):
        row, column = divmod(place, columns)
        x, y = column * (width + _GAP), top + row * height
        used = _draw_caption(canvas, panel, x, y, width, under)
        draw_grid(canvas, panel.cells, x, y + used, width, height - used - 4)
    top += rows * height
    widths = [max(text_width(cell.text, 7.5) + 12, 31) for cell in legend]
    scale, left = min(WIDTH / max(sum(widths), 1), 1), 0.0
    for cell, width in zip(legend, widths, strict=True):
        draw_cell(canvas, cell, left, top, scale * width, 13.7)
        left += scale * width
    draw_last_notes(canvas, notes, top + _LEGEND * bool(legend))


def _caption_width(panel: Panel) -> float:
    caption = text_width(panel.caption, 8, True)
    return caption + text_width(panel.aside, _ASIDE_SIZE) + 6 if panel.aside else 0


def _aside_lines(panel: Panel, width: float) -> list[str]:
    return wrap(panel.aside, width, _ASIDE_SIZE, 2)


def _draw_caption(
    canvas: Canvas, panel: Panel, x: float, y: float, width: float, under: int
) -> float:
    """With `under` lines kept for the aside, or with that on its right. Returns its height."""
    right = x + width - canvas.refer(x + width, y + 4.5, panel.refers)
    if under:
        for number, line in enumerate(_aside_lines(panel, width), 1):
            canvas.text(x, y + 4.5 + _UNDER * number, line, _ASIDE_SIZE)
    else:
        canvas.text(right, y + 4.5, panel.aside, _ASIDE_SIZE, align=RIGHT)
        right -= text_width(panel.aside, _ASIDE_SIZE)
    room = right - x - 4
    sizes = (size for size in (_CAPTION_SIZE, 8) if text_width(panel.caption, size, True) <= room)
    size = next(sizes, SMALLEST_TYPE)
    canvas.text(x, y + 4.5, shorten(panel.caption, room, size, True), size, bold=True)
    return _CAPTION + _UNDER * under


def paged_rows(rows: Sequence[Row], notes: Notes) -> list[list[Row]]:
    """As few pages as will hold them all, with each group on one page where it fits."""
    pages: list[list[Row]] = [[]]
    for _, grouped in groupby(rows, key=lambda row: row.group):
        group = list(grouped)
        for part in [group] if fit_on_a_page(group, notes) else chunks(group, 1):
            if pages[-1] and not fit_on_a_page([*pages[-1], *part], notes):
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


def fit_on_a_page(rows: Sequence[Row], notes: Notes) -> bool:
    return _fit(rows, notes, SMALLEST_TYPE)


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


@dataclass(frozen=True)
class TextTable:
    heading: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, str, Sequence[Cell]]]  # each one's group, name and cells


def draw_tables(canvas: Canvas, top: float, tables: Sequence[TextTable], notes: Notes) -> None:
    """They fill the rest of the page."""
    room = HEIGHT - top - notes_height(notes, SMALLEST_TYPE) - 2 * _TABLE_GAP * len(tables)
    height = min(room / sum(len(table.rows) + 1 for table in tables), _TALLEST_ROW)
    names = max(text_width(name, 8) for table in tables for _, name, _ in table.rows)
    groups = max(text_width(group, 8, True) for table in tables for group, _, _ in table.rows)
    groups = max(groups + _TABLE_GAP, 30)
    left = groups + min(max(names, 30), _LONGEST_NAME) + _TABLE_GAP
    for table in tables:
        top += _TABLE_GAP  # a column's name may take two lines
        width = min((WIDTH - left) / len(table.columns), _WIDEST_COLUMN)
        canvas.text(0, top + height / 2, table.heading, 10, bold=True)
        for place, column in enumerate(table.columns):
            middle = left + (place + 0.5) * width
            lines = column.rsplit(" ", 1)
            for line, text in enumerate(reversed(lines)):
                canvas.text(middle, top + height / 2 - 9.5 * line, text, 8, bold=True, align=CENTRE)
        last = None
        for group, name, cells in table.rows:
            top += height
            for place, cell in enumerate(cells):
                draw_cell(canvas, cell, left + place * width, top, width, height)
            if group != last:
                canvas.box(0, top - 0.25, left + width * len(cells), 0.5, MUTED)
                canvas.text(0, top + height / 2, last := group, 8, bold=True)
            canvas.text(groups, top + height / 2, shorten(name, _LONGEST_NAME, 8), 8)
        top += height + _TABLE_GAP
    draw_last_notes(canvas, notes, top)


def draw_columns(
    canvas: Canvas, rows: list[list[str]], columns: Sequence[tuple[float, float]], top: float
) -> float:
    """The first row is the headings. Each column has its edge, and its alignment."""
    for number, row in enumerate(rows):
        middle = top + (number + 0.5) * COLUMN_ROW
        for text, (edge, align) in zip(row, columns, strict=True):
            ink = INK if number else MUTED
            canvas.text(edge, middle, str(text), _COLUMN_SIZE, ink, bold=not number, align=align)
    canvas.rule(top + COLUMN_ROW)
    return top + (len(rows) + 1) * COLUMN_ROW
