"""What the weights of card `bunching` miss about the folds.

Folds are not quite a weight on each card. Nobody folds a pair of eights, so with two eights in our
hand, the other two are no likelier to be in a folded one. At a full table that is worth 0.05 bb.

The chance of one fold, given the cards at the showdown, is a count of its hands among the rest:
a quadratic in how many of each rank are gone, and nearly so in each suit. Divided by the weights
that stand for it in `bunching`, it leaves a factor near 1. The *residual* of a deal is the
logarithm of all the folds' factors, to second order about the usual deal. It is a few hundredths,
so a few deals find its effect.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_COMBOS, Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.equity.tables import HAND_HOLDS
from pushfold.nash.full.bunching import card_weights, hand_shares, partners
from pushfold.nash.full.side_pots import Pots

TRAITS = 17  # of a card: 13 ranks and then 4 suits
_SUITED = np.select((HAND_COMBOS == 4, HAND_COMBOS == 12), (1 / 78, -1 / 78))


class Residual(NamedTuple):
    """With x the traits of the others' cards and the board, less the usual, and y those of ours:

    x . gradient + x . hessian . (x / 2 + y) - means
    """

    usual: Floats  # [row, trait]
    gradient: Floats  # [row, trait]
    hessian: Floats  # [row, trait, trait]
    means: Floats  # [row] any constant would do, but this leaves the least noise
    is_linear: Floats  # [row] 1 where a board's weight was taken as a sum, which leaves more


NO_RESIDUAL = Residual(*(np.zeros((0,) * axes, np.float32) for axes in (2, 2, 3, 1, 1)))


def find_residual(
    pots: Pots, ranges: Floats, odds: Floats, folded: Flags, asked: Integers, seats: Integers
) -> Residual:
    """For each pot `asked` and a seat that plays for it, of the [pot, seat] folds."""
    distinct, rows = np.unique(asked, return_inverse=True)
    held, showing = ranges[pots.moves[distinct]], pots.showing[distinct]
    odds, folded = odds[distinct], folded[distinct]
    holds = hand_shares(held, card_weights(odds, folded)[:, None]) @ HAND_HOLDS
    left = 4 - (holds * showing[..., None]).sum(axis=1)
    gone = 4 - left * (1 - 5 / left.sum(axis=1, keepdims=True))  # with the board
    gradient, hessian = (
        part[rows] for part in expand(ranges, pots.moves[distinct], odds, folded, gone)
    )
    ours, cards = holds[rows, seats], 2.0 * showing.sum(axis=1)[rows] + 3
    usual = np.column_stack((gone[rows] - ours, *[cards / 4] * 4))
    gradient -= np.einsum("rts,rs->rt", hessian[..., :13], ours)
    # Taking the cards to be drawn at random, without replacement.
    alike = np.einsum("rtt,rt->r", hessian, usual)
    means = (alike - np.einsum("rt,rts,rs->r", usual, hessian, usual) / cards) * (52 - cards) / 102
    is_linear = showing.sum(axis=1)[rows] == 2
    return Residual(
        *(part.astype(np.float32) for part in (usual, gradient, hessian, means, is_linear))
    )


def expand(
    ranges: Floats, moves: Integers, odds: Floats, folded: Flags, gone: Floats
) -> tuple[Floats, Floats]:
    """The residual's [row, trait] gradient and [row, trait, trait] second derivatives.

    They are for the [row, seat] `moves` that are `folded`, about [row, rank] cards being `gone`.
    """
    gradient, hessian = np.zeros((len(moves), TRAITS)), np.zeros((len(moves), TRAITS, TRAITS))
    by_pair = partners(ranges) / (4 - np.eye(13))  # the chance that two given cards fold
    # Of two cards of different ranks, how much likelier they are to fold if they are suited.
    by_suit = ranges @ _SUITED
    # A seat that may hold any two cards has no odds, and so leaves nothing to make up for.
    moves = np.where(folded & odds.any(axis=2), moves, -1)
    _expand(by_pair, by_suit, moves, odds, (4 - gone).clip(0.1), gradient, hessian)
    return gradient, hessian


@kernel
def _expand(
    by_pair: Floats,
    by_suit: Floats,
    moves: Integers,
    odds: Floats,
    left: Floats,
    gradient: Floats,
    hessian: Floats,
) -> None:
    total, free, with_card = np.empty((3, 13))
    pairs = np.empty((13, 13))
    for row in range(len(moves)):
        total[:] = 0
        for seat in range(moves.shape[1]):
            for rank in range(13 * (moves[row, seat] >= 0)):
                total[rank] += odds[row, seat, rank]
        for seat in range(moves.shape[1]):
            move, hands, likeliest, usually_free = moves[row, seat], 0.0, 0.0, 0.0
            if move < 0:
                continue
            for rank in range(13):
                free[rank] = 1 / (1 + total[rank] - odds[row, seat, rank])  # of the other folds
                usually_free += free[rank] / 13
            for rank in range(13):
                with_card[rank] = 0
                for other in range(13):
                    pairs[rank, other] = by_pair[move, rank, other] * free[rank] * free[other]
                    with_card[rank] += pairs[rank, other] * left[row, other]
                    likeliest = max(likeliest, pairs[rank, other])
                hands += left[row, rank] * (with_card[rank] - pairs[rank, rank]) / 2
                with_card[rank] -= pairs[rank, rank] / 2
            each = 1 / max(hands, likeliest)  # the fold may need cards that are all but gone
            for rank in range(13):
                slope = with_card[rank] * each
                gradient[row, rank] += np.log1p(odds[row, seat, rank] * free[rank]) - slope
                for other in range(13):
                    hessian[row, rank, other] += (
                        pairs[rank, other] - slope * with_card[other]
                    ) * each
            # Two cards of one rank are never of one suit, and a quarter of the other pairs are.
            suited = by_suit[move] * usually_free**2 * each
            for trait in range(TRAITS):
                hessian[row, trait, trait] += suited / 4 if trait < 13 else suited
