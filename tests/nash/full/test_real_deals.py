"""Full tables against the real game."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from pushfold import solve_nash
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.nash.response import value
from pushfold.nash.simulation import deal_out, deal_to
from pushfold.nash.solver import solve
from pushfold.pricing.ranking import read_range
from pushfold.spot.accuracy import push_fold_error
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.spot import Opening, Spot
from pushfold.spot.table import Blinds, Table

pytestmark = pytest.mark.slow


@cache
def solved(*stacks, opening=None):
    return solve(Game(Spot(Table(stacks, Blinds(bb_ante=1)), opening=opening))).valuation


@pytest.mark.parametrize(("stack", "most_faced"), [(2.5, 4), (3, 3)])
def test_close_hands_gain_what_is_claimed_at_a_short_full_table(stack, most_faced):
    """`most_faced` is the most all-ins that a seat faces in 1 hand in 100."""
    valuation = solved(*[stack] * 6)
    dealt = deal_out(valuation, 12_000_000, seed=0, rarest=0.01)
    judged = np.isfinite(dealt.gain_errors)
    assert valuation.game.faced[judged].max() >= most_faced
    assert dealt.gain_std_errors[judged].max() < 0.015
    assert abs(dealt.gain_errors[judged]).max() <= 0.04
    assert dealt.gain_rms[judged].max() <= 0.04


def test_the_folds_before_the_button_are_counted_together():
    # Added up one at a time, they put these three out by 0.05 bb or more.
    valuation = solved(*[10] * 9)
    dealt = deal_out(valuation, 8_000_000, seed=0, rarest=0.05)
    for name in ("BTN", "SB", "BB:BTN"):
        assert abs(dealt.gain_errors[valuation.game.names.index(name)]) <= 0.025


@pytest.mark.parametrize("stack", [6, 11])
def test_after_a_raise(stack):
    valuation = solved(*[stack] * 4, opening=Opening(0, 2, tuple(read_range("30%").hand_weights)))
    # With 6 bb, the opener has a close hand only against two all-ins, which is rarer.
    dealt = deal_out(valuation, 36_000_000, seed=0, rarest=0.01 if stack == 6 else 0.04)
    judged = np.isfinite(dealt.gain_errors)
    assert judged[valuation.game.seat_of == 0].any()
    assert abs(dealt.gain_errors[judged]).max() <= 0.02
    assert valuation.expected == pytest.approx(dealt.evs, abs=0.01)


def test_real_deals_find_an_error_that_is_put_there():
    exact = solved(4, 3, 5)
    errors = np.where(np.arange(169) % 2, 0.3, -0.1)
    dealt = deal_out(replace(exact, gains=exact.gains + errors), 1_000_000, seed=0)
    misses = (dealt.hand_errors - errors) / dealt.hand_std_errors
    assert np.isfinite(misses).sum() > 200
    assert 0.5 < np.sqrt(np.nanmean(misses**2)) < 1.5
    expected = np.where(np.isfinite(misses), errors, np.nan)
    assert dealt.gain_errors == pytest.approx(np.nanmean(expected, axis=1), abs=0.05)
    assert dealt.gain_rms == pytest.approx(np.nanmean(expected**2, axis=1) ** 0.5, abs=0.05)


@pytest.mark.parametrize("stacks", [(3,) * 6, (3,) * 9, (10,) * 9])
def test_the_seats_own_views_sum_to_zero(stacks):
    assert solved(*stacks).own_views.sum() == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("seed", range(6))
def test_with_any_ranges_the_seats_own_views_sum_to_the_prizes(seed):
    random = np.random.default_rng(seed)
    stacks = tuple(random.uniform(0.3, 12, 4 + seed % 3))
    prizes = tuple(sum(stacks) * np.array([0.5, 0.3, 0.2]))  # so that the unit is near a big blind
    game = Game(Spot(Table(stacks, Blinds(ante=0.1)), IcmPayoffs.of(prizes, len(stacks))))
    frequencies = random.choice([0, 0, 0, 0.3, 1], (len(game.decisions), 169))
    assert value(game, frequencies).own_views.sum() == pytest.approx(sum(stacks), abs=0.02)


def test_aces_call_any_number_of_all_ins():
    result = solve_nash([2] * 6, bb_ante=1)
    assert result.decision("SB:LJ,HJ,CO,BTN").gain["AA"] > 2
    assert all(decision.frequency["AA"] == 1 for decision in result.decisions)


def test_valuing_one_decision_alone_gives_it_the_same_gains():
    game = Game(Spot(Table((4, 12, 6, 9, 3), Blinds()), IcmPayoffs.of((50, 30, 20), 5)))
    table, frequencies = FullTable(game), np.random.default_rng(0).random((30, 169)) ** 4
    whole, one = table.value(frequencies), np.array(game.names) == "BTN:HJ,CO"
    assert table.value(frequencies, only=one).gains[one] == pytest.approx(
        whole.gains[one], abs=1e-5
    )


def test_a_folded_openers_cards_are_counted_exactly():
    # With one seat that never plays, four seats are the three that the counts hold.
    raised, hands = tuple(read_range("15%").hand_weights), read_range("8%").hand_weights
    gains = []
    for seats in (3, 4):
        game = Game(Spot(Table((15,) * seats, Blinds()), opening=Opening(0, 2, raised)))
        frequencies = np.array([hands * (d.position == "SB") for d in game.decisions])
        gains.append(value(game, frequencies).gains[game.names.index("BB:SB")])
    assert gains[1] == pytest.approx(gains[0], abs=1e-4)


@pytest.mark.parametrize("name", ["BTN", "SB:BTN", "BB:BTN,SB"])
def test_deals_to_one_decision_agree_with_the_counts(name):
    exact = solved(4, 3, 5)
    decision = exact.game.names.index(name)
    dealt = deal_to(replace(exact, gains=exact.gains + 0.05), decision, 1_000_000, seed=0)
    assert np.flatnonzero(np.isfinite(dealt.gain_errors)).tolist() == [decision]
    assert dealt.gain_errors[decision] == pytest.approx(0.05, abs=0.012)
    assert dealt.gain_rms[decision] == pytest.approx(0.05, abs=0.012)


def test_a_solves_gains_are_those_of_its_ranges():
    valuation = solved(*[5] * 5)
    close = (valuation.distances <= 0.5) & (valuation.hand_reach.sum(axis=1) >= 0.01)[:, None]
    squares = (valuation.gains - value(valuation.game, valuation.frequencies).gains) ** 2 * close
    assert np.sqrt(squares.sum(axis=1) / close.sum(axis=1).clip(1)).max() < 0.02


@pytest.mark.parametrize(("seats", "stack", "multiway"), [(8, 15, False), (6, 8, True)])
def test_rare_decisions_are_within_what_a_review_allows(seats, stack, multiway):
    valuation = solved(*[stack] * seats)
    game, reach = valuation.game, valuation.hand_reach.sum(axis=1)
    rare = (reach < 0.01) & (reach > 2e-5) & (valuation.distances <= 0.5).any(axis=1)
    tried = np.flatnonzero(rare & ((game.faced >= 3) == multiway))[::3]
    assert len(tried) >= 3
    for number in tried:
        allowed = push_fold_error(game.spot, game.decisions[number], reach[number])
        dealt = deal_to(valuation, number, 100_000, seed=0)
        assert dealt.gain_std_errors[number] < allowed / 4
        assert dealt.gain_rms[number] < allowed
