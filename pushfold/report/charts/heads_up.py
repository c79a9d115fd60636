"""What only two seats get: both ranges at one stack, and the plot of their widths."""

from dataclasses import replace
from functools import partial

import numpy as np
from matplotlib.axes import Axes

from pushfold.cards import Floats
from pushfold.nash.limits import DEEP_STACK
from pushfold.report import wording
from pushfold.report.charts.assumptions import series_notes
from pushfold.report.charts.by_stack import plays_at
from pushfold.report.charts.chart import Chart, Priority
from pushfold.report.charts.frames import sheet_frame, width_frame
from pushfold.report.charts.plays import play_legend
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
from pushfold.study.sets.results import NashSeries

_WIDTHS = "Range widths and EV by stack"


def heads_up_charts(series: NashSeries) -> list[Chart]:
    if series.players != 2 or len(series.decisions) != 2:
        return []
    charts = [_sheet(series, int(np.searchsorted(series.depths, s))) for s in series.sheets]
    draw, frame = partial(_draw_widths, series), partial(width_frame, series)
    return [*charts, Chart(f"nash {series.setting.label} widths", _WIDTHS, "", draw, frame)]


def _subtitle(series: NashSeries) -> str:
    return (
        f"{'Best response' if series.setting.pool else 'Nash equilibrium'} · {series.setting.label}"
    )


def _sheet(series: NashSeries, depth: int) -> Chart:
    stack = series.depths[depth]
    title = f"At {stack:g} bb: shove these, call with these"

    def draw(canvas: Canvas) -> None:
        top = draw_heading(canvas, title, _subtitle(series))
        plays, notes = plays_at(series, depth), series_notes([series], depth)
        height = min(283.0, (canvas.height - top - 30 - notes_height(notes)) / 2)
        for play in plays:
            draw_grid(canvas, play.cells(), 0, top, 372, height - 10)
            below = canvas.lines(384, top, [wording.caption(play.decision)], 12, bold=True)
            below = canvas.lines(384, below, [f"{play.percent:.1f}% of hands"], 11) + 6
            canvas.lines(384, below, wrap(wording.hands_text(play.hands), 146, 10, 15), 10)
            top += height
        top = draw_legend(canvas, Grid([], play_legend(plays), ""), top - 10)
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
        label = wording.caption(decision)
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
