#!/usr/bin/env python3
"""Measure pushfold against its targets and its peers. Needs Linux and the `benchmark` extra.

Name groups to run only those: `python scripts/benchmark.py counts nash`. Times are medians. The
tables and compiled code live in a scratch folder, so the user's cache is neither used nor changed.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

SCRATCH = tempfile.TemporaryDirectory(prefix="pushfold-benchmark-")
WORK = Path(SCRATCH.name)
os.environ |= {"PUSHFOLD_CACHE_DIR": str(WORK / "tables"), "NUMBA_CACHE_DIR": str(WORK / "code")}

import numpy as np  # noqa: E402 (Numba reads the environment when it is imported)

import pushfold  # noqa: E402

VERY_TIGHT = "66+,AT+,A8s+"
DISTINCT_MATCH_UPS = 47_008
# A child's peak memory starts from its parent's, so a small process stands between.
LAUNCHER = """
import os, subprocess, sys, time
start = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - start, usage.ru_maxrss / 1024)
sys.exit(bool(status))
"""


def report(work: str, measured: float, target: float | None = None, unit: str = "s") -> None:
    verdict = (
        ""
        if target is None
        else f"{target:>6g} {unit:<2} {'met' if measured <= target else 'MISSED'}"
    )
    print(f"{work:<62}{float(f'{measured:.3g}'):>9g} {unit:<2} {verdict}".rstrip(), flush=True)


def seconds(work: Callable[[], object], runs: int = 5, warm_up: bool = True) -> float:
    times = []
    for _ in range(runs + warm_up):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[warm_up:])


def process(*arguments: object, runs: int = 1, first: bool = False) -> tuple[float, float]:
    """Seconds and megabytes of `python ARGUMENTS`. A `first` run has no tables or compiled code."""
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    results = []
    for _ in range(runs):
        for folder in ("tables", "code") if first else ():
            shutil.rmtree(WORK / folder, ignore_errors=True)
        printed = subprocess.run(command, cwd=WORK, capture_output=True, check=True).stdout
        results.append([float(number) for number in printed.split()])
    elapsed, memory = np.median(results, axis=0)
    return elapsed, memory


program = partial(process, "-m", "pushfold")


def on_one_core(work: Callable[[], float]) -> float:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        return work()
    finally:
        os.sched_setaffinity(0, cores)


def counts() -> None:
    from pushfold.equity.patterns import plain_strengths
    from pushfold.equity.three_way import count_three_way
    from pushfold.equity.two_way import count_two_way

    def two_way() -> None:
        plain_strengths.cache_clear()
        count_two_way()

    report("all two-way counts, compiled", seconds(two_way, 15), 0.15)
    report("  on one core", on_one_core(partial(seconds, two_way, 15)))
    code = "from pushfold.equity.tables import *; sorted_three_way_counts()"
    elapsed, memory = process("-c", code, first=True)
    report("all three-way counts, first run, with compilation", elapsed, 20)
    report("  memory", memory, 2000, "MB")
    report("  on disk", sum(f.stat().st_size for f in (WORK / "tables").iterdir()) / 1e6, 60, "MB")
    report("  compiled", seconds(count_three_way, 1))
    report("  compiled, on one core", on_one_core(partial(seconds, count_three_way, 1, False)))


def break_even() -> None:
    question = ("breakeven", "--call", VERY_TIGHT)
    report("first breakeven, with compilation", program(*question, runs=3, first=True)[0], 8)
    report("breakeven, warm, whole process", program(*question, runs=15)[0], 0.4)
    report("  importing NumPy", process("-c", "import numpy", runs=15)[0])
    for call in (VERY_TIGHT, "perfect"):
        report(
            f"169-hand table, {call}",
            1000 * seconds(partial(pushfold.break_even, call), 99),
            2,
            "ms",
        )


def equity() -> None:
    flop = partial(pushfold.showdown_equity, "random", "random", board="Kc9c8d")
    report("every hand against every hand on a flop", seconds(flop, 15), 0.1)
    preflop = partial(pushfold.showdown_equity, "15%", "40%")
    report("two ranges before the flop", 1000 * seconds(preflop, 99), 5, "ms")


def xiapl() -> None:
    from xiapl import simulation
    from xiapl.range import try_parse_range

    options = simulation.SimulationOptions.exact()
    options.threads = len(os.sched_getaffinity(0))
    random = np.random.default_rng(0)
    deals = [1 << random.permutation(52)[:4].reshape(2, 2) for _ in range(40)]
    masks = [deal.sum(axis=1).tolist() for deal in deals]
    sample = seconds(lambda: [simulation.calculate_equity(m, 0, options) for m in masks], 1)
    report("xiapl: all match-ups, extrapolated from 40", sample / 40 * DISTINCT_MATCH_UPS)
    everything = try_parse_range(",".join(pushfold.read_range("random").hands))
    assert everything
    flop = partial(simulation.calculate_range_equity, everything, everything, 0b111, options)
    report("xiapl: every hand against every hand on a flop", seconds(flop, 3))


def nash() -> None:
    from scipy.optimize import linprog

    from pushfold.equity.tables import two_way_counts
    from pushfold.report.sets.loading import load_set
    from pushfold.report.sets.solving import solve_series
    from pushfold.strategy.table import Blinds

    def highs(stack: float) -> None:
        wins, ties, losses = np.moveaxis(two_way_counts(), 2, 0) / 1e8
        boards = wins + ties + losses
        constraints = np.hstack(((boards - stack * (wins - losses)).T, np.eye(169)))
        gains = np.concatenate((1.5 * boards.sum(axis=1), np.ones(169)))
        linprog(-gains, constraints, np.zeros(169), bounds=[(0, 1)] * 169 + [(None, 0)] * 169)

    spots = [seconds(partial(pushfold.solve_nash, [stack, stack])) for stack in range(1, 26)]
    report("heads-up Nash, the slowest spot of 1 to 25 bb", 1000 * max(spots), 20, "ms")
    chart = partial(solve_series, load_set("heads-up").nash[0], Blinds(), None)
    report("heads-up Nash, 241 depths", seconds(chart), 1.5)
    depths = np.linspace(1, 25, 241)
    report("  SciPy's HiGHS", seconds(lambda: list(map(highs, depths)), 1, False))
    three = ("nash", "--stacks", "14,6,9")
    program(*three)
    report("three seats, warm, whole process", program(*three, runs=9)[0], 1.5)
    nine = ("--stacks", "12,7,20,15,9,30,5,11,14", "--payouts", "30,20,14,10,8,6,5,4,3")
    elapsed, _ = program("nash", *nine, "--bb-ante", 1, runs=5)
    report("nine seats, unequal stacks, ICM, whole process", elapsed, 3)
    chart = partial(solve_series, load_set("9-max").nash[0], Blinds(), None)
    report("nine seats, chips, 19 depths", seconds(chart, 1, False), 40)


def model() -> None:
    """The largest gap between a seat's claimed EV and its EV over real deals."""
    for seats, stack in product((3, 6, 9), (3, 5, 10, 20)):
        result = pushfold.solve_nash([stack] * seats, bb_ante=1).verify(40_000_000)
        gap = max(abs((seat.dealt_ev or 0) - seat.ev) for seat in result.seats)
        error = max(seat.dealt_std_error or 0 for seat in result.seats)
        report(f"model, {seats} seats at {stack} bb (standard error {error:.4f})", gap, 0.01, "bb")


