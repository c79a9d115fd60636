"""Which pages make a set's short book, and which two of them its first sheet."""

from collections.abc import Sequence
from itertools import groupby

from pushfold.report.charts.chart import Chart, Priority

MOST_PAGES = 24


def first_sheet(pages: Sequence[Chart]) -> list[Chart]:
    """Two sides of one game if it needs both. A page of break-even charts may come before one."""
    ranked = sorted(
        (page for page in pages if page.priority < Priority.REFERENCE),
        key=lambda page: page.priority,
    )
    runs = _runs(ranked)
    is_pushed_out = len(runs) > 1 and len(runs[0]) < len(runs[1]) == 2
    return runs[1] if is_pushed_out and runs[1][0].priority is Priority.SHEET else ranked[:2]


def short_pages(pages: Sequence[Chart], room: int) -> list[Chart]:
    """As many as there is room for, by their priority, and in the order in which they came."""
    kept: set[int] = set()
    least = Priority.SPARE  # once something is left out, nothing of less use takes its place
    for run in sorted(_runs(pages), key=lambda run: run[0].priority):
        if len(kept) + len(run) > room:
            least = min(least, run[0].priority)
        elif run[0].priority <= least:
            kept.update(map(id, run))
    return [page for page in pages if id(page) in kept]


def _runs(pages: Sequence[Chart]) -> list[list[Chart]]:
    """Pages that are of no use apart."""

    def key(page: Chart) -> object:
        return (page.section, page.line, page.tag, page.priority) if page.tag else id(page)

    return [list(run) for _, run in groupby(pages, key=key)]
