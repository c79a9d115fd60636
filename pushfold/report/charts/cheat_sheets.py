"""Cheat sheets: many decisions on one page, with one number for each hand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from math import inf

from pushfold.report.charts.chart import Chart, Priority, page
from pushfold.report.charts.footnotes import Footnote, for_equal_stacks, series_notes
from pushfold.report.charts.threshold_chart import chart_name, plainest_grid
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.cells import PAPER, STACKS, Cell, Grid
from pushfold.report.drawing.panels import Panel, chunks, draw_panels, draw_small_heading, paged
from pushfold.spot.decisions import Decision
from pushfold.spot.table import Blinds
from pushfold.study.sets.results import NashSeries
from pushfold.study.sets.setting import Swept

Pick = tuple[NashSeries, int, str]  # a series, one of its decisions, and a caption

IN_A_PICTURE = 8  # grids


def charted(series: NashSeries) -> list[int]:
    """The decisions that books show, which face at most one all-in. Pushes come first."""
    numbers = [n for n, decision in enumerate(series.decisions) if len(decision.all_in) < 2]
    return sorted(numbers, key=lambda number: len(series.decisions[number].all_in))


def is_usual(decision: Decision) -> bool:
    """Whether it is a push, or a call by the seat that most often has to choose one."""
    last = len(decision.positions) - 1
    return not decision.faces or decision.seat == (
        last if decision.opener is None else decision.opener
    )


def cheat_pictures(everything: Sequence[NashSeries]) -> list[Chart]:
    """Heads-up games that differ only in their antes share one."""

    def kind(series: NashSeries) -> object:
        alike = replace(series.setting, blinds=Blinds(series.blinds.small_blind), sheets=())
        return alike if series.players == 2 else series

    pictures = []
    for _, grouped in groupby(everything, key=kind):
        for group in chunks(list(grouped), IN_A_PICTURE // 2):
            pictures += _pictures_of(group[0]) if len(group) == 1 else [_shared_picture(group)]
    return pictures


def cheat_pages(series: NashSeries, first: Priority, most: float = inf) -> list[Chart]:
    """Every seat's own grids. `first` is for the pushes and the usual calls."""
    label, pages = series.setting.label, []
    for place, (tag, picks) in enumerate(_parts(series).items()):
        title, priority = f"Seat by seat: {tag}", first if place < 2 else Priority.SPARE
        for some in paged(picks):
            draw = partial(draw_picks, title, label, some, [series], most=most)
            pages.append(page(title, draw, priority, label, tag))
    return pages


def _shared_picture(group: Sequence[NashSeries]) -> Chart:
    antes = [series.blinds.antes_text for series in group]
    picks = [
        (series, number, f"{series.decisions[number].caption} · {ante}")
        for series, ante in zip(group, antes, strict=True)
        for number in charted(series)
    ]
    label = ", ".join(group[0].setting.label_parts()[:-1])
    draw = partial(draw_picks, "Cheat sheet: pushes and calls", label, picks, group)
    return Chart(f"cheat sheet {label}", "", draw=draw, in_book=False)


def _pictures_of(series: NashSeries) -> list[Chart]:
    label = series.setting.label
    return [
        Chart(
            f"cheat sheet {label} {tag}",
            "",
            draw=partial(draw_picks, f"Cheat sheet: {tag}", label, picks, [series]),
            in_book=False,
        )
        for tag, picks in _parts(series).items()
    ]


def _parts(series: NashSeries) -> dict[str, list[Pick]]:
    decisions = series.decisions
    numbers = [number for number in charted(series) if not series.locked[number]]
    pushes = [number for number in numbers if not decisions[number].faces]
    calls = [number for number in numbers if decisions[number].faces]
    first = "re-shoves" if series.setting.opening else "pushes"
    parts = {first: pushes, "calls": calls}
    if pushes and calls and len(numbers) <= IN_A_PICTURE:
        parts = {f"{first} and calls": numbers}
    elif len(calls) > IN_A_PICTURE:
        parts = {first: pushes, **_by_caller(decisions, calls)}
    return {
        tag: [(series, number, decisions[number].caption) for number in part]
        for tag, part in parts.items()
        if part
    }


def _by_caller(decisions: Sequence[Decision], calls: list[int]) -> dict[str, list[int]]:
    """The usual caller first, and then back round the table. No seat's calls are split."""
    calls = sorted(calls, key=lambda n: (not is_usual(decisions[n]), -decisions[n].seat))
    parts: list[list[int]] = []
    for _, grouped in groupby(calls, key=lambda number: decisions[number].seat):
        own = list(grouped)
        if len(parts) < 2 or len(parts[-1]) + len(own) > IN_A_PICTURE:
            parts.append([])
        parts[-1] += own
    return {
        f"{', '.join(dict.fromkeys(decisions[number].position for number in part))} calls": part
        for part in parts
    }


def draw_picks(
    title: str,
    label: str,
    picks: Sequence[Pick],
    group: Sequence[NashSeries] | Mapping[NashSeries, str],
    canvas: Canvas,
    more: Sequence[Footnote] = (),
    most: float = inf,
) -> None:
    """`group` has each series on the page. With `most`, pushes stop there, and none has a +."""
    group, panels, grids = list(group), [], []
    for series, number, caption in picks:
        is_push = not series.decisions[number].faces and not series.setting.opening
        grids.append(
            plainest_grid(series, number, most if is_push else max(most, series.depths[-1]))
        )
        panels.append(Panel(caption, grids[-1].cells, refers=chart_name(series, number)))
    whose = "the pusher's" if group[0].setting.swept is Swept.PUSHER else "your"
    calls = [bool(series.decisions[number].faces) for series, number, _ in picks]
    play = "Call" if all(calls) else "Go all-in, or call," if any(calls) else "Go all-in"
    reading = f"{play} if {whose} stack in big blinds is at most the hand's number."
    if any(cell.text == f"{most:g}" and cell.framed for grid in grids for cell in grid.cells):
        reading += f" Over {most:g} bb, a hand marked {most:g} often raises."
    if most < inf and any(calls):
        reading += f" The calls are for up to {group[0].depths[-1]:g} bb."
    if any(cell.text.endswith("*") for grid in grids for cell in grid.cells):
        reading += " A * has exceptions, which its exact chart lists."
    kind = "The chart to learn" if any(series.simple for series in group) else "Exact charts"
    top = draw_small_heading(canvas, for_equal_stacks(title, group[0].setting), f"{kind} · {label}")
    notes = [("Reading", reading), *more, *series_notes(group, calls=all(calls))]
    draw_panels(canvas, top, panels, shared_legend(grids), notes)


def shared_legend(grids: Sequence[Grid]) -> list[Cell]:
    """The longest, and what else the others need, from the fold up."""
    legend = [*max(grids, key=lambda grid: len(grid.legend)).legend]
    for cell in (cell for grid in grids for cell in grid.legend):
        legend += [cell] * all(cell.fill != other.fill for other in legend)
    order = {fill: place for place, fill in enumerate((PAPER, *STACKS.fills))}
    return sorted(legend, key=lambda cell: order.get(cell.fill, len(order)))
