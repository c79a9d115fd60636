"""A full table's solve is judged on its true valuation, before any gain is rounded to zero."""

import numpy as np
import pytest

from pushfold.nash.full import correcting
from pushfold.nash.game import Game
from pushfold.nash.response import value
from pushfold.nash.solver import solve
from pushfold.nash.valuation import mistakes
from pushfold.spot.accuracy import COMMON
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


def worst_by_a_fresh_valuation(solution):
    fresh = value(solution.valuation.game, solution.valuation.frequencies)
    return mistakes(fresh)[fresh.hand_reach.sum(axis=1) >= COMMON].max()


@pytest.fixture(scope="module")
def deep_table():
    """Its corrections overshoot: after one, AKo is 0.2 bb out against the first seat."""
    stacks = (47.42, 22.96, 33.56, 54.91, 49.8, 52.52, 16.25, 52.75, 24.54)
    return Game(Spot(Table(stacks, Blinds())))


def test_corrections_that_fail_are_not_called_converged(deep_table, monkeypatch):
    monkeypatch.setattr(correcting, "_CORRECTIONS", 1)
    solution = solve(deep_table)
    assert not solution.converged
    assert solution.worst_mistake == pytest.approx(worst_by_a_fresh_valuation(solution), abs=0.02)
    assert solution.worst_mistake == mistakes(solution.valuation).max() > 0.05


def test_a_converged_solve_has_no_hand_that_loses_more_than_the_limit(deep_table):
    solution = solve(deep_table)
    assert solution.converged
    assert 0 < solution.worst_mistake <= 0.01
    assert worst_by_a_fresh_valuation(solution) <= 0.01 + 0.02  # and the other deals' error
    assert np.all(mistakes(solution.valuation) <= solution.worst_mistake)
