"""Many break-even charts side by side: a row for each hand, and a column for each chart."""

from collections.abc import Container, Sequence, Sized
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from pushfold.cards import HANDS
from pushfold.notes import Caveat
from pushfold.pricing.ranking import DEFAULT_RANKING, ranking_named
from pushfold.report import price_wording as words
from pushfold.report import wording
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.csv_tables import overview_frame
from pushfold.report.drawing.canvas import CENTRE, Canvas
from pushfold.report.drawing.cells import stack_cell, stack_grid
from pushfold.report.drawing.heatmap import draw_cell, draw_heading, draw_legend, draw_notes
from pushfold.report.drawing.lettering import shorten, wrap
from pushfold.spot.positions import positions_at
from pushfold.study.sets.stack_table import StackTable

_TITLE = "All hands against all calling ranges"
_COLUMNS_ON_PAGE, _ROWS_ON_PAGE = 14, 43
_COLUMNS_IN_PICTURE = 16  # a screen cannot show many more at a size that can be read
_COLUMN, _ROW, _NAMES = 35.5, 11.6, 32.0  # points


@dataclass(frozen=True)
class _Block:
    """Columns of stacks, beside one column of hands."""

    tables: Sequence[StackTable]
    labels: Sequence[str]
    hands: Sequence[int]

    @property
    def width(self) -> float:
        return _NAMES + len(self.tables) * _COLUMN


def overview_charts(tables: Sequence[StackTable], last: Container[str] = ()) -> list[Chart]:
    """One CSV of them all. Heads-up, a column is a range, and at a fuller table a seat."""
    hands = ranking_named(DEFAULT_RANKING).best_first().tolist()
    games: dict[object, list[StackTable]] = {}
    for table in tables:
        if table.players > 2:
            games.setdefault((table.players, table.blinds, table.name), []).append(table)
    # A spreadsheet finds its columns by place, so adding a pool or one of the `last` moves none.
    columns = sorted(tables, key=lambda table: bool(table.pool) or table.name in last)
    return [
        Chart("breakeven table", _TITLE, frame=partial(overview_frame, columns)),
        *_range_charts([table for table in tables if table.players == 2], hands),
        *(c for seats in games.values() if len(seats) > 1 for c in _seat_charts(seats, hands)),
    ]


def _range_charts(tables: Sequence[StackTable], hands: list[int]) -> list[Chart]:
    """One tall picture of the first columns, and pages for the book."""
    draw = partial(
        _draw_ranges, tables[:_COLUMNS_IN_PICTURE], hands, more=tables[_COLUMNS_IN_PICTURE:]
    )
    charts = [Chart("breakeven table", _TITLE, draw=draw, in_book=False)] * bool(tables)
    for blinds, group in groupby(tables, key=lambda table: table.blinds):
        alike = list(group)
        for first in range(0, len(alike), _COLUMNS_ON_PAGE):
            for start in range(0, 169, _ROWS_ON_PAGE):
                rows = hands[start : start + _ROWS_ON_PAGE]
                draw = partial(_draw_ranges, alike[first : first + _COLUMNS_ON_PAGE], rows)
                line = f"{HANDS[rows[0]]} to {HANDS[rows[-1]]}, {blinds.antes_text}"
                charts.append(Chart(line, line, _TITLE, draw, as_picture=False))
    return charts


