"""A pool's PDF: how it differs, a chart of each difference, and the break-even charts."""

from dataclasses import replace
from functools import partial

from pushfold.paper import WIDTH
from pushfold.report.charts.break_even_charts import stack_chart
from pushfold.report.charts.chart import Chart, Draw
from pushfold.report.drawing.canvas import LEFT, RIGHT, Canvas, Link
from pushfold.report.drawing.cells import Cell, Grid, Scale
from pushfold.report.drawing.heatmap import draw_heading, draw_notes, draw_page
from pushfold.report.drawing.lettering import wrap
from pushfold.report.drawing.panels import draw_columns
from pushfold.report.pool import wording
from pushfold.study.pools.adjusting import Difference
from pushfold.study.pools.learning import Learning
from pushfold.study.pools.situations import usual_range

_OFTEN = Scale((5, 15, 30, 50, 70, 90), (0, 0.1, 0.25, 0.42, 0.58, 0.75, 0.92), " to ")
_COLUMNS = ((0, LEFT), (255, RIGHT), (275, LEFT), (365, RIGHT), (435, RIGHT), (WIDTH, RIGHT))


def pool_charts(learning: Learning) -> list[Chart]:
    pages: list[tuple[str, Draw]] = [("How they differ", partial(_draw_front, learning))]
    for each in learning.differences:
        pages.append((wording.doing(each.counts), partial(_draw_difference, learning, each)))
    pages.append(("Every situation", partial(_draw_situations, learning)))
    charts = [Chart("pool", title, draw=draw, as_picture=False) for title, draw in pages]
    for table in learning.break_even:
        seat = table.first_in.positions[table.seat]
        charts.append(replace(stack_chart(table), part=f"breakeven {seat}"))
    return [replace(chart, question=learning.pool) for chart in charts]


def _draw_front(learning: Learning, canvas: Canvas) -> None:
    top = draw_heading(canvas, learning.pool.name, wording.account(learning)) + 10
    if not learning.differences:
        top = canvas.lines(0, top, wrap(wording.NO_DIFFERENCE, WIDTH, 12, 4), 12) + 16
    for rank, each in enumerate(learning.differences, 1):
        start, finding = top, f"{rank}. {wording.finding(each.counts)}"
        top = canvas.lines(0, top, wrap(finding, WIDTH, 13, 3, True), 13, bold=True) + 3
        for text in (wording.advice(each), f"{wording.evidence(each.counts)} See page {rank + 1}."):
            top = canvas.lines(16, top, wrap(text, WIDTH - 16, 11, 4), 11) + 3
        canvas.links.append(Link(0, start, WIDTH, top - start, rank + 1))
        top += 16
    top = canvas.lines(0, top, wrap(wording.wins(learning), WIDTH, 11, 3, True), 11, bold=True) + 16
    first = len(learning.differences) + 3
    notes = [
        ("Charts", f"From page {first}: how deep to push each hand against them, seat by seat."),
        ("Next", "Give pool.toml to any command: pushfold nash --stack 10 --pool pool.toml"),
        ("Trust", " ".join(wording.notes(learning))),
    ]
    draw_notes(canvas, notes, top)


def _draw_difference(learning: Learning, difference: Difference, canvas: Canvas) -> None:
    counts = difference.counts
    folds = counts.actions[counts.plainest] == "fold"  # and those cards are not shown
    ways = counts.ways[1:] if folds else [counts.ways[counts.plainest]]
    often, shown = usual_range(learning.seen, learning.pool, counts, ways)
    cells = [
        Cell(f"x{times}" if times else "", _OFTEN.fill(100 * share))
        for share, times in zip(often.tolist(), shown.tolist(), strict=True)
    ]
    act = "play on" if folds else "do so"
    grid = Grid(cells, _OFTEN.legend(), f"How often they {act} with each hand, in percent")
    notes = [
        ("Do", wording.advice(difference)),
        ("Evidence", wording.evidence(counts)),
        ("Cards", wording.cards(act, int(shown.sum()))),
    ]
    subtitle = f"{learning.pool.name}, at stacks around {counts.stack:.0f} bb"
    draw_page(canvas, wording.finding(counts), subtitle, grid, notes)


def _draw_situations(learning: Learning, canvas: Canvas) -> None:
    top = draw_heading(canvas, "Every situation", "The rest of the time they fold or check.")
    top = draw_columns(canvas, wording.situation_rows(learning), _COLUMNS, top)
    draw_notes(canvas, [("Stacks", "The CSV has the same for four bands of stacks.")], top)
