"""The flop solver on games whose solutions are known."""

from itertools import permutations

import numpy as np
import pytest

from pushfold.preflop.flops.buckets import Buckets
from pushfold.preflop.flops.cfr import FlopSolver
from pushfold.preflop.flops.deals import Deals, showdown_places
from pushfold.preflop.flops.games import CHIPS, Flop
from pushfold.preflop.flops.tree import BetSizes, flop_tree
from pushfold.pricing.bluffing import BluffGame


def solved(bets, hands, iterations=4000):
    """A pot of 1 with one bet on each street. `hands` are equally likely pairs of strengths."""
    flop = Flop.heads_up(100)
    tree = flop_tree(1, flop.behind, BetSizes(bets, all_in_under=0, raises=False))
    payoffs, places = flop.payoffs(tree, CHIPS), showdown_places(2).tolist()
    strengths = np.repeat(np.array(hands, np.uint8), 8, axis=0)
    orders = [places.index([int(b > a), int(a > b)]) for a, b in strengths]
    deals = Deals(strengths, np.repeat(strengths[..., None], 3, 2), np.array(orders, np.uint16))
    solver = FlopSolver(tree, np.moveaxis(payoffs, 2, 0), [Buckets(1, 3, 1)] * len(bets))
    solver.solve([deals] * iterations)
    return [streets[0].strategy for streets in solver.streets], solver.expect(
        deals, payoffs[..., 0]
    ).mean()


def test_kuhn_poker():
    # Kuhn, "A simplified two-person poker", 1950: -1/18 with antes of 1, so a pot of 2.
    (first, _), value = solved((0.5,), list(permutations(range(3), 2)))
    assert 2 * value == pytest.approx(-1 / 18, abs=1e-4)
    jack, queen, king = first[2, :3]
    assert (queen, king) == pytest.approx((0, 3 * jack), abs=0.01)


@pytest.mark.parametrize("bet", [0.5, 1, 2])
def test_the_clairvoyant_game(bet):
    (first, second), value = solved((bet,), [(2, 1), (0, 1)])
    game, bluffs = BluffGame(1, bet), first[2, 0]
    assert bluffs / (1 + bluffs) == pytest.approx(game.bluff_share, abs=0.003)
    assert second[-2, 1] == pytest.approx(game.fold_frequency, abs=0.003)
    assert value + 0.5 == pytest.approx(0.5 * (1 + bet / (1 + bet)), abs=1e-3)


def test_the_clairvoyant_game_over_three_streets():
    # Chen and Ankenman, "The Mathematics of Poker", chapter 19: each pot-sized bet is worth half
    # as much again to the hand that knows.
    _, value = solved((1, 1, 1), [(2, 1)] + [(0, 1)] * 4)
    assert value + 0.5 == pytest.approx(0.2 * 1.5**3, abs=2e-3)
