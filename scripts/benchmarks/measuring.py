"""Clocks, scales and the scratch folder that every group shares."""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from pushfold.solving.cache import solves_folder

WORK = Path(os.environ["PUSHFOLD_CACHE_DIR"]).parent  # see scripts/benchmark.py
ROOT = Path(__file__).resolve().parents[2]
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


def forget_solves() -> None:
    """Before each timed run, which would otherwise only read what the last one kept."""
    shutil.rmtree(solves_folder(), ignore_errors=True)


def seconds(work: Callable[[], object], runs: int = 5, warm_up: bool = True) -> float:
    times = []
    for _ in range(runs + warm_up):
        forget_solves()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times[warm_up:])


def process(
    *arguments: object, runs: int = 1, first: bool = False, kept: bool = False
) -> tuple[float, float]:
    """Seconds and megabytes of `python ARGUMENTS`.

    A `first` run has no tables or compiled code, and only a `kept` one has any solves.
    """
    command = [sys.executable, "-c", LAUNCHER, sys.executable, *map(str, arguments)]
    results = []
    compileall.compile_dir(ROOT / "pushfold", quiet=1)  # as pip does
    for _ in range(runs):
        if not kept:
            forget_solves()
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
