"""Full tables against real deals: the claimed less the dealt gain of the close hands.

A whole table's deals seldom come to any one decision, and the worst of a hundred decisions would be
their noise. So each is dealt alone, until that noise is well under the bound that it is held to.
"""

from typing import NamedTuple

import numpy as np

from benchmarks.measuring import report
from benchmarks.nash import PRIZES, UNEQUAL
from pushfold.cards import Flags
from pushfold.nash.game import Game
from pushfold.nash.solver import solve
from pushfold.nash.valuation import Valuation
from pushfold.pricing.ranking import read_range
from pushfold.spot.accuracy import CLOSE, COMMON, push_fold_error, real_game_error
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Opening, Spot
from pushfold.spot.table import Blinds, Table

NOISE = 0.25  # a hand's standard error, as a share of the bound
FIRST_DEALS, MOST_DEALS = 10_000, 30_000_000
RAREST, RARE_TRIED = 2e-5, 12  # of all deals; and how many of each kind at a table


class Measured(NamedTuple):
    """One decision, in big blinds' worth."""

    name: str
    mean: float
    std_error: float  # of the mean
    rms: float
    bound: float


def tables() -> dict[str, Spot]:
    def spot(*stacks: float, opening: Opening | None = None, prizes: bool = False) -> Spot:
        payoffs = IcmPayoffs.of(PRIZES[: len(stacks)], len(stacks)) if prizes else Chips()
        return Spot(Table(stacks, Blinds(bb_ante=1)), payoffs, opening)

    raised = Opening(1, 2.2, tuple(read_range("20%").hand_weights.tolist()))
    return {
        **{
            f"{seats} seats at {stack} bb": spot(*[stack] * seats)
            for seats, stack in ((4, 5), (9, 3), (9, 5), (9, 10), (6, 20))
        },
        "6 seats of 2 to 25 bb": spot(2.5, 25, 3, 20, 2, 12),
        "9 unequal seats, ICM": spot(*UNEQUAL, prizes=True),
        "8 seats at 15 bb, after a raise": spot(*[15] * 8, opening=raised),
    }


def measure(solved: Valuation, number: int) -> Measured:
    from pushfold.nash.simulation import deal_to

    game, decision = solved.game, solved.game.decisions[number]
    worth = game.blind_worth[decision.seat]
    bound = push_fold_error(game.spot, decision, solved.hand_reach[number].sum())
    noise = np.nanmean(deal_to(solved, number, FIRST_DEALS, seed=0).hand_std_errors[number]) / worth
    deals = int(min(FIRST_DEALS * max(noise / (NOISE * bound), 1) ** 2, MOST_DEALS))
    dealt = deal_to(solved, number, deals, seed=1)
    columns = dealt.gain_errors, dealt.gain_std_errors, dealt.gain_rms
    mean, std_error, rms = (float(column[number] / worth) for column in columns)
    return Measured(decision.name, mean, std_error, rms, bound)


def judge(solved: Valuation) -> None:
    game, reach = solved.game, solved.hand_reach.sum(axis=1)
    target, random = real_game_error(game.spot), np.random.default_rng(0)

    def measure_all(decisions: Flags, most: int | None = None) -> list[Measured]:
        numbers = np.flatnonzero(decisions & (solved.distances <= CLOSE).any(axis=1))
        return [measure(solved, number) for number in random.permutation(numbers)[:most]]

    common = measure_all(reach >= COMMON)
    squares = np.mean([each.rms**2 for each in common])
    report(f"  root mean square over {len(common)} common decisions", squares**0.5, target, "bb")
    worst = max(common, key=lambda each: abs(each.mean))
    report(f"  worst mean, +/- {worst.std_error:.3f}: {worst.name}", abs(worst.mean), target, "bb")
    worst = max(common, key=lambda each: each.rms)
    report(f"  worst root mean square: {worst.name}", worst.rms, target, "bb")
    over = sum(max(abs(each.mean), each.rms) > target for each in common)
    report("  decisions over the target", over, 0, "")
    rare = (reach < COMMON) & (reach >= RAREST)
    for kind, some in (("under three", game.faced < 3), ("three or more", game.faced >= 3)):
        if found := measure_all(rare & some, RARE_TRIED):
            share = max(each.rms / each.bound for each in found)
            report(f"  worst of {len(found)} rare, facing {kind}, over its bound", share, 1, "x")
    out_by = abs(solved.own_views.sum() - solved.total) / game.blind_worth.mean()
    report("  the seats' own views of their EVs are out by", out_by, unit="bb")


def model() -> None:
    for name, spot in tables().items():
        print(name)
        judge(solve(Game(spot)).valuation)


GROUPS = (model,)
