"""The solver's speed."""

import time
from functools import partial

import numpy as np

import pushfold
from benchmarks.measuring import program, report, seconds
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

UNEQUAL = (12, 8, 20, 15, 9, 30, 8.5, 11, 14)
PRIZES = (30, 20, 14, 10, 8, 6, 5, 4, 3)


def nash() -> None:
    from scipy.optimize import linprog

    from pushfold.equity.tables import two_way_counts
    from pushfold.study.sets.setting import Setting
    from pushfold.study.sets.solving import solve_series

    def highs(stack: float) -> None:
        wins, ties, losses = np.moveaxis(two_way_counts(), 2, 0) / 1e8
        boards = wins + ties + losses
        constraints = np.hstack(((boards - stack * (wins - losses)).T, np.eye(169)))
        gains = np.concatenate((1.5 * boards.sum(axis=1), np.ones(169)))
        linprog(-gains, constraints, np.zeros(169), bounds=[(0, 1)] * 169 + [(None, 0)] * 169)

    spots = [seconds(partial(pushfold.solve_nash, [stack, stack])) for stack in range(1, 26)]
    report("heads-up Nash, the slowest spot of 1 to 25 bb", 1000 * max(spots), 20, "ms")
    depths = np.linspace(1, 25, 241)
    chart = partial(solve_series, Setting(2, tuple(depths.tolist()), Blinds()))
    report("heads-up Nash, 241 depths", seconds(chart), 1.5)
    report("  SciPy's HiGHS", seconds(lambda: list(map(highs, depths)), 1, False))
    chart = partial(solve_series, Setting(9, tuple(map(float, range(2, 21))), Blinds()))
    pushfold.solve_nash([10] * 4)
    report("nine seats, chips, 19 depths", seconds(chart, 1, False), 40)


def full_tables() -> None:
    """Whole processes, with a warm cache."""

    def measure(work: str, target: float, *question: object) -> None:
        elapsed, memory = program("nash", *question, runs=3)
        report(work, elapsed, target)
        report("  memory", memory, 600, "MB")

    for seats in (3, 5):  # counts and compiles
        program("nash", "--players", seats, "--stack", 4)
    measure("three seats", 0.8, "--stacks", "14,6,9")
    stacks, prizes = (",".join(map(str, amounts)) for amounts in (UNEQUAL, PRIZES))
    measure(
        "nine unequal stacks, ICM", 1.2, "--stacks", stacks, "--payouts", prizes, "--bb-ante", 1
    )
    solving = partial(pushfold.solve_nash, UNEQUAL, payouts=PRIZES, bb_ante=1)
    report("  in a warm process", seconds(solving), 0.5)
    measure("nine seats at 3 bb", 4, "--players", 9, "--stack", 3, "--bb-ante", 1)
    table = ("nash", "--players", 8, "--stack", 15, "--bb-ante", 1)
    unopened, _ = program(*table, runs=3)
    report("eight seats at 15 bb", unopened)
    report(
        "  after the first seat's raise", program(*table, "--open", "UTG=15%", runs=3)[0], unopened
    )


def ten_seats() -> None:
    program("nash", "--players", 5, "--stack", 4)  # counts and compiles
    prizes = "--payouts", ",".join(map(str, PRIZES))
    for name, stacks, command, *more in (
        ("nash, 10 bb", (10,) * 10, "nash"),
        ("nash, 3 bb", (3,) * 10, "nash"),
        ("nash, unequal with prizes", (17, *UNEQUAL), "nash", *prizes),
        ("preflop, one decision there", (17, *UNEQUAL), "preflop", *prizes, "--seat", "LJ"),
        ("preflop, all of 20 bb", (20,) * 10, "preflop"),
    ):
        nine, ten = (
            program(command, "--stacks", ",".join(map(str, own)), "--bb-ante", 1, *more)[0]
            for own in (stacks[1:], stacks)
        )
        report(f"{name}: ten seats take {ten:.1f} s, in times nine", ten / nine, 2, "")


def random_spot(seed: int) -> Spot:
    """In turn: 3 to 9 seats, and chips, prizes or a satellite. Stacks are from 1 to 60 bb."""
    random, seats, kind = np.random.default_rng((13, seed)), 3 + seed % 7, seed % 3
    if random.random() < 0.5:
        stacks = np.exp(random.uniform(0, np.log(60), seats))
    else:
        stacks = random.uniform(1, random.choice([15, 30, 60]), seats)
    paid = int(random.integers(2, seats + (kind == 1)))
    shares = np.sort(random.dirichlet(np.ones(paid)))[::-1] if kind == 1 else np.ones(paid) / paid
    blinds = (Blinds(), Blinds(ante=0.125), Blinds(bb_ante=1))[random.integers(3)]
    payoffs = IcmPayoffs.of(tuple((100 * shares).tolist()), seats) if kind else Chips()
    return Spot(Table(tuple(stacks.round(2).tolist()), blinds), payoffs)


def convergence() -> None:
    solve(Game(random_spot(1)))
    times, failures = [], 0
    for seed in range(300):
        start = time.perf_counter()
        failures += not solve(Game(random_spot(seed))).converged
        times.append(time.perf_counter() - start)
    report("300 seeded spots: those that did not converge", failures, 0, "")
    report("  the slowest", max(times), 10)
    report("  the median", float(np.median(times)))


GROUPS = (nash, full_tables, ten_seats, convergence)
