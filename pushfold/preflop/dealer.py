"""One leaf's checked-down value by dealing: real cards to every seat, and real side pots.

Each other seat in turn draws from its range, with the cards that are left. The draw is weighted by
how much of each range those cards leave. It is played on a few boards, and on each of them, every
one of the leaf's own 169 hands tries one combo.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import (
    COMBO_CARDS,
    COMBO_HAND,
    COMBO_OF_CARDS,
    HAND_CHANCE,
    Flags,
    Floats,
    Integers,
)
from pushfold.equity.boards import BoardTables, board_tables
from pushfold.equity.kernels import inlined, kernel
from pushfold.preflop.game import Game, payoffs_of
from pushfold.spot.pots import FOLDED

_BOARDS = 4  # for each draw
_BLOCKED = 0.002  # of a range: if the cards that are out leave less, the draw is dropped
_OUT, _BEATEN = 0, 1  # strengths: of a seat that is not in the showdown, and one that wins nothing


class Showdown(NamedTuple):
    """By seat."""

    shows: Flags  # [seat, hand]
    called: Floats  # its bet if it shows
    bets: Floats  # and if not

    @classmethod
    def at(cls, game: Game, terminal: int) -> "Showdown":
        bets = game.bets[terminal]
        return cls(np.repeat(game.showing[terminal, :, None], 169, axis=1), bets, bets)


class Dealt(NamedTuple):
    chances: Floats  # [hand] that the others play to the leaf
    values: Floats  # [hand]
    means: Floats  # [seat] over the hands that come to it
    counts: Floats  # [hand] how many deals of equal weight would say as much


class _Seats(NamedTuple):
    """The others, in the order in which they draw."""

    odds: Floats  # [seat, card, card] the chance of its play, over that of any two cards
    by_card: Floats  # [seat, card] the sum of those
    running: Floats  # [seat, combo] their running sum
    shows: Flags
    by_stake: Integers  # their numbers, the deepest first


class _Deals(NamedTuple):
    """Sets of cards are as in `BoardTables`."""

    boards: Integers
    rows: Integers
    used: Integers
    weights: Floats
    strengths: Integers  # [deal, other seat]
    orders: Integers  # a code for the order of those


class Dealer:
    def __init__(self, game: Game, ranges: Floats) -> None:
        self._game, self._tables, self._masses = game, board_tables(), ranges @ HAND_CHANCE
        self._odds = ranges / self._masses[:, None]

    def deal(
        self, leaf: int, showdown: Showdown | None, count: int, random: np.random.Generator
    ) -> Dealt:
        """About `count` deals. With no `showdown` it finds only the chances."""
        game, own, tables = self._game, self._game.leaf_seats[leaf], self._tables
        moves, seats = game.leaf_moves[leaf], game.table.seats
        # The narrowest range draws first, which keeps the weights most even.
        others = np.argsort(-(self._odds[moves] ** 2 @ HAND_CHANCE), kind="stable")
        others, count = others[others != own], _BOARDS * -(-count // _BOARDS)
        shows, called, bets = showdown or (np.zeros((seats, 169), bool), *np.zeros((2, seats)))
        by_combo = self._odds[moves[others]][:, COMBO_HAND]
        odds = by_combo[:, COMBO_OF_CARDS] * ~np.eye(52, dtype=bool)
        by_stake = np.argsort(-(called + game.table.antes)[others], kind="stable")
        drawing = _Seats(odds, odds.sum(axis=2), by_combo.cumsum(axis=1), shows[others], by_stake)
        boards, rows, used, orders = np.empty((4, count), int)
        deals = _Deals(
            boards, rows, used, np.empty(count), np.empty((count, seats - 1), "i2"), orders
        )
        kept = _deal_others(tables, drawing, COMBO_CARDS, random, deals)
        deals = _Deals._make(column[:kept] for column in deals)

        _, firsts, orders = np.unique(deals.orders, return_index=True, return_inverse=True)
        worth = np.zeros((len(firsts), 2 * seats, seats))
        if showdown and kept:
            self._settle(own, others, deals.strengths[firsts].astype(int), called, bets, worth)
        (weights, payoffs), results = (sums := np.zeros((2, 169))), np.zeros(worth.shape[:2])
        hands = tables.holes.T.copy(), self._odds[moves[own]] * HAND_CHANCE, worth[..., own].copy()
        _try_hands(tables, deals._replace(orders=orders), *hands, sums, results)
        left = 47 - 2 * len(others)
        scale = self._masses[moves[others]].prod() / (left * (left - 1) / (52 * 51))
        return Dealt(
            scale * weights / count,
            payoffs / (weights + 1e-300),
            np.tensordot(results, worth) / (results.sum() + 1e-300),
            weights * deals.weights.sum() / (deals.weights @ deals.weights + 1e-300),
        )

    def _settle(
        self,
        own: int,
        others: Integers,
        strengths: Integers,
        called: Floats,
        bets: Floats,
        worth: Floats,
    ) -> None:
        """Fill in [order, result, seat]. A result is twice the seats beaten, and one for a tie."""
        ranks, beaten = 2 * strengths, np.arange(worth.shape[1] - 1) // 2
        rungs = np.pad(np.sort(ranks), ((0, 0), (1, 0)))
        ties = np.arange(len(beaten)) % 2
        own_ranks = rungs[:, beaten + ties] + 1 - ties
        orders, results = np.nonzero(beaten >= (strengths <= _BEATEN).sum(axis=1, keepdims=True))
        every = np.zeros((len(orders), len(bets)), int)
        every[:, others], every[:, own] = ranks[orders], own_ranks[orders, results]
        places = np.where(every > 0, (every[:, None] > every[..., None]).sum(axis=2), FOLDED)
        worth[orders, results] = payoffs_of(
            self._game.spot, np.where(every > 0, called, bets), places
        )


@inlined
def _flush_shift(board: int) -> int:
    """To the mask of the suit of which it has three cards or more, or else -1."""
    for shift in range(0, 64, 16):
        mask = board >> shift & 0x1FFF
        mask &= mask - 1
        if mask & (mask - 1):
            return shift
    return -1


@inlined
def _draw(
    bits: Integers, seats: _Seats, cards_of: Integers, random: np.random.Generator, out: Integers
) -> float:
    """Put each seat's two cards in `out`, and return the weight of that."""
    used, weight = 0, 1.0
    for seat in range(len(seats.odds)):
        running, gone = seats.running[seat], 2 * seat
        free = running[-1]
        for place in range(gone):
            free -= seats.by_card[seat, out[place]]
            for other in range(place):  # a combo of two such cards was taken off twice
                free += seats.odds[seat, out[place], out[other]]
        if free < _BLOCKED * running[-1]:
            return 0.0
        weight *= free / ((52 - gone) * (51 - gone) / 2)
        while True:
            combo = np.searchsorted(running, random.random() * running[-1])
            hole = bits[cards_of[combo, 0]] | bits[cards_of[combo, 1]]
            if not used & hole:
                break
        out[gone], out[gone + 1], used = cards_of[combo, 0], cards_of[combo, 1], used | hole
    return weight


