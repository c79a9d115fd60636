import numpy as np
import pytest

from pushfold.cards import COMBO_HAND, COMBO_OF_CARDS
from pushfold.equity.multiway import draw_cards
from pushfold.nash.full.bunching import bunching_odds
from pushfold.pricing.ranking import read_range


def free(played, folds):
    """[rank] the chance that a card is left by so many folds of all but `played`."""
    folded = 1 - read_range(played).hand_weights
    return 1 / (1 + bunching_odds(folded[None], np.zeros((1, folds), int))[0].sum(axis=0))


def test_seven_folds_that_never_hold_an_ace_take_14_of_the_other_48_cards():
    assert free("AA,A2+", 7) == pytest.approx([34 / 48] * 12 + [1], abs=1e-4)


def test_six_folds_leave_the_deck_that_real_deals_do():
    cards = draw_cards(np.zeros(3_000_000, int), 12, np.random.default_rng(0))
    hands = COMBO_HAND[COMBO_OF_CARDS[cards[:, ::2], cards[:, 1::2]]]
    all_fold = cards[~read_range("22%").hand_weights[hands].any(axis=1)]
    left = 1 - np.bincount(all_fold.ravel() // 4) / 4 / len(all_fold)
    assert np.ptp(left) > 0.15
    assert free("22%", 6) == pytest.approx(left, abs=0.002)
