"""A seat that the tree passes over is paid what its turn is worth."""

import numpy as np
import pytest

from pushfold.cards import HANDS
from pushfold.preflop.actions import Sizes
from pushfold.preflop.game import Game
from pushfold.preflop.model import Model
from pushfold.preflop.setup import read_setup
from pushfold.preflop.showdowns import checked_down
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.spot.typed_lines import read_steps


def valued(stacks, payoffs, bets):
    """With any two cards everywhere: before and after the payments, and where the line ends."""
    table = Table(stacks, Blinds())
    steps = read_steps(table.positions, "CO raise, BTN all-in, SB all-in")
    shape = read_setup(Spot(table), Sizes(), steps).shape
    game = Game(Spot(table, payoffs), shape, {})
    [terminal] = np.flatnonzero((game.bets == bets).all(axis=1))
    assert game.passed_over[terminal, 0]
    model, ranges = Model.of(game), np.ones((game.move_count, 169))
    quick = checked_down(game, ranges)
    before, after = (each.value(quick) for each in (model, model.with_payments(ranges, quick)))
    return before, after, terminal, game.leaf_of[terminal]


def test_aces_that_are_squeezed_keep_their_value_and_the_others_pay():
    """Against two random hands, AA wins 73.4% and 32o 19.8%, as any equity calculator has it."""
    before, after, terminal, leaves = valued((15.0,) * 4, Chips(), (2, 15, 15, 1))
    aces, worst = after.values[leaves[0], [HANDS.index("AA"), HANDS.index("32o")]]
    assert aces == pytest.approx(0.734 * 46 - 15, abs=0.7)
    assert before.values[leaves[0]] == pytest.approx(-2)
    assert worst == pytest.approx(-2, abs=1e-3)
    assert (after.means[terminal, 1:3] < before.means[terminal, 1:3] - 0.5).all()
    assert after.means.sum(axis=1) == pytest.approx(0, abs=1e-3)


def test_prizes_and_bounties_are_only_moved():
    payoffs = Bounties(IcmPayoffs.of((100,), 4), (20, 10, 10, 10), 0, 1.0)
    before, after, terminal, _ = valued((12.0, 15.0, 15.0, 15.0), payoffs, (2, 15, 15, 1))
    assert after.means[terminal, 0] > before.means[terminal, 0]
    assert after.means[terminal].sum() == pytest.approx(before.means[terminal].sum(), abs=0.1)


def valued_after_the_ranges_moved(payoffs):
    table = Table((15.0,) * 6, Blinds())
    steps = read_steps(table.positions, "LJ raise, HJ call, CO call")
    game = Game(Spot(table, payoffs), read_setup(Spot(table), Sizes(), steps).shape, {})
    random = np.random.default_rng(0)
    then, now = (game.ranges(random.random((game.move_count, 1)) + np.zeros(169)) for _ in range(2))
    model = Model.of(game).with_payments(then, checked_down(game, then))
    return game, model.value(checked_down(game, now))


def test_a_hand_that_would_never_call_loses_just_its_bet_however_the_ranges_move():
    game, valuation = valued_after_the_ranges_moved(Chips())
    values = valuation.values[game.folds]
    lost = np.array([fold.betting.bets[fold.seat] for fold in game.fold_nodes])
    assert (values[:, HANDS.index("AA")] + lost).max() > 5
    assert (values.min(axis=1) + lost).min() == pytest.approx(0, abs=1e-4)


def test_a_fold_that_is_chosen_is_worth_what_follows_it_with_the_latest_ranges():
    game, valuation = valued_after_the_ranges_moved(IcmPayoffs.of((50, 50), 6))
    chosen = [n for n, fold in enumerate(game.fold_nodes) if fold.betting.line in game.numbers]
    for number in chosen:
        fold = game.fold_nodes[number]
        means, reach = valuation.means[fold.terminals, fold.seat], valuation.reach[fold.terminals]
        assert valuation.values[game.folds][number] == pytest.approx(
            np.average(means, weights=reach), abs=1e-4
        )
    assert len(chosen) > 20
