"""Charts bound as a PDF. A set's book has a guide and contents before them."""

from collections.abc import Iterator, Sequence
from functools import partial

from pushfold.paper import HEIGHT, WIDTH
from pushfold.report.books.guide import draw_guide
from pushfold.report.books.listing import contents_pages, draw_contents
from pushfold.report.books.pdf import Page
from pushfold.report.charts.chart import Chart
from pushfold.report.drawing.canvas import MUTED, RIGHT, Canvas, Link
from pushfold.report.drawing.lettering import shorten
from pushfold.study.sets.results import SetResults

_CONTENTS = "the contents"  # the name of its first page
# Past this many pages, small grids outside the front pages are drawn as outlines. As text they
# would more than double the time that a set takes.
_LONG_BOOK = 24


def book_pages(results: SetResults, charts: Sequence[Chart], short: bool = False) -> list[Chart]:
    """`short` keeps only the guide and the front pages."""
    charts = [chart for chart in charts if chart.draw and chart.in_book]
    guide = Chart("", "How to read the charts", draw=partial(draw_guide, results))
    front = [chart for chart in charts if chart.front]
    if short:
        return [guide, *front]
    listed = contents_pages(charts)
    first = 2 + len(listed)
    last = first + len(front) - 1
    advice = f"Most players need only pages {first}-{last}: print just those."
    if len(front) < 2 or len(front) == len(charts):
        advice = f"Most players need only page {first}: print just that." * (
            len(front) < len(charts)
        )
    subtitle = f"{shorten(results.name, WIDTH / 3, 11)}. {advice}".rstrip(". ") + "." * bool(advice)
    contents = [
        Chart(
            "" if n else _CONTENTS,
            "" if n else "Contents",
            draw=partial(draw_contents, subtitle, lines, first),
        )
        for n, lines in enumerate(listed)
    ]
    return [guide, *contents, *charts]


def laid_out(title: str, charts: Sequence[Chart]) -> Iterator[Page]:
    """Each with its bookmarks, and a footer that has the `title`."""
    numbers = {chart.name: n for n, chart in reversed(list(enumerate(charts, 1))) if chart.name}
    section = ""
    for number, chart in enumerate(charts, 1):
        assert chart.draw
        canvas = Canvas.of(chart.draw, numbers)
        canvas.text(0, HEIGHT + 16, shorten(f"pushfold · {title}", WIDTH - 110, 8), 8, MUTED)
        if number > numbers.get(_CONTENTS, number):
            canvas.text(WIDTH - 30, HEIGHT + 16, "Contents", 8, MUTED, align=RIGHT)
            canvas.links.append(Link(WIDTH - 70, HEIGHT + 10, 42, 12, numbers[_CONTENTS]))
        canvas.text(WIDTH, HEIGHT + 16, str(number), 9, bold=True, align=RIGHT)
        bookmarks = [(0, chart.section)] * (chart.section not in ("", section))
        words = f"{chart.title} · {chart.line}" if chart.front and chart.line else chart.title
        bookmarks += [(int(bool(chart.section)), words)] * bool(words)
        section = chart.section
        yield Page(canvas, tuple(bookmarks), chart.front or len(charts) <= _LONG_BOOK)
