"""Writing sets and single answers to a folder."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

import pandas as pd

from pushfold.errors import InputError
from pushfold.files import check_folder
from pushfold.ledger import Ledger
from pushfold.paper import paper_size
from pushfold.progress import track
from pushfold.report.books.book import book_pages, write_book
from pushfold.report.books.contents import file_names, set_charts
from pushfold.report.charts.chart import Chart, mark, slug
from pushfold.report.charts.frames import csv_bytes
from pushfold.report.drawing.canvas import Canvas
from pushfold.report.formats.png import png_writer
from pushfold.report.unlisted import any_early_seat, holds_one_of, looks_unedited
from pushfold.spot.positions import as_key
from pushfold.study.sets.results import SetResults

Writer = Callable[[BinaryIO], object]

_LONGEST_WORDS = 40
_MOST_WAITING = 8  # files drawn but not yet written: a picture is 2 MB


def write_answer(charts: Sequence[Chart], frame: pd.DataFrame, out: Path, paper: str) -> list[Path]:
    size = paper_size(paper)
    check_folder(out)
    if not charts:
        raise InputError("Posting leaves nobody a decision, so there is nothing to draw.")
    stem = answer_stem(charts)
    jobs = [
        (
            chart,
            out / f"{stem}{f'-{slug(as_key(chart.part or chart.title))}' * (len(charts) > 1)}.png",
        )
        for chart in charts
        if chart.as_picture
    ]
    jobs.append((Chart("", "", frame=lambda: frame), out / f"{stem}.csv"))
    files = [*(path for _, path in jobs), out / f"{stem}.pdf"]

    def is_ours(path: Path) -> bool:
        return holds_one_of(path, [csv_bytes(frame)]) if path == files[-2] else looks_unedited(path)

    ledger = Ledger(out)
    ledger.claim(files, is_ours)
    with _saving(ledger) as save:
        for chart, path in jobs:
            save(path, _writer(chart, path.suffix))
        with ledger.replacing(files[-1]) as file:
            write_book(stem, [chart for chart in charts if chart.draw], file, size)
    return files


def answer_stem(charts: Sequence[Chart]) -> str:
    """The first words of the first chart's name, and a mark of the whole question."""
    words = slug(as_key(charts[0].name))
    if len(words) > _LONGEST_WORDS:
        words = words[: _LONGEST_WORDS + 1].rsplit("-", 1)[0]
    return f"{words}-{mark(repr([(chart.name, chart.question) for chart in charts]))}"


def claim_set(
    planned: SetResults,
    earlier: SetResults | None,
    formats: Sequence[str],
    folder: Path,
    short: bool = False,
) -> Ledger:
    """Refuse if `write_set` would replace a file that is not ours. `earlier` is in the folder."""

    @cache
    def earlier_tables() -> dict[str, list[Chart]]:
        tables: dict[str, list[Chart]] = {}
        for path, chart in _loose_files(set_charts(earlier) if earlier else [], ["csv"], folder):
            tables.setdefault(any_early_seat(path.name), []).append(chart)
        return tables

    def is_ours(path: Path) -> bool:
        if path.suffix != ".csv":
            return bool(earlier) and looks_unedited(path)
        charts = earlier_tables().get(any_early_seat(path.name), [])
        return holds_one_of(path, (csv_bytes(chart.frame()) for chart in charts if chart.frame))

    loose = [path for path, _ in _loose_files(set_charts(planned), formats, folder)]
    ledger = Ledger(folder)
    ledger.claim([*loose, *_books(formats, folder, short)], is_ours)
    return ledger


def write_set(
    results: SetResults,
    formats: Sequence[str],
    paper: tuple[float, float],
    folder: Path,
    short: bool = False,
) -> list[Path]:
    """Pictures, tables and the book. `short` adds a second book, of the front pages alone."""
    charts = set_charts(results)
    loose, books = _loose_files(charts, formats, folder), _books(formats, folder, short)
    ledger = Ledger(folder)
    with _saving(ledger) as save:
        for path, chart in track(loose, f"Drawing {folder.name}", len(loose)):
            save(path, _writer(chart, path.suffix))
        for path, is_short in books.items():
            with ledger.replacing(path) as file:
                write_book(results.name, book_pages(results, charts, is_short), file, paper)
    return [*(path for path, _ in loose), *books]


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


def _books(formats: Sequence[str], folder: Path, short: bool) -> dict[Path, bool]:
    """Each with whether it is the short one."""
    endings = [""] * ("pdf" in formats) + ["-short"] * short
    return {folder / f"{folder.name}{ending}.pdf": bool(ending) for ending in endings}


def _writer(chart: Chart, suffix: str) -> Writer:
    if suffix == ".csv":
        assert chart.frame
        content = csv_bytes(chart.frame())
    else:
        assert chart.draw
        canvas = Canvas.of(chart.draw)
        if suffix == ".png":
            return png_writer(canvas)
        from pushfold.report.formats.svg import svg_bytes

        content = svg_bytes(canvas)
    return lambda file: file.write(content)


@contextmanager
def _saving(ledger: Ledger) -> Iterator[Callable[[Path, Writer], None]]:
    """Files are packed and written by other threads, which need no GIL for it, while this draws."""
    waiting: deque[Future[None]] = deque()

    def write(path: Path, writer: Writer) -> None:
        with ledger.replacing(path) as file:
            writer(file)

    def save(path: Path, writer: Writer) -> None:
        waiting.append(threads.submit(write, path, writer))
        if len(waiting) > _MOST_WAITING:
            waiting.popleft().result()

    with ledger, ThreadPoolExecutor(2) as threads:
        yield save
        for written in waiting:
            written.result()
