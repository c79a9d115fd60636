"""How likely each finishing order is at each ending, as it looks to a seat that knows its hand.

Folded cards cannot come on the board. At a two-way showdown the three-way counts give that effect
exactly for one folded seat. Several folded seats count as so many times their average. At a
three-way showdown the folded cards are ignored.
"""

import numpy as np

from pushfold.cards import Floats
from pushfold.equity.orders import PLACES, REORDER, TWO_WAY_ORDERS
from pushfold.equity.tables import three_way_counts, two_way_counts
from pushfold.strategy.nash.game import Game

# [order, (win, tie, loss)] for the first hand against the second, whatever the third does.
_FIRST_TWO = np.sign(PLACES[:, :1] - PLACES[:, 1:2]) == np.array([-1, 0, 1])


def order_chances(game: Game, ranges: Floats) -> Floats:
    """[ending, role, own hand, order], with roles as in `Game.roles`."""
    chances = np.zeros((len(game.endings), 4, 169, 13))
    with_move: dict[int, Floats] = {}
    if game.table.seats > 2:
        with_move = _contract(game, ranges)
    for ending, moves, views in zip(game.endings, game.ending_moves, chances, strict=True):
        playing = moves[list(ending.showdown)]
        if len(playing) == 1:
            views[..., 0] = 1
            continue
        first, second = ranges[playing[:2]]
        if len(playing) == 3:
            counts = _three_views(
                with_move, playing[0], playing[1], first, second, ranges[playing[2]]
            )
            views[:3] = _shares(counts)
            views[3] = _shares(ranges[playing[2]] @ counts[2])
            continue
        pairs = two_way_counts()
        plain = _shares(np.stack((second @ pairs, (first @ pairs)[:, ::-1])))
        if folds := game.table.seats - 2:
            folded = ranges[np.delete(moves, ending.showdown)]
            average = (folded / (folded @ pairs.sum(axis=(1, 2)))[:, None]).mean(axis=0)
            average /= average.max()
            counts = _three_views(with_move, playing[0], playing[1], first, second, average)
            counts = counts @ _FIRST_TWO
            plain += folds * (_shares(counts[:2]) - plain)
            one_fold = _shares(average @ counts[2]) - _shares(counts[2].sum(axis=0))
            views[3][:, TWO_WAY_ORDERS] = _shares(counts[2]) + (folds - 1) * one_fold
        views[:2, :, TWO_WAY_ORDERS] = plain
    return chances


def _contract(game: Game, ranges: Floats) -> dict[int, Floats]:
    """The three-way counts summed over the range of each move that is first or second in a pot.

    One product serves them all, because reading the table is most of the cost.
    """
    contested = [
        moves[list(ending.showdown[:2])]
        for ending, moves in zip(game.endings, game.ending_moves, strict=True)
        if len(ending.showdown) > 1
    ]
    moves = np.unique(np.array(contested, int))
    summed = ranges[moves].astype(np.float32) @ three_way_counts().reshape(169, -1)
    return dict(zip(moves, summed.reshape(len(moves), 169, 169 * 13), strict=True))


def _three_views(
    with_move: dict[int, Floats],
    first_move: int,
    second_move: int,
    first: Floats,
    second: Floats,
    third: Floats,
) -> Floats:
    """[role, that role's hand, order] counts, summed over the other two ranges."""
    others = np.array((third, second), np.float32)
    by_second, by_third = (others @ with_move[first_move]).reshape(2, 169, 13)
    by_first = (others[0] @ with_move[second_move]).reshape(169, 13)
    return np.array(
        (by_first[:, REORDER[2, 0, 1]], by_second[:, REORDER[0, 2, 1]], by_third), np.float64
    )


def _shares(counts: Floats) -> Floats:
    return np.asarray(counts / counts.sum(axis=-1, keepdims=True))
