"""Pages by stack: every seat's push with 10 bb, say, and heads-up how the ranges widen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from pushfold.cards import Floats
from pushfold.paper import PANELS_ON_PAGE
from pushfold.ranges.formats import hands_text
from pushfold.report.charts.chart import Chart, Priority
from pushfold.report.charts.cheat_sheets import charted, is_usual
from pushfold.report.charts.csv_tables import sheet_frame, width_frame
from pushfold.report.charts.footnotes import (
    Footnote,
    adjusting_note,
    for_equal_stacks,
    opener_sentence,
    series_notes,
)
from pushfold.report.charts.node_grids import (
    draw_nodes,
    node_cells,
    node_legend,
    node_pages,
    node_row,
    row_pages,
)
from pushfold.report.drawing.canvas import MUTED, Canvas, Plot
from pushfold.report.drawing.cells import LINE, Grid
from pushfold.report.drawing.heatmap import (
    draw_grid,
    draw_heading,
    draw_legend,
    draw_notes,
    notes_height,
)
from pushfold.report.drawing.lettering import wrap
from pushfold.report.drawing.panels import chunks
from pushfold.spot.accuracy import DEEP_STACK
from pushfold.spot.nodes import Node, nodes_of
from pushfold.study.sets.results import NashSeries
from pushfold.study.sets.setting import Swept

_MOST_STACKS = 25

_WIDTHS = "Range widths and EV by stack"


def page_depths(series: NashSeries) -> list[int]:
    """All of them if they are few and none is a fraction. Otherwise the whole numbers, thinned."""
    whole = np.flatnonzero(series.depths % 1 == 0)
    chosen = whole if len(whole) >= min(len(series.depths), 8) else np.arange(len(series.depths))
    chosen = chosen[series.decided[chosen].any(axis=1)]
    return list(map(int, chosen[:: -(-len(chosen) // _MOST_STACKS) or 1]))


def nodes_at(series: NashSeries, depth: int, equilibrium: NashSeries | None = None) -> list[Node]:
    """Those that books show."""
    solution = series.at(depth, equilibrium)
    lines = (series.decisions[number].line for number in charted(series))
    return [
        nodes_of(solution)[solution.numbers[line]] for line in lines if line in solution.numbers
    ]


def stack_pages(series: NashSeries, equilibrium: NashSeries | None) -> list[Chart]:
    """`equilibrium` is the same game without its pool's habits, if it has any."""
    label, depths = series.setting.label, page_depths(series)
    together = PANELS_ON_PAGE // max(len(charted(series)), 1)
    if together > 1:
        # A stack at which posting leaves out a decision would put the columns out of step.
        depths = [depth for depth in depths if series.decided[depth].all()] or depths
        return [_several_stacks(series, some, equilibrium) for some in chunks(depths, together)]
    pages = []
    for depth in depths:
        nodes = nodes_at(series, depth, equilibrium)
        parts = {"pushes and calls": nodes}
        if not together:
            parts = {"pushes": [node for node in nodes if not node.decision.faces]}
            parts["calls"] = [node for node in nodes if node.decision.faces]
        for kind, some in parts.items():
            title = f"{_stack_words(series, depth)}: the {kind}"
            notes = _adjusting(series, depth, kind)
            notes += series_notes([series], depth, calls=kind == "calls")
            stack = f"{series.depths[depth]:g}"
            pages += [
                Chart("", title, draw=draw, line=f"{kind.capitalize()} at", tag=f"{stack} bb")
                for draw in node_pages(for_equal_stacks(title, series.setting), label, some, notes)
            ]
    return pages


def opening_pages(group: Sequence[NashSeries]) -> list[Chart]:
    """For series that differ only in who opens, and with what: all of them at each stack."""
    first, pages = group[0], []
    label = replace(first.setting, opening=None).label
    for depth in page_depths(first):
        notes = series_notes(group, depth, openers=False)
        nodes = [(series, node) for series in group for node in nodes_at(series, depth)]
        for kind, calls in (("re-shoves", False), ("opener's calls", True)):
            rows = [
                node_row(node, opener_sentence(series.setting), node.caption)
                for series, node in nodes
                if is_usual(node.decision) and bool(node.decision.faces) == calls
            ]
            title, tag = f"{_stack_words(first, depth)}: the {kind}", f"{first.depths[depth]:g} bb"
            pages += [
                Chart("", title, draw=draw, line=f"{kind.capitalize()} at", tag=tag)
                for draw in row_pages(title, label, rows, notes)
            ]
    return pages


def _stack_words(series: NashSeries, depth: int) -> str:
    stack = f"{series.depths[depth]:g} bb"
    by_pusher = series.setting.swept is Swept.PUSHER
    return f"The pusher has {stack}" if by_pusher else f"You have {stack}"


