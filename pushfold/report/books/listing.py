"""A book's table of contents, in which every entry is a link."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import NamedTuple

from pushfold.paper import HEIGHT, WIDTH
from pushfold.report.charts.chart import Chart
from pushfold.report.drawing.canvas import MUTED, RIGHT, Canvas, Link
from pushfold.report.drawing.lettering import shorten, text_width
from pushfold.report.drawing.panels import chunks

_SIZE, _INDENT, _GAP, _NUMBER = 8.0, 10.0, 11.0, 20.0
_LINE, _TALLEST_LINE, _HEADING = 11.0, 13.0, 76.0
_LINES_ON_PAGE = int((HEIGHT - _HEADING) / _LINE)
_NEAR = 6  # lines
_LONGEST_LABEL, _MOST_COLUMNS, _GUTTER = 280.0, 3, 22.0


class ContentsEntry(NamedTuple):
    left: float
    width: float
    text: str
    chart: int | None  # its place among the charts; None for the label of a line
    is_heading: bool = False


ContentsLine = list[ContentsEntry]


def contents_pages(charts: Sequence[Chart]) -> list[Sequence[ContentsLine]]:
    lines: list[ContentsLine] = []
    for section, grouped in groupby(enumerate(charts), key=lambda pair: pair[1].section):
        numbered = list(grouped)
        lines.append([ContentsEntry(0, WIDTH, section, numbered[0][0], True)])
        tagged: dict[str, dict[str, int]] = {}
        for place, chart in numbered:
            if chart.line:
                tagged.setdefault(chart.line, {}).setdefault(chart.tag, place)
        if len(tagged) == len(numbered) == len({chart.title for _, chart in numbered}) > 1:
            # No two share a line, and their titles tell them apart.
            tagged, numbered = {}, [(place, replace(chart, line="")) for place, chart in numbered]
        titled = _titled([(c.listed_as or c.title, place) for place, c in numbered if not c.line])
        lines += [*_tagged(tagged), *titled] if numbered[0][1].line else [*titled, *_tagged(tagged)]
    # Evenly over the pages, and each begins with a heading where one is near.
    if not lines:
        return [[]]
    count = -(-len(lines) // (_LINES_ON_PAGE - _NEAR * (len(lines) > _LINES_ON_PAGE)))
    starts = []
    for even in (page * len(lines) // count for page in range(count)):
        near = range(even, max(even - _NEAR, -1), -1)
        starts.append(next((line for line in near if lines[line][0].is_heading), even))
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _titled(titles: Sequence[tuple[str, int]]) -> Iterator[ContentsLine]:
    """In as many columns as fit, each read downwards."""
    widest = max((text_width(title, _SIZE) for title, _ in titles), default=0) + _NUMBER + 1
    columns = max(min(int((WIDTH - _INDENT + _GUTTER) / (widest + _GUTTER)), _MOST_COLUMNS), 1)
    width, rows = (WIDTH - _INDENT + _GUTTER) / columns - _GUTTER, -(-len(titles) // columns)
    for row in range(rows):
        yield [
            ContentsEntry(_INDENT + column * (width + _GUTTER), width, *title)
            for column, title in enumerate(titles[row::rows])
        ]


def _tagged(tagged: dict[str, dict[str, int]]) -> Iterator[ContentsLine]:
    if not tagged:
        return
    labels = min(max(text_width(label, _SIZE) for label in tagged), _LONGEST_LABEL)
    left = _INDENT + labels + _GAP
    widest = max(text_width(tag, _SIZE) for tags in tagged.values() for tag in tags)
    width = min(widest + _NUMBER + 1, WIDTH - left)
    across = int((WIDTH - left + _GAP) / (width + _GAP))
    for label, tags in tagged.items():
        for row, some in enumerate(chunks(list(tags.items()), across)):
            entries = [
                ContentsEntry(left + n * (width + _GAP), width, *tag) for n, tag in enumerate(some)
            ]
            yield [ContentsEntry(_INDENT, labels + 1, label, None)] * (row == 0) + entries


def draw_contents(
    canvas: Canvas, top: float, lines: Sequence[ContentsLine], first_page: int
) -> float:
    """Returns where the page goes on."""
    step = min((HEIGHT - top) / max(len(lines), 1), _TALLEST_LINE)
    for number, line in enumerate(lines):
        y = top + (number + 0.5) * step
        for left, width, text, chart, is_heading in line:
            if chart is None:
                canvas.text(left, y, shorten(text, width, _SIZE), _SIZE, MUTED)
                continue
            size, page = _SIZE + is_heading, first_page + chart
            text = shorten(text, width - _NUMBER, size, is_heading)
            canvas.text(left, y, text, size, bold=is_heading)
            canvas.text(left + width, y, str(page), size, bold=True, align=RIGHT)
            canvas.links.append(Link(left, y - step / 2, width, step, page))
            start = left + text_width(text, size, is_heading) + 2
            end = left + width - text_width(str(page), size, True) - 2
            if end > start:
                canvas.box(start, y + 3, end - start, 0.3, "#c9cfd5")
    return top + step * len(lines)
