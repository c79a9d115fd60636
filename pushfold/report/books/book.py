"""Charts bound as a PDF. A set's book opens with a sheet to play from, and then its contents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from pushfold.paper import HEIGHT, WIDTH
from pushfold.report.books.guide import draw_guide
from pushfold.report.books.listing import contents_pages, draw_contents
from pushfold.report.books.pdf import Page
from pushfold.report.charts.chart import Chart, Priority
from pushfold.report.drawing.canvas import MUTED, RIGHT, Canvas, Link
from pushfold.report.drawing.heatmap import draw_heading
from pushfold.report.drawing.lettering import shorten
from pushfold.study.sets.results import SetResults

_CONTENTS = "the contents"  # the name of its first page
_LINES_OVER_GUIDE = 30

MOST_PAGES = 24


def book_pages(results: SetResults, charts: Sequence[Chart], full: bool = False) -> list[Chart]:
    """The full book is the short one, and then all that it had no room for."""
    pages = [chart for chart in charts if chart.draw and chart.in_book]
    sheet = first_sheet(pages)
    rest = [page for page in pages if all(page is not other for other in sheet)]
    short = short_pages(rest, MOST_PAGES - len(sheet) - 1)
    if len(contents_pages(short)[0]) > _LINES_OVER_GUIDE:  # the guide then needs its own page
        short = short_pages(rest, MOST_PAGES - len(sheet) - 2)
    in_short = set(map(id, short))
    more = [page for page in rest if id(page) not in in_short]
    body = short + more * full
    numbers = {1: "page 1", 2: "pages 1 and 2"}.get(len(sheet), f"pages 1 to {len(sheet)}")
    advice = f"Print {numbers} to play from." * bool(sheet)
    if more and not full:
        advice += f" Building with --full adds {len(more):,} page{'s' * (len(more) > 1)}."
    sheet = [replace(page, section="To play from") for page in sheet]
    return [*sheet, *_front_matter(results, body, len(sheet), advice.strip(), full), *body]


def _front_matter(
    results: SetResults, body: Sequence[Chart], before: int, advice: str, full: bool
) -> list[Chart]:
    """The contents and the guide, on one page if they fit."""
    listed = contents_pages(body)
    together = len(listed) == 1 and len(listed[0]) <= _LINES_OVER_GUIDE
    first = before + len(listed) + 1 + (not together)

    def draw(number: int, canvas: Canvas) -> None:
        top = draw_heading(canvas, results.name, advice)
        if number < len(listed):
            top = draw_contents(canvas, top, listed[number], first)
        if together or number == len(listed):
            draw_guide(canvas, top + 8, results, full, body)

    titles = ["Contents", *[""] * (len(listed) - 1), *["How to read the charts"] * (not together)]
    return [
        Chart("" if n else _CONTENTS, title, draw=partial(draw, n))
        for n, title in enumerate(titles)
    ]


def laid_out(title: str, charts: Sequence[Chart], first_title: str = "") -> Iterator[Page]:
    """Each with its bookmarks, and a footer that has the `title`."""
    numbers = {chart.name: n for n, chart in reversed(list(enumerate(charts, 1))) if chart.name}
    section = ""
    for number, chart in enumerate(charts, 1):
        assert chart.draw
        canvas = Canvas.of(chart.draw, numbers, first_title * (number == 1))
        canvas.text(0, HEIGHT + 16, shorten(f"pushfold · {title}", WIDTH - 110, 8), 8, MUTED)
        if number != numbers.get(_CONTENTS, number):
            canvas.text(WIDTH - 30, HEIGHT + 16, "Contents", 8, MUTED, align=RIGHT)
            canvas.links.append(Link(WIDTH - 70, HEIGHT + 10, 42, 12, numbers[_CONTENTS]))
        canvas.text(WIDTH, HEIGHT + 16, str(number), 9, bold=True, align=RIGHT)
        bookmarks = [(0, chart.section)] * (chart.section not in ("", section))
        words = f"{chart.title} · {chart.line}" if "," in chart.line else chart.title
        bookmarks += [(int(bool(chart.section)), words)] * bool(words)
        section = chart.section
        # Past the short book, small grids are outlines. As text they would take twice as long.
        yield Page(canvas, tuple(bookmarks), number <= MOST_PAGES)


def first_sheet(pages: Sequence[Chart]) -> list[Chart]:
    """One game's sheet, or else the two best pages. One of break-even charts may come first."""
    ranked = sorted(
        (page for page in pages if page.priority < Priority.REFERENCE),
        key=lambda page: page.priority,
    )
    runs = _runs(ranked)
    long = next((r for r in runs[:2] if r[0].priority is Priority.SHEET and len(r) > 1), [])
    if len(long) > 2:
        return ranked[: ranked.index(long[-1]) + 1]
    return long or ranked[:2]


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
