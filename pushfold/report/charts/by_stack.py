"""Pages by stack: with 10 bb, say, every seat's push on one page and the calls on the next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from pushfold.report import wording
from pushfold.report.charts.assumptions import (
    Note,
    adjusting_note,
    opener_sentence,
    series_notes,
)
from pushfold.report.charts.chart import Chart, Draw
from pushfold.report.charts.cheat_sheets import charted, is_usual
from pushfold.report.charts.plays import Play, held_by, play_legend
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.panels import (
    PANELS_ON_PAGE,
    Row,
    chunks,
    draw_panels,
    draw_rows,
    draw_small_heading,
    paged,
    paged_rows,
)
from pushfold.spot.positions import seat_in_words
from pushfold.study.sets.results import NashSeries
from pushfold.study.sets.setting import Swept

_MOST_STACKS = 25
IN_WORDS = ("Reading", "Each range lists the hands that go all-in at least half the time.")


def page_depths(series: NashSeries) -> list[int]:
    """All of them if they are few and none is a fraction. Otherwise the whole numbers, thinned."""
    whole = np.flatnonzero(series.depths % 1 == 0)
    chosen = whole if len(whole) >= min(len(series.depths), 8) else np.arange(len(series.depths))
    chosen = chosen[series.decided[chosen].any(axis=1)]
    return list(map(int, chosen[:: -(-len(chosen) // _MOST_STACKS) or 1]))


def plays_at(series: NashSeries, depth: int, equilibrium: NashSeries | None = None) -> list[Play]:
    return [
        Play(
            series.decisions[number],
            series.frequencies[depth, number],
            held_by(series.decisions[number], series.setting.opening),
            equilibrium.frequencies[depth, number] if equilibrium else None,
            bool(series.locked[number]),
        )
        for number in charted(series)
        if series.decided[depth, number]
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
        plays = plays_at(series, depth, equilibrium)
        parts = {"pushes and calls": plays}
        if not together:
            parts = {"pushes": [play for play in plays if not play.decision.faces]}
            parts["calls"] = [play for play in plays if play.decision.faces]
        for kind, some in parts.items():
            title = f"{_stack_words(series, depth)}: the {kind}"
            notes = _adjusting(series, depth, kind)
            notes += series_notes([series], depth, calls=kind == "calls")
            stack = f"{series.depths[depth]:g}"
            pages += [
                Chart("", title, draw=draw, line=f"{kind.capitalize()} at", tag=f"{stack} bb")
                for draw in play_pages(title, label, some, notes)
            ]
    return pages


def play_pages(title: str, subtitle: str, plays: Sequence[Play], notes: list[Note]) -> list[Draw]:
    """As grids where they fit on two pages, and otherwise in words."""
    if len(plays) > 2 * PANELS_ON_PAGE:
        return row_pages(title, subtitle, play_rows(plays), notes)
    return [
        partial(
            _draw_plays, title, subtitle, some, [wording.caption(p.decision) for p in some], notes
        )
        for some in paged(plays)
    ]


def play_rows(plays: Sequence[Play]) -> list[Row]:
    """The last seat's first, since it decides most often."""
    return [
        play.row(
            f"You are {seat_in_words(play.decision.positions, play.decision.seat)}",
            wording.caption(play.decision).removeprefix(f"{play.decision.position} "),
        )
        for play in sorted(plays, key=lambda play: -play.decision.seat)
    ]


def opening_pages(group: Sequence[NashSeries]) -> list[Chart]:
    """For series that differ only in who opens, and with what: all of them at each stack."""
    first, pages = group[0], []
    label = replace(first.setting, opening=None).label
    for depth in page_depths(first):
        notes = series_notes(group, depth, openers=False)
        plays = [(series, play) for series in group for play in plays_at(series, depth)]
        for kind, calls in (("re-shoves", False), ("opener's calls", True)):
            rows = [
                play.row(opener_sentence(series.setting), wording.caption(play.decision))
                for series, play in plays
                if is_usual(play.decision) and bool(play.decision.faces) == calls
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
        found = [(depth, play) for depth in depths for play in plays_at(series, depth, equilibrium)]
        captions = [f"{series.depths[n]:g} bb: {wording.caption(p.decision)}" for n, p in found]
        notes = series_notes([series], depths[-1])
        _draw_plays(title, series.setting.label, [p for _, p in found], captions, notes, canvas)

    return Chart("", title, draw=draw, line="Pushes and calls at", tag=f"{span} bb")


def _adjusting(series: NashSeries, depth: int, kind: str) -> list[Note]:
    if not series.adjusting_wins.size or kind == "calls":
        return []
    wins, risks = series.adjusting_wins[depth], series.adjusting_risks[depth]
    return adjusting_note(
        (decision.position, wins[number], risks[number])
        for number, decision in enumerate(series.decisions)
        if not decision.all_in and not series.locked[number]
    )


def _draw_plays(
    title: str,
    subtitle: str,
    plays: Sequence[Play],
    captions: Sequence[str],
    notes: list[Note],
    canvas: Canvas,
) -> None:
    panels = [play.panel(caption) for play, caption in zip(plays, captions, strict=True)]
    top = draw_small_heading(canvas, title, subtitle)
    draw_panels(canvas, top, panels, play_legend(plays), notes)


def row_pages(title: str, subtitle: str, rows: Sequence[Row], notes: list[Note]) -> list[Draw]:
    notes = [IN_WORDS, *notes]

    def draw(page: Sequence[Row], canvas: Canvas) -> None:
        draw_rows(canvas, draw_small_heading(canvas, title, subtitle), page, notes)

    return [partial(draw, page) for page in paged_rows(rows, notes) if page]
