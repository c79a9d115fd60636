"""The sampled parts of a valuation, each against real deals that come to one decision."""

import numpy as np
import pytest

from pushfold.cards import HANDS
from pushfold.nash.full import dealing
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.nash.simulation import deal_to
from pushfold.pricing.ranking import read_range
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

pytestmark = pytest.mark.slow


def game_of(stacks, prizes=None):
    payoffs = IcmPayoffs.of(prizes, len(stacks)) if prizes else Chips()
    return Game(Spot(Table(stacks, Blinds(bb_ante=1)), payoffs))


def playing(game, *ranges):
    """Each range is for the seats that face so many all-ins, and the last for all the rest."""
    weights = np.array([read_range(text).hand_weights for text in ranges])
    return weights[np.minimum(game.faced, len(ranges) - 1)]


def errors_at(valuation, name, deals):
    """In big blinds: each close hand's error, their root mean square, and their mean."""
    decision = valuation.game.names.index(name)
    worth = valuation.game.blind_worth[valuation.game.seat_of[decision]]
    dealt = deal_to(valuation, decision, deals, seed=0)
    assert dealt.gain_std_errors[decision] < 0.008 * worth
    found = dealt.hand_errors, dealt.gain_rms, dealt.gain_errors
    return tuple(part[decision] / worth for part in found)


def value_one(table, frequencies, name):
    return table.value(frequencies, only=np.array(table.game.names) == name)


@pytest.mark.parametrize(
    ("stacks", "prizes"),
    [
        ((4, 4, 4, 4, 4), None),
        ((3, 7, 2, 5, 6), None),
        ((2, 12, 3, 2, 12), None),  # the last side pot is most of it
        ((2, 3, 1.5, 3, 9), (50, 30, 20)),
    ],
)
def test_calling_a_crowd(stacks, prizes):
    game, name = game_of(stacks, prizes), "BB:HJ,CO,BTN,SB"
    valuation = value_one(FullTable(game), playing(game, "50%"), name)
    _, rms, mean = errors_at(valuation, name, 2_000_000)
    assert rms < 0.02
    assert abs(mean) < 0.02


def test_nobody_folds_a_pair_and_a_pair_is_valued_for_that():
    # With the folds as weights on cards alone, small pairs here are out by 0.05 bb.
    game, name = game_of((15,) * 9), "BB:BTN"
    valuation = value_one(FullTable(game), playing(game, "22+,A8+,KT+", "22+,A8+,KT+"), name)
    errors, rms, _ = errors_at(valuation, name, 8_000_000)
    pairs = errors[[HANDS.index(rank * 2) for rank in "234567"]]
    assert np.isfinite(pairs).sum() >= 2
    assert abs(np.nanmean(pairs)) < 0.02
    assert rms < 0.02


def test_a_change_of_ranges_is_followed_with_few_deals(monkeypatch):
    game, name = game_of((10,) * 4), "BB:CO,BTN,SB"
    row, table, visits = game.names.index(name), FullTable(game), []
    visit = dealing._visit

    def counting(multiway, *rest):
        visits[-1] += np.diff(multiway.visits).sum()
        return visit(multiway, *rest)

    monkeypatch.setattr(dealing, "_visit", counting)
    found = []
    for overcall in ("22+,A2+,K7+,Q9+,J9+", "22+,A2+,K7+,Q9+,J9+,76s,65s,54s,75s,64s,86s"):
        visits.append(0)
        found.append(value_one(table, playing(game, "45%", "45%", overcall), name))
    close = found[1].distances[row] <= 0.5
    assert visits[1] < visits[0] / 5
    assert np.sqrt(np.mean((found[1].gains - found[0].gains)[row, close] ** 2)) > 0.04
    _, rms, _ = errors_at(found[1], name, 10_000_000)
    assert rms < 0.013