def _several_stacks(
    series: NashSeries, depths: Sequence[int], equilibrium: NashSeries | None
) -> Chart:
    stacks = series.depths[list(depths)]
    span = "-".join(dict.fromkeys(f"{stack:g}" for stack in stacks[[0, -1]]))
    title = f"With {span} bb: the pushes and calls"

    def draw(canvas: Canvas) -> None:
        captions = {
            node: f"{series.depths[depth]:g} bb: {node.caption}"
            for depth in depths
            for node in nodes_at(series, depth, equilibrium)
        }
        notes = series_notes([series], depths[-1])
        draw_nodes(title, series.setting.label, [*captions], notes, canvas, captions.__getitem__)

    return Chart("", title, draw=draw, line="Pushes and calls at", tag=f"{span} bb")


def _adjusting(series: NashSeries, depth: int, kind: str) -> list[Footnote]:
    if not series.adjusting_wins.size or kind == "calls":
        return []
    wins, risks = series.adjusting_wins[depth], series.adjusting_risks[depth]
    return adjusting_note(
        (decision.position, wins[number], risks[number])
        for number, decision in enumerate(series.decisions)
        if not decision.all_in and not series.locked[number]
    )


def heads_up_charts(series: NashSeries) -> list[Chart]:
    if series.players != 2 or len(series.decisions) != 2:
        return []
    charts = [_sheet(series, int(np.searchsorted(series.depths, s))) for s in series.sheets]
    draw, frame = partial(_draw_widths, series), partial(width_frame, series)
    return [*charts, Chart(f"nash {series.setting.label} widths", _WIDTHS, "", draw, frame)]


def _subtitle(series: NashSeries) -> str:
    kind = "Best response" if series.setting.opponents else "Nash equilibrium"
    return f"{kind} · {series.setting.label}"


def _sheet(series: NashSeries, depth: int) -> Chart:
    stack = series.depths[depth]
    title = f"At {stack:g} bb: shove these, call with these"

    def draw(canvas: Canvas) -> None:
        top = draw_heading(canvas, title, _subtitle(series))
        nodes, notes = nodes_at(series, depth), series_notes([series], depth)
        height = min(283.0, (canvas.height - top - 30 - notes_height(notes)) / 2)
        for node in nodes:
            draw_grid(canvas, node_cells(node), 0, top, 372, height - 10)
            below = canvas.lines(384, top, [node.caption], 12, bold=True)
            below = canvas.lines(384, below, [f"{node.percents[1]:.1f}% of hands"], 11) + 6
            canvas.lines(384, below, wrap(hands_text(node.range_of(1)), 146, 10, 15), 10)
            top += height
        top = draw_legend(canvas, Grid([], node_legend(nodes), ""), top - 10)
        draw_notes(canvas, notes, top)

    name, frame = (
        f"nash {series.setting.label} sheet {stack:g} bb",
        partial(sheet_frame, series, depth),
    )
    chart = Chart(name, title, draw=draw, frame=frame, line="Sheets", tag=f"{stack:g} bb")
    return replace(chart, priority=Priority.SPARE)


def _draw_widths(series: NashSeries, canvas: Canvas) -> None:
    notes = series_notes([series])
    top = draw_heading(canvas, _WIDTHS, _subtitle(series))
    tall = min(290.0, canvas.height - top - 272 - notes_height(notes))
    canvas.plots += [
        Plot(52, top + 10, 470, tall, partial(_plot_widths, series)),
        Plot(52, top + tall + 40, 470, 190, partial(_plot_evs, series)),
    ]
    draw_notes(canvas, notes, top + tall + 272)


def _plot_widths(series: NashSeries, axes: Axes) -> None:
    table = width_frame(series)
    for decision, column, style in zip(
        series.decisions, ("push", "call"), ("-", "--"), strict=True
    ):
        label = decision.caption
        axes.plot(series.depths, table[f"{column}_percent"], style, color=LINE, lw=2, label=label)
    axes.set(ylabel="Percent of hands", ylim=(0, 102))
    _mark_depths(series.depths, axes)
    axes.legend(frameon=False, loc="lower left")


def _plot_evs(series: NashSeries, axes: Axes) -> None:
    axes.plot(series.depths, width_frame(series)["small_blind_ev"], color=LINE, lw=2)
    if series.evs[:, 0].min() <= 0 <= series.evs[:, 0].max():
        axes.axhline(0, color="black", lw=0.8)
    ev = f"{series.setting.positions[0]}'s EV, {series.unit}"
    axes.set(xlabel="Effective stack, in big blinds", ylabel=ev)
    _mark_depths(series.depths, axes)


def _mark_depths(depths: Floats, axes: Axes) -> None:
    if depths[0] < DEEP_STACK < depths[-1]:
        label = "Limps and raises start to gain here"
        axes.axvline(DEEP_STACK, color=MUTED, lw=1, ls=":", label=label)
    axes.set_xlim(depths[0], depths[-1])
