"""Writing sets and single answers to a folder."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd

from pushfold.errors import InputError
from pushfold.files import check_folder, replacing
from pushfold.progress import track
from pushfold.report.book import write_book, write_pdf
from pushfold.report.canvas import Canvas, house_style
from pushfold.report.chart import Chart, slug
from pushfold.report.contents import file_names, set_charts
from pushfold.report.frames import csv_bytes
from pushfold.report.paper import paper_size
from pushfold.report.sets.definition import ChartSet
from pushfold.report.sets.solving import solve_set
from pushfold.report.storage import RESULTS_FILE, read_results, write_results
from pushfold.report.viewer.page import check_replaceable, write_viewer


def write_sets(sets: Sequence[ChartSet], out: Path, paper: str | None) -> list[Path]:
    papers = [paper_size(paper or chart_set.paper) for chart_set in sets]
    check_folder(out)
    check_replaceable(out)
    files = []
    for chart_set, size in zip(sets, papers, strict=True):
        folder = _folder_for(chart_set.name, out)
        check_folder(folder)
        write_results(solve_set(chart_set), folder / RESULTS_FILE)
        # Drawing from the file proves that it holds all that a later run's viewer will need.
        results = read_results(folder / RESULTS_FILE)
        charts = set_charts(results)
        with house_style():
            files += [folder / RESULTS_FILE, *_write_charts(charts, chart_set.formats, folder)]
            if "pdf" in chart_set.formats:
                files.append(folder / f"{folder.name}.pdf")
                write_book(results, charts, files[-1], size)
    return [*files, write_viewer(out)]


def write_answer(charts: Sequence[Chart], frame: pd.DataFrame, out: Path, paper: str) -> list[Path]:
    size = paper_size(paper)
    check_folder(out)
    if not charts:
        raise InputError("Posting leaves nobody a decision, so there is nothing to draw.")
    # The first chart's name holds the question. Its mark keeps two questions' files apart.
    stem = slug(charts[0].name, unique=True)
    files = []
    with house_style():
        for chart in charts:
            if chart.as_picture:
                part = f"-{slug(chart.title)}" if len(charts) > 1 else ""
                files.append(_write_one(chart, out / f"{stem}{part}.png"))
        files.append(_write_one(Chart("", "", frame=lambda: frame), out / f"{stem}.csv"))
        files.append(out / f"{stem}.pdf")
        write_pdf(charts[0].title, [chart.draw for chart in charts if chart.draw], files[-1], size)
    return files


def _folder_for(name: str, out: Path) -> Path:
    """The set's plain name, unless a set with a like name has taken it."""
    folder = out / slug(name)
    with suppress(InputError):
        if read_results(folder / RESULTS_FILE).name != name:
            return out / slug(name, unique=True)
    return folder


def _write_charts(charts: Sequence[Chart], formats: Sequence[str], folder: Path) -> list[Path]:
    jobs = [
        (chart, suffix)
        for chart in charts
        for suffix in ("png", "svg", "csv")
        if suffix in formats
        and (chart.frame if suffix == "csv" else chart.draw and chart.as_picture)
    ]
    names = file_names([(chart.name, suffix) for chart, suffix in jobs])
    named = track(zip(jobs, names, strict=True), f"Drawing {folder.name}", len(jobs))
    return [_write_one(chart, folder / name) for (chart, _), name in named]


def _write_one(chart: Chart, path: Path) -> Path:
    with replacing(path) as file:
        if path.suffix == ".csv" and chart.frame:
            file.write(csv_bytes(chart.frame()))
        elif chart.draw:
            canvas = Canvas()
            chart.draw(canvas)
            canvas.save_picture(file, path.suffix[1:])
    return path
