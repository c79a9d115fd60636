"""Building sets."""

import shutil
import sys
import tempfile
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from time import perf_counter

import pushfold
from benchmarks.measuring import WORK, process, program, report

BUNDLED = Path(pushfold.__file__).parent / "study/sets/bundled"
# Writes down the megabytes of a build's own peak, plus its largest helper's for each helper.
ALL_PROCESSES = """
import resource, sys, pushfold
from pushfold.processes import process_count
pushfold.make_charts(out=sys.argv[1])
own = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
helper = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
open("megabytes", "w").write(str((own + helper * process_count()) / 1024))
"""


def _folder() -> str:
    return tempfile.mkdtemp(dir=WORK)


def charts() -> None:
    def build(text: str, first: bool = False) -> tuple[float, float]:
        (WORK / "set.toml").write_text(text)
        return program("charts", "set.toml", "--out", _folder(), first=first)

    no_book = f'formats = ["png", "csv"]\n{(BUNDLED / "heads-up.toml").read_text()}'
    elapsed, memory = build(no_book.partition("[call]")[0], first=True)
    report("42 break-even charts and their table, very first run", elapsed, 30)
    report("  memory", memory, 600, "MB")
    report("  after", build(no_book.partition("[call]")[0])[0], 10)
    for count in (30, 300):
        widths = [90 * (n + 1) / count for n in range(count)]
        elapsed, memory = build(f"format_version = 1\nbreakeven.top = {widths}")
        report(f"a set of {count} charts, with its book", elapsed)
        report("  memory", memory, unit="MB")


def first_charts() -> None:
    """From nothing counted or compiled, until the run says that they are there."""
    for folder in ("tables", "code"):
        shutil.rmtree(WORK / folder, ignore_errors=True)
    command, start = (
        [sys.executable, "-m", "pushfold", "charts", "--out", _folder()],
        perf_counter(),
    )
    with Popen(command, stdout=DEVNULL, stderr=PIPE, text=True, cwd=WORK) as run:
        assert run.stderr
        for line in run.stderr:
            if "are ready" in line:
                report("the very first run: its break-even charts", perf_counter() - start, 10)
    report("  all of it", perf_counter() - start)


def default_set() -> None:
    program("preflop", "--stack", 10, "--out", _folder())  # so that nothing is left to compile
    report(
        "heads-up set, with its book and viewer",
        program("charts", "--out", out := _folder())[0],
        14,
    )
    report("  again, with nothing to solve", program("charts", "--out", out)[0])
    process("-c", ALL_PROCESSES, _folder())
    report("  memory, of all its processes", float((WORK / "megabytes").read_text()), 800, "MB")


def every_set() -> None:
    report("all the bundled sets", program("charts", "all", "--out", _folder())[0], 10 * 60)


GROUPS = (charts, first_charts, default_set, every_set)
