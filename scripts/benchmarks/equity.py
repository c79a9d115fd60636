"""The counts and equities, beside a C++ library."""

import os
from functools import partial

import numpy as np

import pushfold
from benchmarks.measuring import WORK, on_one_core, process, report, seconds

DISTINCT_MATCH_UPS = 47_008


def counts() -> None:
    from pushfold.equity.patterns import plain_strengths
    from pushfold.equity.three_way import count_three_way
    from pushfold.equity.two_way import count_two_way

    def two_way() -> None:
        plain_strengths.cache_clear()
        count_two_way()

    report("all two-way counts, compiled", seconds(two_way, 15), 0.15)
    report("  on one core", on_one_core(partial(seconds, two_way, 15)))
    code = "from pushfold.equity.triples import *; sorted_three_way_counts()"
    elapsed, memory = process("-c", code, first=True)
    report("all three-way counts, first run, with compilation", elapsed, 20)
    report("  memory", memory, 2000, "MB")
    report("  on disk", sum(f.stat().st_size for f in (WORK / "tables").iterdir()) / 1e6, 60, "MB")
    report("  compiled", seconds(count_three_way, 1))
    report("  compiled, on one core", on_one_core(partial(seconds, count_three_way, 1, False)))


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


GROUPS = (
    counts,
    equity,
    xiapl,
)
