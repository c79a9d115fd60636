"""The whole round: its speed, and its error at some usual tables."""

import time
from functools import partial
from typing import Any

from benchmarks.measuring import program, report, seconds
from benchmarks.sampled_cfr import sampled_cfr
from benchmarks.soundness import MOST_GAINED, MOST_GAINED_IF_RARE, best_response
from pushfold import solve_preflop
from pushfold.preflop.actions import Sizes
from pushfold.preflop.game import Game
from pushfold.preflop.judge import judge
from pushfold.preflop.solved import Solved
from pushfold.preflop.solver import solve
from pushfold.preflop.tree import Shape
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips, Payoffs
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

UNEQUAL = (22, 9, 30, 14, 18, 7, 26, 12, 16)
PRIZES = (30, 20, 14, 10, 8, 7, 6, 5)
ANTE = Blinds(bb_ante=1)


def game(stacks: tuple[float, ...], blinds: Blinds, payoffs: Payoffs | None = None) -> Game:
    spot = Spot(Table(stacks, blinds), payoffs or Chips())
    return Game(spot, Shape(Sizes().played_for(spot.payoffs)), {})


def rounds() -> None:
    """Whole processes, with the tables counted and no solve kept."""

    def measure(work: str, target: float | None, *question: object, runs: int = 3) -> None:
        elapsed, memory = program("preflop", *question, runs=runs)
        report(work, elapsed, target)
        report("  memory", memory, 600, "MB")

    def warm(target: float, stacks: tuple[float, ...], **question: Any) -> None:
        report(
            "  in a warm process", seconds(partial(solve_preflop, stacks, **question), 3), target
        )

    report("the first heads-up round", program("preflop", "--stack", 9, first=True)[0])
    for seats in (3, 5):
        program("preflop", "--players", seats, "--stack", 22)
    measure("heads-up round, 15 bb", 2, "--stack", 15)
    start = time.perf_counter()
    ev, shares = sampled_cfr(game((15, 15), Blinds()))
    report(
        f"  plain sampled CFR (EV {ev:+.3f}, raises {shares[3]:.0%})", time.perf_counter() - start
    )
    measure("three seats of 20 bb", 1.3, *(table := ("--players", 3, "--stack", 20)))
    again, _ = program("preflop", *table, "--hand", "A5s", runs=5, kept=True)
    report("  another hand at that table", again, 0.6)
    warm(0.3, (20,) * 3)
    stacks, prizes = (",".join(map(str, amounts)) for amounts in (UNEQUAL[:8], PRIZES))
    final = ("--stacks", stacks, "--payouts", prizes, "--bb-ante", 1)
    measure("eight unequal stacks, ICM", 6, *final, runs=1)
    measure("one decision there", 2.3, *final, "--after", "BTN raise", "--seat", "BB")
    warm(1, UNEQUAL[:8], payouts=PRIZES, bb_ante=1, after="BTN raise", seat="BB")
    nine, limps = ("--players", 9, "--stack", 20), "UTG limp, UTG1 limp, UTG2 limp, LJ limp"
    measure("four limpers of nine", None, *nine, "--after", limps, "--seat", "BTN", runs=1)
    measure("nine seats, 20 bb", 5, *nine, "--bb-ante", 1, runs=1)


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
    for gains, limit in zip(best_response(solved), (MOST_GAINED, MOST_GAINED_IF_RARE), strict=True):
        report(f"{name}: the worst of {len(gains)} decisions", gains.max(), limit, "bb")
        report("  their mean", gains.mean(), None, "bb")
        report(f"  those over {limit}", (gains > limit).sum(), 0, "")


def full_rounds() -> None:
    """The same each time, at common decisions and at rarer ones."""
    for seats in (6, 9):
        stacks, bubble = UNEQUAL[-seats:], IcmPayoffs.of(PRIZES[: seats - 1], seats)
        bounties = Bounties(IcmPayoffs.of(PRIZES[:3], seats), (6.0,) * seats, 0, 0.5)
        _judged(f"{seats} seats, chips", solve(game(stacks, ANTE)))
        _judged(f"{seats} seats, bubble", solve(game(stacks, ANTE, bubble)))
        _judged(f"{seats} seats, bounties", solve(game(stacks, ANTE, bounties)))


GROUPS = (rounds, short_handed_rounds, full_rounds)
