from itertools import permutations, product

import numpy as np
import pytest
import slow

from pushfold.nash.finishes import list_finishes
from pushfold.nash.game import Game
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


@pytest.mark.parametrize("chips", [(7, 3, 12, 5, 9), (6, 6, 4, 6, 4)])
@pytest.mark.parametrize("base", [2, 3])
def test_every_order_of_five_hands_has_its_finish(chips, base):
    finishes = list_finishes(Game(Spot(Table(chips, Blinds()))), base)
    lineup = finishes.lineups[0]  # everyone is all-in
    for places in permutations(range(5)) if base == 2 else product(range(3), repeat=5):
        finish = 0
        for n, seat in enumerate(lineup[:-1]):
            best_after = min(places[other] for other in lineup[n + 1 :])
            digit = base - 1 if places[seat] < best_after else places[seat] == best_after
            finish += digit * base**n
        won = np.array(slow.settle(chips, dict(enumerate(places)))) - chips
        assert finishes.worth[:, finish] == pytest.approx(won)