def _draw_ranges(
    tables: Sequence[StackTable], hands: list[int], canvas: Canvas, more: Sized = ()
) -> None:
    groups = [list(group) for _, group in groupby(tables, key=lambda table: table.blinds)]
    blocks = [_Block(group, [table.name for table in group], hands) for group in groups]
    canvas.width = max(canvas.width, sum(block.width for block in blocks))
    canvas.pixels_per_point = 1.6
    subtitle = "Deepest stack at which pushing beats folding · heads-up, strongest hands first"
    top = draw_heading(canvas, _TITLE, subtitle) + 34
    x = 0.0
    for block in blocks:
        heading = block.tables[0].blinds.antes_text.capitalize()
        canvas.lines(x, top - 38, wrap(heading, block.width, 9, 1, True), 9, bold=True)
        _draw_block(canvas, block, x, top)
        x += block.width
    top = draw_legend(
        canvas, stack_grid(max(tables, key=lambda table: table.most)), top + len(hands) * _ROW
    )
    widths = {
        t.name: "sees your cards"
        if t.perfect
        else f"{t.hands.percent:.1f}%" + " at 10 bb" * bool(t.pool)
        for t in tables
        if not t.ranking
    }
    rankings = dict.fromkeys(table.ranking for table in tables if table.ranking)
    ranges = [f"Top x% is by the {name} ranking." for name in rankings]
    ranges += [f"{name}: {width}." for name, width in widths.items()]
    blinds = f"Blinds {tables[0].blinds.small_blind:.4g} and 1 bb."
    notes = [
        ("Ranges", "Each one's own chart spells it out. " + shorten(" ".join(ranges), 1150, 8.5)),
        ("Reading", f"{blinds} {wording.EFFECTIVE_STACK} {Caveat.NOT_THE_BEST_PLAY()}"),
        *[("More", f"The CSV of the same name has {len(more)} more ranges and antes.")]
        * bool(more),
    ]
    draw_notes(canvas, notes, top)


def _seat_charts(tables: Sequence[StackTable], hands: list[int]) -> list[Chart]:
    """Pages of the book for one range at one table: as many runs of hands across as fit."""
    first = tables[0]
    game = f"{first.players} seats, {first.blinds.antes_text}"
    labels = [positions_at(table.players)[table.seat] for table in tables]
    runs = [hands[start : start + _ROWS_ON_PAGE] for start in range(0, 169, _ROWS_ON_PAGE)]
    across = 4 if len(tables) <= 3 else 2
    charts = []
    for start in range(0, len(runs), across):
        blocks = [_Block(tables, labels, run) for run in runs[start : start + across]]
        shown = f"{HANDS[blocks[0].hands[0]]} to {HANDS[blocks[-1].hands[-1]]}"
        line, draw = f"{first.name}, {game}: {shown}", partial(_draw_seats, blocks, game)
        charts.append(Chart(line, line, "All hands from all seats", draw, as_picture=False))
    return charts


def _draw_seats(blocks: Sequence[_Block], game: str, canvas: Canvas) -> None:
    table = min(blocks[0].tables, key=lambda table: table.seat)
    subtitle = f"Deepest stack at which pushing beats folding · {game}"
    top = draw_heading(canvas, f"Push from each seat against: {table.name}", subtitle) + 12
    width = canvas.width / len(blocks)
    column = min(_COLUMN, (width - _NAMES) / len(blocks[0].tables))
    for number, block in enumerate(blocks):
        _draw_block(canvas, block, number * width, top, column)
    top = draw_legend(canvas, stack_grid(table), top + len(blocks[0].hands) * _ROW)
    push = table.first_in
    game_notes = (words.game_line(push), "Seats are in order of action, each first in.")
    calls = f"Each seat behind calls with {table.hands.describe()}."
    calls += " Each seat's own chart spells out the calls and the overcalls."
    notes = [
        ("Ranges", push.pool or calls),
        ("Game", " ".join((*game_notes, *words.limits(table)))),
        ("Reading", f"The strongest hands come first. {Caveat.NOT_THE_BEST_PLAY()}"),
    ]
    draw_notes(canvas, notes, top)


def _draw_block(
    canvas: Canvas, block: _Block, x: float, top: float, column: float = _COLUMN
) -> None:
    for row, hand in enumerate(block.hands):
        middle = top + (row + 0.5) * _ROW
        canvas.text(x + _NAMES / 2, middle, HANDS[hand], 7.5, bold=True, align=CENTRE)
    for place, (table, label) in enumerate(zip(block.tables, block.labels, strict=True)):
        left = x + _NAMES + place * column
        for number, line in enumerate(reversed(wrap(label, _COLUMN - 6.5, 7, 3))):
            canvas.text(left + column / 2, top - 6 - 9 * number, line, 7, align=CENTRE)
        for row, hand in enumerate(block.hands):
            cell = stack_cell(table.stacks[hand], table.most)
            draw_cell(canvas, cell, left, top + row * _ROW, column, _ROW)
