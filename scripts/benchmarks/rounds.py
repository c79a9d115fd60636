"""The whole round: its speed, its error against fresh flop solves, and whether it finishes."""

import time
from functools import partial

import numpy as np

from benchmarks.measuring import program, report
from benchmarks.sampled_cfr import sampled_cfr
from pushfold.preflop.flop_edges import FlopEdges
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.game import Game
from pushfold.preflop.judge import judge
from pushfold.preflop.model import Edges
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import solve
from pushfold.preflop.tree import Shape
from pushfold.processes import shared_map
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Payoffs
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table

UNEQUAL = (22, 9, 30, 14, 18, 7, 26, 12, 16)
PRIZES = (30, 20, 14, 10, 8, 7, 6, 5)
ANTE = Blinds(bb_ante=1)


def game(stacks: tuple[float, ...], blinds: Blinds, payoffs: Payoffs | None = None) -> Game:
    return Game(Spot(Table(stacks, blinds), payoffs or Chips()), Shape(), {})


def rounds() -> None:
    """Whole processes, with a warm cache."""

    def measure(work: str, target: float | None, most: float, *question: object) -> None:
        elapsed, memory = program("preflop", *question, runs=1 if most > 1000 else 3)
        report(work, elapsed, target)
        report("  memory", memory, most, "MB")

    report("the first heads-up round", program("preflop", "--stack", 9, first=True)[0])
    for seats in (3, 5):
        program("preflop", "--players", seats, "--stack", 5)
    measure("heads-up round, 15 bb", 2, 1000, "--stack", 15)
    start = time.perf_counter()
    ev, shares = sampled_cfr(game((15, 15), Blinds()))
    report(
        f"  plain sampled CFR (EV {ev:+.3f}, raises {shares[3]:.0%})", time.perf_counter() - start
    )
    measure("three seats, 25, 14 and 20 bb", 5, 1000, "--stacks", "25,14,20")
    stacks, prizes = (",".join(map(str, amounts)) for amounts in (UNEQUAL[:8], PRIZES))
    table = ("--stacks", stacks, "--payouts", prizes, "--bb-ante", 1)
    measure("eight unequal stacks, ICM", 30, 2000, *table)
    measure(
        "  one decision: the big blind against the button",
        None,
        2000,
        *table,
        "--after",
        "BTN raise",
        "--seat",
        "BB",
    )
    measure("nine seats, 20 bb", None, 2000, "--players", 9, "--stack", 20, "--bb-ante", 1)


def short_handed_rounds() -> None:
    """What a best response wins a hand, once the flops are solved for the ranges found."""
    for stacks, blinds in (
        *(((stack, stack), Blinds()) for stack in (6, 10, 15, 25)),
        ((30, 40), Blinds(ante=0.125)),
        ((15, 15, 15), Blinds()),
        ((30, 12, 22), ANTE),
    ):
        wins = judge(solve(game(stacks, blinds))).by_seat.max()
        name = f"{'/'.join(map(str, stacks))} bb, {blinds.antes_text}: a best response wins"
        report(name, wins, 0.015 if len(stacks) == 2 else 0.02, "bb")


def _judged(name: str, solved: Solved) -> None:
    verdict, worth = judge(solved), solved.game.blind_worth[solved.game.seat_of]
    gains, errors = ((row / worth)[solved.judged] for row in (verdict.each_time, verdict.gain_rms))
    report(f"{name}: the worst of {len(gains)} decisions", gains.max(), 0.015, "bb")
    report("  their mean", gains.mean(), 0.005, "bb")
    report("  those over 0.015", (gains > 0.015).sum(), 0, "")
    report(
        "  the median error of a close play's gain", np.median(errors[errors > 0.001]), None, "bb"
    )


def full_rounds() -> None:
    """The same each time, at every decision that comes up in 1 hand in 100."""
    for seats in (6, 9):
        stacks, bubble = UNEQUAL[-seats:], IcmPayoffs.of(PRIZES[: seats - 1], seats)
        bounties = Bounties(IcmPayoffs.of(PRIZES[:3], seats), (6.0,) * seats, 0, 0.5)
        _judged(f"{seats} seats, chips", solve(game(stacks, ANTE)))
        _judged(f"{seats} seats, bubble", solve(game(stacks, ANTE, bubble)))
        _judged(f"{seats} seats, bounties", solve(game(stacks, ANTE, bounties)))


def flops_in_chips() -> None:
    """What it would cost on a bubble to play the flop as if for chips."""

    def for_chips(game: Game) -> Edges:
        edges = FlopEdges(game)
        edges.risks[:] = 0
        return partial(edges.at, library=shipped_library())

    bubble = game((30, 8, 18), ANTE, IcmPayoffs.of((65, 35), 3))
    _judged("flops played for the prizes", solve(bubble))
    _judged("flops played as for chips", solve(bubble, flops=for_chips))


def random_game(seed: int) -> Game:
    """In turn: 4 to 9 seats, and chips, prizes, a satellite or bounties. Stacks are 2 to 100 bb."""
    random, seats, kind = np.random.default_rng((25, seed)), 4 + seed % 6, seed // 6 % 4
    stacks = np.exp(random.uniform(np.log(2), np.log(100), seats))
    if random.random() < 0.5:
        stacks = random.uniform(2, random.choice([15, 30, 100]), seats)
    paid = int(random.integers(2, seats))
    shares = np.ones(paid) / paid if kind == 2 else np.sort(random.dirichlet(np.ones(paid)))[::-1]
    icm = IcmPayoffs.of(tuple((100 * shares).tolist()), seats)
    bounties = Bounties(icm, tuple(random.uniform(2, 20, seats).tolist()), 0, 0.5)
    blinds = (Blinds(), Blinds(ante=0.125), ANTE)[random.integers(3)]
    return game(tuple(stacks.round(2).tolist()), blinds, (None, icm, icm, bounties)[kind])


def _timed(seed: int) -> tuple[float, float]:
    start = time.perf_counter()
    return solve(random_game(seed)).excess, time.perf_counter() - start


def round_convergence() -> None:
    """A table on each core at once, so each takes longer than it would alone."""
    solve(random_game(1))
    excesses, times = np.array(list(shared_map(_timed, range(100)))).T
    report("100 seeded tables: those that miss the solver's limit", (excesses > 1).sum(), 0, "")
    report("  the worst, in times that limit", excesses.max(), None, "")
    report("  the slowest", times.max())
    report("  the median", float(np.median(times)))


GROUPS = (rounds, short_handed_rounds, full_rounds, flops_in_chips, round_convergence)
