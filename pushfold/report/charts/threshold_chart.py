"""The deepest stack at which each hand goes all-in: exactly, or as the chart to learn by heart."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress
from math import inf, isinf

import numpy as np

from pushfold.cards import HANDS, Floats
from pushfold.notes import sentences
from pushfold.report import wording
from pushfold.report.charts.chart import Chart
from pushfold.report.charts.csv_tables import simple_frame, threshold_frame
from pushfold.report.charts.footnotes import (
    SIDES,
    Footnote,
    bounty_in_blinds,
    for_equal_stacks,
    series_notes,
    situation,
)
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import ABSENT, PAPER, STACKS, Cell, Grid, sweep_legend
from pushfold.report.drawing.heatmap import draw_page
from pushfold.spot.decisions import Decision
from pushfold.spot.positions import seat_in_words
from pushfold.study.sets.results import NashSeries
from pushfold.study.sets.setting import Setting
from pushfold.study.sets.thresholds import exceptions, last_printed, stretch_text

NEVER = "\u2013"
JAGGED = (
    "Exact charts are jagged because hands near the edge gain almost the same either way, so a "
    "small change in the opponents' ranges tips them."
)
_LONGEST_GAP_NOTE = 560  # characters

RULE = "One whole number a hand, no gaps, and never less for a better kicker or a higher pair."
ROUNDING = "Round the stack to the nearest half big blind."
_MOST_SEATS_IN_FULL = 3  # at fuller tables the cheat sheets are the chart to learn


def depth_grid(
    series: NashSeries, decision: int, deepest: Floats, decimals: bool, most: float = np.inf
) -> Grid:
    """From each hand's number: 0 for never, and the deepest stack or more for always.

    With `most`, the chart stops at that stack, if it has two that are no deeper.
    """
    depths = series.depths[series.depths <= most] if series.depths[1] <= most else series.depths
    # A chart to learn is shared between sets, so it can have numbers that this one did not solve.
    shown = deepest[(deepest > 0) & (deepest < depths[-1])].tolist()
    bands, beyond = sweep_legend([*shown, *depths[:-1]], depths[-1], whole=not decimals)
    top = Cell(f"{depths[-1]:g}{'+' * isinf(most)}", beyond, framed=True)
    never, unheld = Cell(NEVER, PAPER), ABSENT
    held = series.held(decision)
    cells = []
    for number, weight in zip(deepest.tolist(), held.tolist(), strict=True):
        text = f"{number:.1f}" if decimals and number % 1 == 0 and number < 100 else f"{number:g}"
        cell = top if number >= depths[-1] else Cell(text, STACKS.fill(number))
        cells.append(unheld if not weight else cell if number else never)
    passive = series.decisions[decision].choices[1]
    legend = [replace(never, text=f"{NEVER} {passive}")] * (never in cells) + bands + [top]
    legend += [Cell("not opened", unheld.fill)] * (unheld in cells)
    title = f"Deepest stack, in big blinds, of those from {depths[0]:g} to {depths[-1]:g}"
    return Grid(cells, legend, title)


def threshold_grid(series: NashSeries, decision: int) -> Grid:
    """A star marks a hand with exceptions, and its detail is a stretch beyond a wide gap."""
    depths, printed = series.depths, series.printed[:, decision].T
    plain = (printed[:, :-1] >= printed[:, 1:]).all(axis=1)
    deepest = np.where(printed.any(axis=1), depths[printed.sum(axis=1) - 1], 0)
    for hand in np.flatnonzero(~plain):
        last = last_printed(depths, printed[hand])
        deepest[hand] = 0 if last is None else depths[last]
    grid = depth_grid(series, decision, deepest, decimals=bool((depths % 1).any()))
    cells = list(grid.cells)
    for hand in np.flatnonzero(~plain):
        if cells[hand].text:
            _, beyond = exceptions(depths, printed[hand])
            detail = stretch_text(depths, beyond[0]) if len(beyond) == 1 else ""
            cells[hand] = replace(cells[hand], text=f"{cells[hand].text}*", detail=detail)
    return replace(grid, cells=cells)


def chart_name(series: NashSeries, decision: int, kind: str = "") -> str:
    chosen = series.decisions[decision]
    return " ".join(filter(None, ("nash", series.setting.label, kind, chosen.file_words)))


def reading(setting: Setting, decision: Decision) -> str:
    action, stack = wording.action(decision).capitalize(), whose_stack(setting, decision)
    rule = f"{action} if {stack} is at most the hand's number."
    return sentences(situation(decision), rule, wording.otherwise(decision), SIDES)


def whose_stack(setting: Setting, decision: Decision) -> str:
    swept = setting.swept_seat(decision)
    return (
        "your stack"
        if swept in (None, decision.seat)
        else f"{setting.positions[swept or 0]}'s stack"
    )


def headings(series: NashSeries, decision: int, kind: str) -> tuple[str, str]:
    chosen = series.decisions[decision]
    seat = seat_in_words(chosen.positions, chosen.seat) if series.players > 2 else ""
    title = f"{wording.decision_heading(chosen)}: deepest stack to {wording.action(chosen)}"
    return for_equal_stacks(title, series.setting), " · ".join(
        filter(None, (kind, series.setting.label, seat))
    )


def deepest_chart(series: NashSeries, decision: int, twin: tuple[str, NashSeries] | None) -> Chart:
    """`twin` is another series to show in brackets, and what to call it."""
    chosen = series.decisions[decision]

    def draw(canvas: Canvas) -> None:
        grid = threshold_grid(series, decision)
        if twin:
            pairs = zip(grid.cells, threshold_grid(twin[1], decision).cells, strict=True)
            # A blank detail keeps the lines of a row level.
            cells = [
                replace(cell, detail=" " if other.text == cell.text else f"({other.text})")
                for cell, other in pairs
            ]
            title = f"{grid.legend_title}. In brackets: {twin[0]}, where that differs"
            grid = Grid(cells, grid.legend, title)
        notes = [
            ("Reading", f"{reading(series.setting, chosen)}{_posting(series, decision)} {JAGGED}"),
            *_gap_note(series, decision),
            *_bounty_note(series, decision),
            *series_notes([series], calls=bool(chosen.faces)),
        ]
        kind = "Best response" if series.setting.opponents else "Nash equilibrium"
        kind = "The pool's range" if series.locked[decision] else kind
        draw_page(canvas, *headings(series, decision, kind), grid, notes)

    line, tag = wording.contents_line(chosen)
    return Chart(
        chart_name(series, decision),
        f"{wording.decision_heading(chosen)}: {wording.action(chosen)}",
        draw=draw,
        frame=partial(threshold_frame, series, decision),
        line=line,
        tag=tag,
    )


def _posting(series: NashSeries, decision: int) -> str:
    spot = series.spot(0, decision)
    forced = spot.table.is_forced(series.players - 1)
    return f" With {series.depths[0]:g} bb the big blind is all-in from posting." * forced


def _gap_note(series: NashSeries, decision: int) -> list[Footnote]:
    depths, listed = series.depths, []
    held = series.held(decision)
    printed = series.printed[:, decision].T
    for hand in np.flatnonzero((printed[:, :-1] < printed[:, 1:]).any(axis=1) & (held > 0)):
        parts = [
            f"{word} at {' and '.join(stretch_text(depths, stretch) for stretch in stretches)}"
            for word, stretches in zip(
                ("not", "also"), exceptions(depths, printed[hand]), strict=True
            )
            if stretches
        ]
        listed.append(f"{HANDS[hand]} {', '.join(parts)}")
    fits = int(np.searchsorted(np.cumsum([len(text) + 2 for text in listed]), _LONGEST_GAP_NOTE))
    rest = f" The CSV has {len(listed) - fits} more." * (fits < len(listed))
    return [("* Gaps", f"{'; '.join(listed[:fits])} bb.{rest}")] if listed else []


def _bounty_note(series: NashSeries, decision: int) -> list[Footnote]:
    depth = len(series.depths) // 2
    worth = bounty_in_blinds(series.spot(depth, decision), series.decisions[decision])
    text = f"Knocking out a stack of {series.depths[depth]:g} bb adds {worth:.1f} bb to the pot."
    return [("Bounty", text)] * bool(worth)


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
    rivals = "the pool" if all(series.setting.opponents for series in group) else "the equilibrium"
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
            title = f"{decision.caption} · {series.setting.label}"
            draw = partial(_draw_to_learn, series, number)
            charts.append(Chart(chart_name(series, number, "simple"), title, draw=draw))
    return charts


def _draw_to_learn(series: NashSeries, decision: int, canvas: Canvas) -> None:
    notes = [
        ("Reading", f"{reading(series.setting, series.decisions[decision])} {ROUNDING} {RULE}"),
        ("Cost", cost_sentences([series])),
        *series_notes([series], calls=bool(series.decisions[decision].faces)),
    ]
    grid = plainest_grid(series, decision)
    draw_page(canvas, *headings(series, decision, "The chart to learn"), grid, notes)