def charts() -> None:
    def build(text: str, first: bool = False) -> tuple[float, float]:
        (WORK / "set.toml").write_text(text)
        return program("charts", "set.toml", "--out", tempfile.mkdtemp(dir=WORK), first=first)

    whole = (Path(pushfold.__file__).parent / "report/sets/heads-up.toml").read_text()
    no_book = f'formats = ["png", "csv"]\n{whole}'
    elapsed, memory = build(no_book.partition("[call]")[0], first=True)
    report("42 break-even charts and their table, very first run", elapsed, 30)
    report("  memory", memory, 600, "MB")
    report("  after", build(no_book.partition("[call]")[0])[0], 10)
    program("nash", "--stack", 10)
    report("heads-up set, PNG and CSV", build(no_book)[0], 20)
    report("heads-up set, with its book and viewer", build(whole)[0], 40)
    for count in (30, 300):
        widths = [90 * (n + 1) / count for n in range(count)]
        elapsed, memory = build(f"format_version = 1\nbreakeven.top = {widths}")
        report(f"a set of {count} charts, with its book", elapsed)
        report("  memory", memory, unit="MB")


def viewer() -> None:
    from playwright.sync_api import sync_playwright

    path = Path(__file__).resolve().parents[1] / "charts" / "index.html"
    report("viewer with every bundled set", path.stat().st_size / 1e6, 8, "MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()

        def visit(view: str) -> None:
            page.goto("about:blank")
            page.goto(f"{path.as_uri()}#{view}")
            page.wait_for_selector("body[aria-busy=false]")

        report("  opens on the nine-seat charts", seconds(partial(visit, "game=9-max")), 1)
        for view, slider in (("game=9-max", "stack"), ("tab=breakeven", "top")):
            visit(view)
            times = [page.evaluate(REDRAW, [slider, step]) for step in range(19)]
            report(f"  redraws when the {slider} slider moves", statistics.median(times), 50, "ms")


# From the slider's event to just after the frame that shows it.
REDRAW = """async ([id, value]) => {
  const start = performance.now();
  Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input"));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""
GROUPS = {
    group.__name__: group
    for group in (counts, break_even, equity, xiapl, nash, model, charts, viewer)
}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(GROUPS):
        sys.exit(f"Choose from: {', '.join(GROUPS)}")
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["unknown"]
    print(f"{processor[0]}, {len(os.sched_getaffinity(0))} cores, Python {sys.version.split()[0]}")
    with SCRATCH:
        for name in sys.argv[1:] or GROUPS:
            GROUPS[name]()
