"""Pages bound as a PDF. Matplotlib draws them, and pypdf adds the links and the bookmarks."""

from collections.abc import Iterable, Sequence
from io import BytesIO
from math import ceil
from typing import NamedTuple

import matplotlib
from matplotlib.backends.backend_pdf import PdfPages
from pypdf import PdfWriter
from pypdf.annotations import Link

from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.figures import house_style, page, page_corner
from pushfold.report.drawing.lettering import printable
from pushfold.report.drawing.panels import chunks

_LONGEST_PART, _WORTH_SPLITTING = 64, 16  # pages. Each part carries its own copy of the font.


class Page(NamedTuple):
    canvas: Canvas
    bookmarks: tuple[tuple[int, str], ...] = ()  # each one's level, 0 or 1, and title
    all_text: bool = True  # if not, small grids are outlines, which cannot be searched


class Book(NamedTuple):
    title: str
    pages: Sequence[Page]
    paper: tuple[float, float]

    def parts(self) -> list["Book"]:
        """For several processes to draw at once."""
        count = max(ceil(len(self.pages) / _LONGEST_PART), 1 + (len(self.pages) > _WORTH_SPLITTING))
        size = ceil(len(self.pages) / count)
        return [self._replace(pages=pages) for pages in chunks(self.pages, size)]

    def drawn(self) -> bytes:
        with house_style(), PdfPages(content := BytesIO()) as pdf:
            for canvas, _, all_text in self.pages:
                pdf.savefig(page(canvas, self.paper, all_text))
        return content.getvalue()

    def bound(self, parts: Iterable[bytes]) -> bytes:
        """From its `parts`, `drawn`. It has no date, so the same book is the same bytes."""
        pdf = PdfWriter()
        for part in parts:
            pdf.append(BytesIO(part))
        producer = f"Matplotlib {matplotlib.__version__} and pypdf"
        pdf.metadata = {
            "/Title": printable(self.title),
            "/Creator": "pushfold",
            "/Producer": producer,
        }
        self._add_links(pdf)
        self._add_bookmarks(pdf)
        pdf.compress_identical_objects()  # matplotlib repeats each marker's shape on every page
        pdf.write(content := BytesIO())
        return content.getvalue()

    def _add_links(self, pdf: PdfWriter) -> None:
        for number, (canvas, _, _) in enumerate(self.pages):
            left, down = page_corner(canvas, self.paper)
            for x, y, width, height, target in canvas.links:
                top = self.paper[1] - down - y
                area = round(left + x), round(top - height), round(left + x + width), round(top)
                pdf.add_annotation(number, Link(rect=area, target_page_index=target - 1))

    def _add_bookmarks(self, pdf: PdfWriter) -> None:
        section = None
        for number, (_, bookmarks, _) in enumerate(self.pages):
            for level, text in bookmarks:
                parent = section if level else None
                item = pdf.add_outline_item(
                    title=printable(text), page_number=number, parent=parent, is_open=False
                )
                section = parent or item
                pdf.page_mode = "/UseOutlines"
