import numpy as np
import pytest

from pushfold.nash.pivoting import linear_equilibrium


def equilibrium(at_zero, jacobian, start):
    """`at_zero` is the gains when every frequency is 0."""
    at_zero, jacobian, start = (np.array(values, float) for values in (at_zero, jacobian, start))
    bonus = 1 + np.arange(len(start)) / len(start) / 10
    return linear_equilibrium(start, at_zero + start @ jacobian, jacobian, bonus)


@pytest.mark.parametrize("start", [(0, 0), (0, 1), (1, 0), (1, 1), (0.3, 0.9)])
def test_a_bluff_and_a_call(start):
    # A bet of 1 into 2 with 30% winners: 1/7 of the air bluffs, and 2/3 of the time it is called.
    bluff_gain, call_gain = 2, -0.3
    jacobian = [[0, 0.7 * 3], [-3, 0]]
    assert equilibrium([bluff_gain, call_gain], jacobian, start) == pytest.approx([1 / 7, 2 / 3])


def test_kuhn_pokers_second_player():
    # Kuhn (1950): checked to, the jack bluffs 1/3 of the time, and the queen then calls 1/3.
    bluff_gain, call_gain = 0.5 * 2 - 0.5, -0.5
    jacobian = [[0, 0.5 * 3], [-0.5 * 3, 0]]
    assert equilibrium([bluff_gain, call_gain], jacobian, (1, 0)) == pytest.approx([1 / 3, 1 / 3])


def test_a_dominant_action_is_taken():
    assert equilibrium([1, -5], [[0, 2], [0.5, 0]], (0, 1)).tolist() == [1, 0]


@pytest.mark.parametrize("seed", range(20))
def test_random_zero_sum_games_come_out_complementary(seed):
    random = np.random.default_rng(seed)
    payoffs, at_zero = random.normal(size=(6, 9)), random.normal(size=15)
    jacobian = np.block([[np.zeros((6, 6)), -payoffs], [payoffs.T, np.zeros((9, 9))]])
    found = equilibrium(at_zero, jacobian, random.random(15))
    gains = at_zero + found @ jacobian
    assert (gains[found > 0] > -1e-9).all()
    assert (gains[found < 1] < 1e-9).all()
