"""The equity of ranges against each other: checks the question, and picks the way to answer it."""

from collections.abc import Sequence
from functools import cache
from math import comb

import numpy as np

from pushfold.cards import (
    COMBO_BITS,
    COMBO_CARDS,
    COMBO_HAND,
    HAND_COMBOS,
    Cards,
    Floats,
    Integers,
    card_bits,
    card_names,
)
from pushfold.equity.orders import PLACES, REORDER
from pushfold.equity.tables import combo_wins, combos_meet
from pushfold.equity.tally import WEIGHT, Tally, outcome_columns
from pushfold.errors import InputError, quote
from pushfold.ranges.range import Range

_MOST_DEALS = 1_000_000
_MOST_COMPARISONS = 2e10  # deals x boards x players: a few seconds


def showdown(ranges: Sequence[Range], board: Cards = (), dead: Cards = (), seed: int = 0) -> Tally:
    weights = _live_weights(ranges, board, dead)
    if len(ranges) == 2:
        tally = _two_ranges(weights, board, dead)
    else:
        tally = _more_ranges(ranges, weights, board, dead, seed)
    if not tally.sums[0, WEIGHT].any():
        raise _clash(ranges, weights)
    return tally


def _live_weights(ranges: Sequence[Range], board: Cards, dead: Cards) -> Floats:
    if not 2 <= len(ranges) <= 10:
        raise InputError(f"Equity needs 2 to 10 hands or ranges, and got {len(ranges)}.")
    if len(board) not in (0, 3, 4, 5):
        raise InputError(
            f"The board {quote(card_names(board))} has {len(board)} card{'s' * (len(board) > 1)}. "
            "A flop has three, a turn four and a river five."
        )
    if twice := tuple(card for card in dead if card in board):
        raise InputError(f"{card_names(twice)} is both on the board and dead. Remove one.")
    if 2 * len(ranges) + 5 + len(dead) > 52:
        raise InputError(f"With {len(dead)} dead cards, too few are left to deal. Remove some.")
    weights = np.array([r.weights for r in ranges]) * (COMBO_BITS & card_bits(board + dead) == 0)
    for player, live in zip(ranges, weights, strict=True):
        if not player.weights.any():
            raise InputError("The range 'none' holds no hand, so it has no equity.")
        if not live.any():
            held = COMBO_CARDS[player.weights > 0]
            taken = card_names(tuple(card for card in board + dead if card in held))
            raise InputError(
                f"{quote(player.text)} cannot be dealt with {taken} on the board or dead."
            )
    # Scaling a range changes nothing, and keeps products of tiny weights from vanishing.
    return np.asarray(weights / weights.max(axis=1, keepdims=True))


def _clash(ranges: Sequence[Range], weights: Floats) -> InputError:
    shares = (weights / weights.sum(axis=1, keepdims=True)).sum(axis=0)
    demand = np.bincount(COMBO_CARDS.ravel(), shares.repeat(2))
    contested = np.flatnonzero(demand > 0.6 * demand.max())[::-1]
    return InputError(
        f"{', '.join(quote(player.text) for player in ranges)} cannot be dealt together: they "
        f"compete for {' '.join(card_names((card,)) for card in contested)}. Change one of them."
    )


@cache
def _preflop_wins() -> Floats:
    return combo_wins().astype(float)


@cache
def _meetings() -> Floats:
    return combos_meet().astype(float)


def _two_ranges(weights: Floats, board: Cards, dead: Cards) -> Tally:
    others = weights[::-1]
    if board:
        from pushfold.equity.sweep import sweep

        wins, losses = sweep(weights, board, dead).transpose(1, 0, 2)
    else:
        table = _preflop_wins() if not dead else _wins_with_dead_cards(dead)
        wins, losses = others @ table.T, others @ table
    total = others @ _meetings() * comb(48 - len(board) - len(dead), 5 - len(board))
    # Clipping removes only rounding, which fractional weights leave.
    wins = wins.clip(0, total)
    ties = (total - wins - losses).clip(0, total)
    return Tally(np.stack((total, wins, ties, wins + ties / 2), axis=1) * weights[:, None])


def _wins_with_dead_cards(dead: Cards) -> Floats:
    from pushfold.equity.two_way import count_two_way

    return count_two_way(dead).astype(float)


def _more_ranges(
    ranges: Sequence[Range], weights: Floats, board: Cards, dead: Cards, seed: int
) -> Tally:
    from pushfold.equity.multiway import enumerate_deals, sample_deals

    deals = _list_deals(weights)
    if deals is not None and not len(deals):
        raise _clash(ranges, weights)
    boards = comb(52 - len(board) - len(dead), 5 - len(board))
    if deals is not None and deals.size * boards <= _MOST_COMPARISONS:
        return enumerate_deals(weights, deals, board, dead)
    if len(ranges) == 3 and not board + dead and all(r.same_in_all_suits for r in ranges):
        return _from_three_way_counts([r.hand_weights / r.weights.max() for r in ranges])
    return sample_deals(weights, board, dead, seed)


def _list_deals(weights: Floats) -> Integers | None:
    """[deal, player] combos, or None if there are too many."""
    narrowest_first = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")
    deals, used = np.zeros((1, 0), int), np.zeros(1, np.int64)
    for player in narrowest_first:
        combos = np.flatnonzero(weights[player])
        if len(deals) * len(combos) > 20 * _MOST_DEALS:
            return None
        deal, combo = np.nonzero(used[:, None] & COMBO_BITS[combos] == 0)
        if len(deal) > _MOST_DEALS:
            return None
        deals = np.column_stack((deals[deal], combos[combo]))
        used = used[deal] | COMBO_BITS[combos[combo]]
    return deals[:, np.argsort(narrowest_first)]


def _from_three_way_counts(ranges: list[Floats]) -> Tally:
    columns = outcome_columns(PLACES.T == 0)[0]  # each player in turn is taken as the first
    from pushfold.equity.triples import add_ranges

    summed = np.zeros((3, 169, 169, 13))
    add_ranges(np.array(ranges), summed)
    sums = []
    for player, own in enumerate(ranges):
        second, third = (other for other in range(3) if other != player)
        orders = (ranges[third] @ summed[second])[:, REORDER[1, 0, 2]]
        sums.append((columns @ orders.T * own / HAND_COMBOS)[:, COMBO_HAND])
    return Tally(np.array(sums))
