"""Tables of numbers, one under another."""

from collections.abc import Sequence
from dataclasses import dataclass

from pushfold.paper import HEIGHT, SMALLEST_TYPE, WIDTH
from pushfold.report.drawing.canvas import CENTRE, MUTED, Canvas
from pushfold.report.drawing.cells import Cell
from pushfold.report.drawing.heatmap import Notes, draw_cell, draw_last_notes, notes_height
from pushfold.report.drawing.lettering import shorten, text_width

_LONGEST_NAME, _WIDEST_COLUMN, _TALLEST_ROW, _GAP = 170.0, 70.0, 17.0, 8.0


@dataclass(frozen=True)
class TextTable:
    heading: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, str, Sequence[Cell]]]  # each one's group, name and cells


def draw_tables(canvas: Canvas, top: float, tables: Sequence[TextTable], notes: Notes) -> None:
    """They fill the rest of the page."""
    room = HEIGHT - top - notes_height(notes, SMALLEST_TYPE) - 2 * _GAP * len(tables)
    height = min(room / sum(len(table.rows) + 1 for table in tables), _TALLEST_ROW)
    names = max(text_width(name, 8) for table in tables for _, name, _ in table.rows)
    groups = max(text_width(group, 8, True) for table in tables for group, _, _ in table.rows)
    groups = max(groups + _GAP, 30)
    left = groups + min(max(names, 30), _LONGEST_NAME) + _GAP
    for table in tables:
        top += _GAP  # a column's name may take two lines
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
        top += height + _GAP
    draw_last_notes(canvas, notes, top)
