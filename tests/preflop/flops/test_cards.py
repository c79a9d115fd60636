"""Buckets, deals and the betting on real boards."""

import numpy as np
import pytest
from slow import rank_seven

from pushfold.cards import COMBO_CARDS, HAND_CHANCE, HANDS
from pushfold.equity.tables import two_way_counts
from pushfold.preflop.flops.buckets import BUCKETS, SHOWDOWN, bucket_table, every_flop
from pushfold.preflop.flops.deals import Dealer, showdown_places
from pushfold.preflop.flops.games import CHIPS, Flop, order_of_play
from pushfold.preflop.flops.tree import BetSizes, flop_tree
from pushfold.spot.table import Blinds, Table


@pytest.fixture(scope="module")
def boards():
    cards = every_flop(np.random.default_rng(1))[::4]
    return cards, bucket_table(cards)


def test_showdowns_rank_hands_as_the_rules_do(boards):
    cards, table = boards
    random = np.random.default_rng(2)
    for board in random.integers(len(cards), size=12):
        blocked = np.isin(COMBO_CARDS, cards[board]).any(axis=1)
        assert ((table[board, :, SHOWDOWN] == 0) == blocked).all()
        combos = random.choice(np.flatnonzero(~blocked), 25)
        slow = [rank_seven([*COMBO_CARDS[combo], *cards[board]]) for combo in combos]
        ranks = table[board, combos, SHOWDOWN]
        assert [[a < b for a in slow] for b in slow] == (ranks < ranks[:, None]).tolist()
    assert (table[..., :SHOWDOWN].max(axis=(0, 1)) < np.prod(BUCKETS, axis=1)).all()


def test_deals_have_the_exact_equities(boards):
    first, second = (np.isin(HANDS, hands) * 1.0 for hands in (["AKs", "77"], ["AQo", "T9s", "KK"]))
    [deals] = Dealer([first, second], random := np.random.default_rng(3)).deal(
        boards[1], 60, random
    )
    places = showdown_places(2)[deals.orders]
    counts = np.einsum("h,g,hgo->o", first, second, two_way_counts())
    dealt = np.mean(0.5 + (places[:, 1] - places[:, 0]) / 2)
    assert dealt == pytest.approx(counts @ (1, 0.5, 0) / counts.sum(), abs=0.008)
    assert set(deals.hands[:, 0]) == set(np.flatnonzero(first * HAND_CHANCE))


@pytest.mark.parametrize("seed", range(6))
def test_every_line_conserves_chips(seed):
    random = np.random.default_rng(seed)
    table = Table(tuple(random.uniform(3, 30, 4).round(1).tolist()), Blinds(ante=0.1, bb_ante=0.5))
    seats = tuple(seat for seat in order_of_play(table) if seat >= 1 + seed % 2)
    flop = Flop(table, tuple(2.0 * (seat in seats) for seat in range(4)), seats)
    tree = flop_tree(flop.pot, flop.behind, BetSizes())
    assert flop.payoffs(tree, CHIPS).sum(axis=2) == pytest.approx(0, abs=1e-9)
    assert (tree.bets <= np.array(flop.behind) + 1e-9).all()
    assert set(tree.nodes.streets) == {0, 1, 2}


def test_the_button_acts_last():
    assert order_of_play(Table((9,) * 2, Blinds())) == [1, 0]
    assert order_of_play(Table((9,) * 4, Blinds())) == [2, 3, 0, 1]
    assert order_of_play(Table((9,) * 3, Blinds(0), has_small_blind=False)) == [2, 0, 1]
