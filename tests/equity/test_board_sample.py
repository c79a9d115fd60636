import numpy as np
import pytest

from pushfold.cards import COMBO_CARDS, COMBO_HAND, HANDS
from pushfold.equity.board_sample import BLOCK, BLOCKS, fill_strengths, sampled_boards
from pushfold.equity.boards import board_tables
from pushfold.equity.evaluator import evaluate


def strengths_on(block):
    strengths = np.empty((1326, BLOCK), np.int16)
    fill_strengths(sampled_boards()[block], board_tables(), strengths)
    return strengths


def test_the_boards_are_all_different():
    boards = sampled_boards().reshape(-1, 5).astype(int)
    assert (np.diff(boards) > 0).all()
    assert len(np.unique(boards @ 52 ** np.arange(5))) == BLOCKS * BLOCK


@pytest.mark.parametrize(("blocks", "error"), [(BLOCKS, 1e-4), (64, 2e-3)])
def test_it_has_the_textbook_share_of_flushes_and_of_pairs(blocks, error):
    boards = sampled_boards()[:blocks].reshape(-1, 5)
    one_suit = (np.ptp(boards % 4, axis=1) == 0).mean()
    one_pair = ((np.diff(boards // 4) == 0).sum(axis=1) == 1).mean()
    assert one_suit == pytest.approx(5148 / 2_598_960, abs=error / 5)
    assert one_pair == pytest.approx(1_098_240 / 2_598_960, abs=5 * error)


@pytest.mark.parametrize("block", [0, 1, 700, BLOCKS - 1])
def test_strengths_are_the_evaluators(block):
    boards = sampled_boards()[block]
    cards = np.concatenate((COMBO_CARDS.repeat(BLOCK, 0), np.tile(boards, (1326, 1))), axis=1)
    free = (np.diff(np.sort(cards)) > 0).all(axis=1)
    found = strengths_on(block).ravel()
    assert (found[free] == evaluate(cards[free])).all()
    assert not found[~free].any()


def test_it_gives_a_published_equity_closer_than_random_boards_would():
    # Queens have 53.95% against ace-king suited. As many random boards would be out by 0.17%.
    queens, kings = (np.flatnonzero(HANDS.index(hand) == COMBO_HAND) for hand in ("QQ", "AKs"))
    strengths = np.hstack([strengths_on(block)[[*queens, *kings]] for block in range(BLOCKS)])
    first, second = strengths[:6, None], strengths[None, 6:]
    shares = (np.sign(first - second) + 1) / 2
    assert shares[(first > 0) & (second > 0)].mean() == pytest.approx(0.5395, abs=3e-4)
