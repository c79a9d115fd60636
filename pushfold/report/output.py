"""Writing sets and single answers to a folder."""

from collections.abc import Collection, Generator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import pandas as pd

from pushfold.errors import InputError
from pushfold.files import check_folder
from pushfold.ledger import Ledger
from pushfold.paper import paper_size
from pushfold.processes import process_count, process_map
from pushfold.progress import track
from pushfold.report.books.book import book_pages, laid_out
from pushfold.report.books.contents import file_names, set_charts
from pushfold.report.books.pdf import Book
from pushfold.report.charts.chart import Chart, Priority, short_hash, slug
from pushfold.report.charts.csv_tables import csv_bytes
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.drawing.figures import png_bytes, svg_bytes
from pushfold.spot.positions import as_key
from pushfold.study.sets.results import SetResults

_LONGEST_WORDS = 40
_MANY_DRAWINGS = 40  # pages and pictures: enough to be worth starting other processes for


def write_answer(
    charts: Sequence[Chart],
    frame: pd.DataFrame,
    out: Path,
    paper: str,
    title: str = "",
    full: bool = False,
    more: Mapping[str, bytes] | None = None,
) -> list[Path]:
    """The PDF has the pages that make a sheet, or if `full` or there are none, all of them.

    `more` are other files, by their names or by their suffixes alone.
    """
    size = paper_size(paper)
    check_folder(out)
    if not charts:
        raise InputError("Posting leaves nobody a decision, so there is nothing to draw.")
    stem, several = answer_stem(charts, title), len(charts) > 1
    pictures = [
        (out / f"{stem}{f'-{slug(as_key(chart.part or chart.title))}' * several}.png", chart)
        for chart in charts
        if chart.as_picture
    ]
    table, book = out / f"{stem}.csv", out / f"{stem}.pdf"
    others = [(out / (stem * (name[0] == ".") + name), own) for name, own in (more or {}).items()]
    files = [*(path for path, _ in pictures), table, book, *(path for path, _ in others)]
    drawn = [chart for chart in charts if chart.draw]
    sheet = [chart for chart in drawn if chart.priority is Priority.SHEET]
    footer = title or next(laid_out("", drawn)).canvas.title
    pages = list(laid_out(footer, drawn if full or not sheet else sheet, title))
    loose = [*pictures, (table, Chart("", "", frame=lambda: frame))]
    contents = [*_contents(loose, {book: Book(footer, pages, size)}, title), *others]
    ledger = Ledger(out)
    ledger.claim(files, lambda: contents)
    with ledger:
        for path, content in contents:
            ledger.write(path, content)
    return files


def answer_stem(charts: Sequence[Chart], title: str = "") -> str:
    """The first words of the title or the first chart's name, and a hash of the whole question."""
    words = slug(title or as_key(charts[0].name))
    if len(words) > _LONGEST_WORDS:
        words = words[: _LONGEST_WORDS + 1].rsplit("-", 1)[0]
    asked = repr([(chart.name, chart.question) for chart in charts])
    return f"{words}-{short_hash(asked + title)}"


def claim_set(
    planned: SetResults,
    earlier: SetResults | None,
    formats: Sequence[str],
    paper: tuple[float, float],
    folder: Path,
    full: bool = False,
) -> Ledger:
    """Refuse if `write_set` would replace a file that is not ours.

    One that is not listed is ours if the `earlier` results, which are in the folder, give it.
    """
    loose = [path for path, _ in _loose_files(set_charts(planned), formats, folder)]
    ledger = Ledger(folder)
    ledger.claim(
        [*loose, *_books(formats, folder)],
        lambda: _contents(*_set_files(earlier, formats, paper, folder, full)) if earlier else (),
    )
    return ledger


def write_first(
    part: SetResults, planned: SetResults, formats: Sequence[str], folder: Path
) -> list[Path]:
    """The pictures and tables that this part of a set already gives."""
    whole, some = (_loose_files(set_charts(each), formats, folder) for each in (planned, part))
    names = {path: chart.name for path, chart in whole}
    loose = [(path, chart) for path, chart in some if names.get(path) == chart.name]
    _write(folder, loose, {})
    return [path for path, _ in loose]


def write_set(
    results: SetResults,
    formats: Sequence[str],
    paper: tuple[float, float],
    folder: Path,
    full: bool = False,
    written: Collection[Path] = (),
) -> list[Path]:
    """Pictures, tables and the book, which has its reference pages if it is `full`."""
    loose, books = _set_files(results, formats, paper, folder, full)
    _write(folder, [(path, chart) for path, chart in loose if path not in written], books)
    return [*(path for path, _ in loose), *books]


def _write(folder: Path, loose: Sequence[tuple[Path, Chart]], books: Mapping[Path, Book]) -> None:
    with Ledger(folder) as ledger, closing(_contents(loose, books)) as contents:
        for path, content in contents:
            ledger.write(path, content)


def _set_files(
    results: SetResults,
    formats: Sequence[str],
    paper: tuple[float, float],
    folder: Path,
    full: bool,
) -> tuple[list[tuple[Path, Chart]], dict[Path, Book]]:
    charts, name = set_charts(results), results.name
    return _loose_files(charts, formats, folder), {
        path: Book(name, list(laid_out(name, book_pages(results, charts, full))), paper)
        for path in _books(formats, folder)
    }


def _loose_files(
    charts: Sequence[Chart], formats: Sequence[str], folder: Path
) -> list[tuple[Path, Chart]]:
    jobs = [
        (chart, suffix)
        for chart in charts
        for suffix in ("png", "svg", "csv")
        if suffix in formats
        and (chart.frame if suffix == "csv" else chart.draw and chart.as_picture)
    ]
    names = file_names([(chart.name, suffix) for chart, suffix in jobs])
    return [(folder / name, chart) for name, (chart, _) in zip(names, jobs, strict=True)]


def _books(formats: Sequence[str], folder: Path) -> list[Path]:
    return [folder / f"{folder.name}.pdf"] * ("pdf" in formats)


def _contents(
    loose: Sequence[tuple[Path, Chart]], books: Mapping[Path, Book], title: str = ""
) -> Generator[tuple[Path, bytes], None, None]:
    suffixes = [path.suffix for path, _ in loose]
    drawings = len(loose) - suffixes.count(".csv") + sum(len(book.pages) for book in books.values())
    with process_map(process_count() if drawings > _MANY_DRAWINGS else 1) as spread:
        # The books take longest, so they are started first.
        parts = [spread(Book.drawn, book.parts()) for book in books.values()]
        contents = spread(
            _content, (_source(chart, path, title) for path, chart in loose), suffixes
        )
        for (path, book), drawn in zip(books.items(), parts, strict=True):
            yield path, book.bound(track(drawn, f"Printing {path.name}", len(book.parts())))
        for path, _ in track(loose, "Drawing the charts", len(loose)) if loose else ():
            yield path, next(contents)


def _source(chart: Chart, path: Path, title: str) -> Canvas | pd.DataFrame:
    if path.suffix == ".csv":
        assert chart.frame
        return chart.frame()
    assert chart.draw
    return Canvas.of(chart.draw, given_title=title)


def _content(source: Canvas | pd.DataFrame, suffix: str) -> bytes:
    if isinstance(source, pd.DataFrame):
        return csv_bytes(source)
    return png_bytes(source) if suffix == ".png" else svg_bytes(source)
