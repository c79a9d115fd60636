"""The step and the search, on toy games that borrow the heads-up tree."""

import numpy as np
import pytest

from pushfold.cards import HAND_CHANCE
from pushfold.nash.game import Game
from pushfold.nash.newton import newton_step
from pushfold.nash.search import search
from pushfold.nash.valuation import Valuation
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

GAME = Game(Spot(Table((10, 10), Blinds())))
FREE = np.ones(2, bool)


class Pennies:
    """Hand 0 gains 1/4 - y^power at one decision, and x - 0.6 at the other. The rest fold."""

    def __init__(self, power):
        self.power = power

    def value(self, frequencies):
        x, y = frequencies[:, 0]
        gains = np.tile(-1.0 - np.arange(169), (2, 1))
        gains[:, 0] = 0.25 - y**self.power, x - 0.6
        return Valuation(GAME, frequencies, gains, np.tile(HAND_CHANCE, (2, 1)), np.zeros(2), 0)

    def jacobian(self, valuation, chosen):
        jacobian = np.zeros((338, 338))
        jacobian[169, 0] = -self.power * valuation.frequencies[1, 0] ** (self.power - 1)
        jacobian[0, 169] = 1
        return jacobian[np.ix_(chosen.ravel(), chosen.ravel())]


def step(model, x, y, free=FREE):
    frequencies = np.zeros((2, 169))
    frequencies[:, 0] = x, y
    return newton_step(model, [model.value(frequencies)], free, np.random.default_rng(0))


def test_one_step_solves_a_linear_game():
    found = step(Pennies(1), 1, 1)
    assert found[:, 0] == pytest.approx([0.6, 0.25])
    assert not found[:, 1:].any()


def test_a_step_on_a_square_is_herons():
    assert step(Pennies(2), 0.9, 0.8)[1, 0] == pytest.approx((0.8 + 0.25 / 0.8) / 2)


def test_a_locked_decision_stays_and_the_other_answers_it():
    assert step(Pennies(1), 0.9, 0.1, np.array([False, True]))[:, 0].tolist() == [0.9, 1]


def test_the_search_finds_the_root():
    solution = search(Pennies(2), np.full((2, 169), 0.9), FREE)
    assert solution.converged
    assert solution.valuation.frequencies[:, 0] == pytest.approx([0.6, 0.5], abs=1e-4)
