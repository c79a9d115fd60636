import numpy as np
import pytest

from pushfold.cards import COMBO_CARDS, COMBO_HAND, HANDS
from pushfold.nash.full.chances import action_chances
from pushfold.nash.game import Game
from pushfold.pricing.ranking import read_range
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


@pytest.mark.parametrize("seats", [4, 9])
@pytest.mark.parametrize("hand", ["AA", "A5s", "55", "72o"])
def test_a_call_after_one_fold_is_as_likely_as_a_count_of_every_deal_says(seats, hand):
    """However many seats are still to act: their cards say nothing yet."""
    game = Game(Spot(Table((10,) * seats, Blinds()), Chips()))
    played = read_range("15%").hand_weights
    ranges = game.move_ranges(np.tile(played, (len(game.decisions), 1)))
    after_a_fold_and_our_push = game.children[game.children[0, 1], 0]
    claimed = action_chances(game, ranges, roughly=False)[after_a_fold_and_our_push, 1]

    masks = (1 << COMBO_CARDS.astype(np.int64)).sum(axis=1)
    apart = masks[:, None] & masks == 0
    beside_ours = apart[COMBO_HAND.tolist().index(HANDS.index(hand))]
    deals = (beside_ours * (1 - played[COMBO_HAND])) @ apart * beside_ours
    counted = deals @ played[COMBO_HAND] / deals.sum()
    assert claimed[HANDS.index(hand)] == pytest.approx(counted, abs=4e-5)
