"""The chart to learn by heart, and what it costs."""

from collections.abc import Sequence
from functools import partial
from itertools import compress
from math import inf

from pushfold.report import wording
from pushfold.report.charts.assumptions import series_notes
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.deepest import chart_name, depth_grid, headings, reading, threshold_grid
from pushfold.report.charts.frames import simple_frame
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import Grid
from pushfold.report.drawing.heatmap import draw_page
from pushfold.study.sets.results import NashSeries

RULE = "One whole number a hand, no gaps, and never less for a better kicker or a higher pair."
ROUNDING = "Round the stack to the nearest half big blind."
_MOST_SEATS_IN_FULL = 3  # at fuller tables the cheat sheets are the chart to learn


def plainest_grid(series: NashSeries, decision: int, most: float = inf) -> Grid:
    """The chart to learn where there is one, with no number over `most`. Else the exact chart."""
    if series.simple and series.simple.charted[decision]:
        numbers = series.simple.max_bb[decision].astype(float)
        return depth_grid(series, decision, numbers, False, most)
    return threshold_grid(series, decision)


def cost_sentences(group: Sequence[NashSeries]) -> str:
    """Of the dearest of their charts to learn, as the mean over its stacks."""
    lost, won = [], []
    for series in group:
        if simple := series.simple:
            seats = {decision.seat for decision in compress(series.decisions, simple.charted)}
            lost.append(simple.to_equilibrium.sum(axis=1).mean() / max(len(seats), 1))
            won.append(simple.to_best_response.mean())
    if not lost:
        return ""
    rivals = "the pool" if all(series.setting.pool for series in group) else "the equilibrium"
    return (
        f"In 100 hands against {rivals}, a chart to learn gives up {in_100_hands(max(lost))} to "
        f"the exact one. An opponent who knew it by heart could win {in_100_hands(max(won))}."
    )


def in_100_hands(a_hand: float) -> str:
    """
    >>> [in_100_hands(bb) for bb in (0.00002, 0.00342, 0.0161)]
    ['under 0.01 bb', 'about 0.3 bb', 'about 1.6 bb']
    """
    lost = 100 * a_hand
    return "under 0.01 bb" if lost < 0.01 else f"about {lost:.{1 if lost >= 0.095 else 2}f} bb"


def learning_charts(series: NashSeries) -> list[Chart]:
    """Its CSV, and with few seats a page for each decision."""
    if not (simple := series.simple):
        return []
    name = f"nash {series.setting.label} simple chart"
    charts = [Chart(name, "", frame=partial(simple_frame, series, simple))]
    for number, decision in enumerate(series.decisions):
        if simple.charted[number] and series.players <= _MOST_SEATS_IN_FULL:
            title = f"{wording.caption(decision)} · {series.setting.label}"
            draw = partial(_draw, series, number)
            charts.append(Chart(chart_name(series, number, "simple"), title, draw=draw))
    return charts


def _draw(series: NashSeries, decision: int, canvas: Canvas) -> None:
    notes = [
        ("Reading", f"{reading(series.setting, series.decisions[decision])} {ROUNDING} {RULE}"),
        ("Cost", cost_sentences([series])),
        *series_notes([series], calls=bool(series.decisions[decision].faces)),
    ]
    grid = plainest_grid(series, decision)
    draw_page(canvas, *headings(series, decision, "The chart to learn"), grid, notes)
