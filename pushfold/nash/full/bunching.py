"""Card bunching: what many seats' actions, taken together, say about the cards that are left.

Seats that fold hold few aces, so the deck they leave is rich in them. Adding up single folds
undercounts that, because each leaves a smaller deck to the next. So we count them together.

A seat's *odds* on a card are those that it holds the card, if no other seat does. A card goes
to at most one seat, so it is free of any group of seats with chance

    1 / (1 + the sum of their odds on it)

and a seat's odds follow from its range, with each hand weighted by the chance that its cards are
free of all the others. That circle is gone round until it settles. It is belief propagation for
matchings (Zdeborova and Mezard, Journal of Statistical Mechanics, 2006), and it has no constant to
fit. Suits are alike, so there are 13 odds to a seat.
"""

import numpy as np

from pushfold.cards import HAND_COMBOS, Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.equity.tables import HAND_HOLDS

_SWEEPS = 5  # each leaves about a tenth of the error

# Along the grid, with one card of its rank given: how many cards of its other rank make each hand.
_PARTNERS = np.where(HAND_COMBOS == 6, 1.5, HAND_COMBOS / 4).reshape(13, 13)[::-1, ::-1]


def partners(ranges: Floats) -> Floats:
    """[range, rank, other rank] of its combos, how many hold one given card of the rank."""
    half = ranges.reshape(-1, 13, 13)[:, ::-1, ::-1] * _PARTNERS
    return np.ascontiguousarray(half + half.swapaxes(1, 2))


def mean_holds(ranges: Floats) -> Floats:
    """[range, rank] the cards of that rank in one of its hands, on average."""
    holds = ranges @ (HAND_COMBOS[:, None] * HAND_HOLDS)
    return np.asarray(2 * holds / holds.sum(axis=1, keepdims=True))


def by_hand(card_weights: Floats) -> Floats:
    """[..., hand] from [..., rank]: the product of the two cards' weights."""
    downwards = card_weights[..., ::-1]  # as along the grid's sides
    grid = np.einsum("...r,...s->...rs", downwards, downwards)
    return np.asarray(grid).reshape(*downwards.shape[:-1], 169)


def hand_shares(ranges: Floats, card_weights: Floats) -> Floats:
    """[..., hand] the chance of each hand in the range, with those [..., rank] weights."""
    shares = ranges * by_hand(card_weights) * HAND_COMBOS
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True))


def card_weights(odds: Floats, seats: Flags) -> Floats:
    """[row, rank] how likely those [row, seat] are to have left a card of the rank, about 1."""
    free = 1 / (1 + (odds * seats[..., None]).sum(axis=1))
    return np.asarray(free / free.mean(axis=1, keepdims=True))


def bunching_odds(ranges: Floats, moves: Integers, board: int = 0) -> Floats:
    """[row, seat, rank] for the [row, seat] moves, beside `board` more cards. Move -1 is absent."""
    odds = np.zeros((*moves.shape, 13))
    # A move that any two cards make says nothing of the deck.
    tells = np.ptp(ranges, axis=1) > 1e-6 * ranges.max(axis=1)
    _settle(partners(ranges), np.where(tells[moves], moves, -1), board, odds)
    return odds


@kernel
def _settle(by_pair: Floats, moves: Integers, board: int, odds: Floats) -> None:
    total, on_board, free, wanted = np.empty((4, 13))
    for row in range(len(moves)):
        total[:], on_board[:] = 0, 0
        for _ in range(_SWEEPS):
            for seat in range(moves.shape[1]):
                if moves[row, seat] < 0:
                    continue
                claim, pairs = odds[row, seat], by_pair[moves[row, seat]]
                for rank in range(13):
                    total[rank] -= claim[rank]
                    free[rank], wanted[rank] = 1 / (1 + total[rank] + board * on_board[rank]), 0
                for other in range(13):
                    for rank in range(13):
                        wanted[rank] += pairs[other, rank] * free[other]
                hands = 0.0  # four cards to a rank, and each hand is met from both of its cards
                for rank in range(13):
                    hands += 2 * free[rank] * wanted[rank]
                for rank in range(13):
                    claim[rank] = wanted[rank] / (hands - free[rank] * wanted[rank])
                    total[rank] += claim[rank]
            if board:  # each of its cards is like a seat that takes any one card
                cards = 0.0
                for rank in range(13):
                    free[rank] = 1 / (1 + total[rank] + (board - 1) * on_board[rank])
                    cards += 4 * free[rank]
                for rank in range(13):
                    on_board[rank] = 1 / (cards - free[rank])
