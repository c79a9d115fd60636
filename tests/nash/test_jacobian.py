import numpy as np
import pytest

from pushfold.nash.exact import ExactModel
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.spot import Opening, Spot
from pushfold.spot.table import Blinds, Table

WEIGHTS = tuple(np.random.default_rng(1).random(169))


@pytest.mark.parametrize(
    ("stacks", "opening"),
    [
        ((9, 12), None),
        ((9, 12), Opening(0, 1, WEIGHTS)),
        ((14, 6, 9), None),
        ((5, 14, 6, 9), Opening(1, 2, WEIGHTS)),
        ((5, 14, 6, 9, 7), None),
        ((5, 0.1, 6, 9, 0.7), None),
        ((5, 14, 6, 9, 7), Opening(1, 1, WEIGHTS)),
    ],
)
def test_jacobian_equal_finite_differences(stacks, opening):
    game = Game(
        Spot(Table(stacks, Blinds(ante=0.1)), IcmPayoffs.of((50, 30), len(stacks)), opening)
    )
    model = ExactModel(game) if game.is_exact else FullTable(game).surrogate
    random = np.random.default_rng(0)
    frequencies = random.uniform(0.01, 0.99, (len(game.decisions), 169))
    chosen = random.random(frequencies.shape) < 0.02
    jacobian = model.jacobian(model.value(frequencies), chosen)
    assert abs(jacobian).max() > 1e-3
    for row, place in list(enumerate(np.argwhere(chosen)))[::3]:
        nudge = np.zeros(frequencies.shape)
        nudge[tuple(place)] = 1e-4
        change = model.value(frequencies + nudge).gains - model.value(frequencies - nudge).gains
        assert jacobian[row] == pytest.approx(change[chosen] / 2e-4, abs=1e-7)
