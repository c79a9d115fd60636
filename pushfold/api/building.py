"""Building sets: check the folder, solve, store, draw, and then write the viewer."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pushfold.api.folders import earlier_results, folder_for, origin
from pushfold.files import check_folder
from pushfold.paper import paper_size
from pushfold.processes import one_pool
from pushfold.report.output import claim_set, write_set
from pushfold.study.sets.definition import ChartSet
from pushfold.study.sets.outline import outline
from pushfold.study.sets.solving import solve_set
from pushfold.study.sets.storage import RESULTS_FILE, write_results
from pushfold.study.sets.unfinished import unfinished_build
from pushfold.viewer.page import claim_viewer, write_viewer


def write_sets(
    sets: Sequence[ChartSet], out: Path, paper: str | None, full: bool | None = None
) -> list[Path]:
    """`paper` and `full` override each set's own."""
    sizes = [paper_size(paper or chart_set.paper) for chart_set in sets]
    check_folder(out)
    folders: list[Path] = []
    for chart_set in sets:
        folders.append(folder_for(chart_set, out, taken=folders))
    books = [
        (chart_set.formats, size, folder, chart_set.full if full is None else full)
        for chart_set, size, folder in zip(sets, sizes, folders, strict=True)
    ]
    ledgers = [
        claim_set(outline(chart_set), earlier_results(folder), *book)
        for chart_set, folder, book in zip(sets, folders, books, strict=True)
    ]
    for ledger in (*ledgers, claim_viewer(out)):  # only now that nothing is refused
        ledger.save()
    files: list[Path] = []
    try:
        with one_pool(), unfinished_build(out) as unfinished:
            for chart_set, folder, book in zip(sets, folders, books, strict=True):
                solved = solve_set(chart_set, earlier_results(folder), unfinished)
                solved = replace(solved, origin=origin(chart_set, out))
                results = write_results(solved, folder / RESULTS_FILE)
                files += [folder / RESULTS_FILE, *write_set(results, *book)]
    except KeyboardInterrupt:
        if files:
            write_viewer(out)
        raise
    return [*files, write_viewer(out)]
