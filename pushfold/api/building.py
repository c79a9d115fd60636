"""Building sets: check the folder, solve, store, draw, and then write the viewer.

A run with nothing to do should not wait for the solver or the drawing to load, so each is imported
where it is first needed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pushfold.api.folders import earlier_results, folder_for, origin
from pushfold.api.receipts import Receipt
from pushfold.files import check_folder
from pushfold.ledger import Ledger
from pushfold.paper import paper_size
from pushfold.study.sets.definition import ChartSet
from pushfold.study.sets.marks import solver_mark
from pushfold.study.sets.storage import RESULTS_FILE, write_results
from pushfold.study.sets.workers import Workers


@dataclass(frozen=True)
class _Build:
    chart_set: ChartSet
    paper: tuple[float, float]
    short: bool
    out: Path

    @property
    def receipt(self) -> Receipt:
        recipe = (self.chart_set, self.paper, self.short)
        return Receipt(self.out, f"set {self.chart_set.name}", recipe)

    def claim(self, folder: Path) -> Ledger:
        from pushfold.report.output import claim_set
        from pushfold.study.sets.outline import outline

        planned, formats = outline(self.chart_set), self.chart_set.formats
        return claim_set(planned, earlier_results(folder), formats, folder, self.short)

    def run(self, folder: Path, workers: Workers) -> list[Path]:
        from pushfold.report.output import write_set
        from pushfold.study.sets.solving import solve_set

        path, earlier = folder / RESULTS_FILE, earlier_results(folder)
        still_right = earlier and earlier.solver == solver_mark()
        known = (*earlier.series, *earlier.spots) if earlier and still_right else ()
        results = solve_set(self.chart_set, known, workers)
        results = write_results(replace(results, origin=origin(self.chart_set, self.out)), path)
        return [path, *write_set(results, self.chart_set.formats, self.paper, folder, self.short)]


def write_sets(
    sets: Sequence[ChartSet], out: Path, paper: str | None, short: bool = False
) -> list[Path]:
    builds = [_Build(each, paper_size(paper or each.paper), short, out) for each in sets]
    check_folder(out)
    files = [build.receipt.files() for build in builds]
    folders: dict[int, Path] = {}
    for number, build in enumerate(builds):
        if not files[number]:
            folders[number] = folder_for(build.chart_set, out, taken=list(folders.values()))
    ledgers = [builds[number].claim(folder) for number, folder in folders.items()]
    if folders or not _viewer_receipt(out).files():
        from pushfold.viewer.page import claim_viewer

        ledgers.append(claim_viewer(out))
    for ledger in ledgers:  # only now that nothing is refused
        ledger.save()
    try:
        with Workers() as workers:
            for number, folder in folders.items():
                files[number] = builds[number].run(folder, workers)
                builds[number].receipt.keep(files[number])
    except KeyboardInterrupt:
        if any(files[number] for number in folders):
            _write_viewer(out)
        raise
    _write_viewer(out)
    return [*(file for of_set in files for file in of_set), out / "index.html"]


def _viewer_receipt(out: Path) -> Receipt:
    shown = sorted([*out.glob(f"*/{RESULTS_FILE}"), *out.glob("*/*.pdf")])
    return Receipt(out, "viewer", recipe=None, sources=shown)


def _write_viewer(out: Path) -> None:
    receipt = _viewer_receipt(out)
    if not receipt.files():
        from pushfold.viewer.page import write_viewer

        receipt.keep([write_viewer(out)])