@kernel
def _deal_others(
    tables: BoardTables,
    seats: _Seats,
    cards_of: Integers,
    random: np.random.Generator,
    deals: _Deals,
) -> int:
    """It returns how many of the `deals` are possible."""
    steps, plain, flushes, bits, hand_of, _ = tables
    out, cards, kept = np.empty(2 * len(seats.odds), np.int64), np.empty(5, np.int64), 0
    for _ in range(len(deals.boards) // _BOARDS):
        weight, held = _draw(bits, seats, cards_of, random, out), 0
        for card in out[: len(out) if weight > 0 else 0]:
            held |= bits[card]
        for _ in range(_BOARDS if weight > 0 else 0):
            board, row, dealt = 0, 0, 0
            while dealt < 5:
                cards[dealt] = card = int(52 * random.random())
                if not (held | board) & bits[card]:
                    board, dealt = board | bits[card], dealt + 1
            for card in cards:
                lower = 0
                for other in cards:
                    lower += int(other < card)
                row += steps[lower, card >> 2]
            shift, best, order = max(_flush_shift(board), 0), _BEATEN, 0
            for seat in seats.by_stake:
                first, second = out[2 * seat], out[2 * seat + 1]
                hand, suited = hand_of[first, second], (board | bits[first] | bits[second]) >> shift
                own = max(plain[row, hand], flushes[suited & 0x1FFF]) * seats.shows[seat, hand]
                # A seat that a deeper one beats wins nothing, so few orders need to be priced.
                deals.strengths[kept, seat] = own if own >= best else min(own, _BEATEN)
                order = 4 * order + (own > _OUT) + (own >= best) + (own > best)
                best = max(best, own)
            deals.boards[kept], deals.rows[kept], deals.used[kept] = board, row, held | board
            deals.weights[kept], deals.orders[kept] = weight, order
            kept += 1
    return kept


@kernel
def _try_hands(
    tables: BoardTables,
    deals: _Deals,
    combos: Integers,
    held: Floats,
    payoffs: Floats,
    sums: Floats,
    results: Floats,
) -> None:
    """Add to [(weight, payoff), hand] `sums`, and with the hands `held`, to [order, result]."""
    own, result = np.empty(169, np.int16), np.empty(169, np.int16)
    for deal, order in enumerate(deals.orders):
        holes, board, plain = combos[deal % len(combos)], deals.boards[deal], tables.plain
        for hand in range(169):
            own[hand], result[hand] = plain[deals.rows[deal], hand], 0
        shift = _flush_shift(board)
        for hand in range(169 if shift >= 0 else 0):
            flush = tables.flushes[np.uint64((board | holes[hand]) >> shift & 0x1FFF)]
            own[hand] = max(own[hand], flush)
        for rival in deals.strengths[deal]:
            for hand in range(169):
                result[hand] = (result[hand] + 2 * (own[hand] > rival)) | (own[hand] == rival)
        used, weight = deals.used[deal], deals.weights[deal]
        for hand in range(169):
            free, at = weight * (used & holes[hand] == 0), np.uint64(result[hand])
            sums[0, hand] += free
            sums[1, hand] += free * payoffs[order, at]
            results[order, at] += free * held[hand]
