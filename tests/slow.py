"""Slow, obvious references that the fast code must match."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import chain, combinations, permutations, product

import numpy as np

from pushfold.equity.evaluator import evaluate


def rank_five(cards):
    """A tuple that sorts five-card hands: the category from 0 to 8, then the ranks that decide."""
    counts = Counter(card // 4 for card in cards)
    ranks = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    shape = tuple(counts[rank] for rank in ranks)
    if ranks == [12, 3, 2, 1, 0]:
        ranks = [3, 2, 1, 0, -1]
    straight = len(ranks) == 5 and ranks[0] - ranks[4] == 4
    flush = len({card % 4 for card in cards}) == 1
    if straight or flush:
        return (8 if straight and flush else 5 if flush else 4), ranks
    return {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}.get(shape, 0), ranks


def rank_seven(cards):
    return max(rank_five(five) for five in combinations(cards, 5))


@cache
def choices(items, count):
    rows = np.fromiter(chain.from_iterable(combinations(range(items), count)), np.int8)
    return rows.reshape(-1, count) if count else np.zeros((1, 0), np.int8)


def strengths_on_every_board(holes, board=(), dead=()):
    """[player, board], one evaluation at a time. test_evaluator checks the evaluator itself."""
    used = {*chain(*holes), *board, *dead}
    deck = np.array([card for card in range(52) if card not in used], np.int8)
    rest = deck[choices(len(deck), 5 - len(board))]
    known = [np.tile(np.array([*hole, *board], np.int8), (len(rest), 1)) for hole in holes]
    return np.array([evaluate(np.hstack((cards, rest))) for cards in known])


def equities(ranges, board=(), dead=()):
    """[player, (equity, win, tie)] for ranges given as lists of (two cards, weight)."""
    sums, total = np.zeros((len(ranges), 3)), 0.0
    for deal in product(*ranges):
        holes = [hole for hole, _ in deal]
        cards = [*chain(*holes), *board, *dead]
        if len(set(cards)) < len(cards):
            continue
        weight = np.prod([weight for _, weight in deal])
        strengths = strengths_on_every_board(holes, board, dead)
        best = strengths == strengths.max(axis=0)
        winners = best.sum(axis=0)
        columns = (best / winners, best & (winners == 1), best & (winners > 1))
        sums += weight * np.array([column.sum(axis=1) for column in columns]).T
        total += weight * len(winners)
    return sums / total


def icm(stacks, payouts):
    """Over every finishing order."""
    equity = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance, left = Fraction(1), sum(stacks)
        for seat in order:
            chance *= Fraction(stacks[seat], left)
            left -= stacks[seat]
        for seat, prize in zip(order, payouts, strict=False):
            equity[seat] += chance * prize
    return [float(share) for share in equity]


def settle(paid, places, dead=0):
    """Winnings, one layer of single chips at a time. `paid` is in whole chips."""
    won = [Fraction(0)] * len(paid)
    for layer in range(1, max(paid) + 1):
        eligible = [seat for seat in places if paid[seat] >= layer]
        winners = [s for s in eligible if places[s] == min(places[e] for e in eligible)]
        for seat in winners:
            won[seat] += Fraction(sum(p >= layer for p in paid) + dead * (layer == 1), len(winners))
    return [float(share) for share in won]
