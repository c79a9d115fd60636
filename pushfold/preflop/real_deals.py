"""Every leaf's checked-down value by dealing: real cards to every seat, and real side pots.

For one leaf, each other seat in turn draws from its range, with the cards that are left. The deal
is weighted by how much of each range those cards leave. Each of the leaf's own 169 hands then tries
one combo on that deal.

No turn is closed here, and none is paid for. A seat that the tree passes over looks at its cards,
and calls the last bet if its equity against the ranges in the pot makes that pay.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pushfold.cards import (
    COMBO_BITS,
    COMBO_CARDS,
    COMBO_HAND,
    COMBO_OF_CARDS,
    FIRST_COMBO,
    HAND_CHANCE,
    HAND_COMBOS,
    Flags,
    Floats,
    Integers,
)
from pushfold.equity.kernels import kernel, on_all_cores
from pushfold.preflop.game import Game, payoffs_of
from pushfold.preflop.showdowns import two_way_equities
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import Valuation, fold_values
from pushfold.progress import track
from pushfold.spot.pots import FOLDED

_DEALS, _FEWEST = 30_000, 100  # at a leaf of full relevance with a usual pot, and at any
_USUAL_POT = 15.0  # bb. The noise grows with the pot, and with any bounty in it.
_FOLD_STAKE = 0.2  # of the usual deals: only a fold's chance is dealt for
_WORTH_ADDING = 0.1  # of the deals that a leaf has had
_BLOCKED = 0.002  # of a range: if the cards that are out leave less, the deal is dropped
_TURNS = 12  # a hand's combos take turns, and 4, 6 and 12 all divide this
_COMBOS = FIRST_COMBO + np.arange(_TURNS)[:, None] % HAND_COMBOS  # [turn, hand]


Seed = tuple[int, ...]


class _Seats(NamedTuple):
    """The others."""

    odds: Floats  # [seat, card, card] the chance of its play, over that of any two cards
    by_card: Floats  # [seat, card] the sum of those
    running: Floats  # [seat, combo] their running sum
    shows: Flags  # [seat, hand] whether it is in the showdown


class _Deals(NamedTuple):
    boards: Integers
    used: Integers  # a bit for each card
    weights: Floats
    ranks: Integers  # [deal, other seat] the higher wins, and 0 is not in the showdown
    orders: Integers  # a code for the order of those


class RealDeals:
    """Each `deal` adds to those before it."""

    def __init__(self, solved: Solved) -> None:
        self._solved, game = solved, solved.game
        self._terminals, self._calls = np.nonzero(game.showing)[0], dict(_own_closed_turns(solved))
        self._ends = dict(enumerate(self._terminals.tolist())) | self._calls
        leaves, ends = list(self._ends), list(self._ends.values())
        self._stakes, self._counts = np.full(len(game.swings), _FOLD_STAKE), 0 * game.own_moves
        self._stakes[leaves] = (
            np.maximum(game.pots[ends], game.swings[leaves]) / _USUAL_POT
        ) ** 1.5
        self._stakes[leaves] = self._stakes[leaves].clip(0.4, 6)
        # By leaf, summed over its deals: each hand's weight and payoff, and each seat's payoff.
        self._by_hand = np.zeros((len(game.swings), 2, 169))
        self._by_seat = np.zeros((len(game.swings), game.table.seats))

    def deal(self, cards: Integers, ranks: Integers, efforts: Floats, seed: Seed) -> None:
        """[board, card] `cards`, [board, combo] `ranks` at the showdown, and [leaf] `efforts`."""
        dealer, counts = _Dealer(self._solved, cards, ranks), efforts * _DEALS * self._stakes
        counts = np.where(self._counts, counts, counts.clip(_FEWEST)).astype(int)
        leaves = np.flatnonzero(
            (counts >= _FEWEST) & (counts > _WORTH_ADDING * self._counts)
        ).tolist()

        def deal(leaf: int) -> None:
            count, random = int(counts[leaf]), np.random.default_rng((*seed, leaf))
            by_hand, by_seat = dealer.value(leaf, self._ends.get(leaf), count, random)
            self._by_hand[leaf] += by_hand
            self._by_seat[leaf] += count * by_seat
            self._counts[leaf] += count

        for _ in track(on_all_cores(deal, leaves), "Dealing", len(leaves)):
            pass

    def valuation(self) -> Valuation:
        game, terminals, calls = self._solved.game, self._terminals, self._calls
        weights, payoffs = self._by_hand.swapaxes(0, 1)
        chances, values = weights / self._counts[:, None], payoffs / np.maximum(weights, 1e-300)
        overall = (self._by_seat / self._counts[:, None])[: len(terminals)]
        # Each seat that shows has its own estimate of a terminal node's chance and payoffs.
        held = self._solved.ranges[game.own_moves]
        shown = (held * chances)[: len(terminals)] @ HAND_CHANCE + 1e-300
        reach, means = np.bincount(terminals, shown).astype(float), np.zeros(game.bets.shape)
        np.add.at(means, terminals, overall * (shown / reach[terminals])[:, None])
        reach /= game.showing.sum(axis=1)
        called = values[list(calls)]
        values[game.folds] = fold_values(game, reach, means)[:, None]
        for (leaf, terminal), own in zip(calls.items(), called, strict=True):
            values[leaf] = np.maximum(own, _fates(game, terminal, game.leaf_seats[leaf], 0.0)[2])
        return Valuation(chances, values, reach, means)


def _fates(game: Game, terminal: int, seat: int, called: float) -> Floats:
    """What a seat that is passed over is worth if it calls and wins, calls and loses, or folds."""
    showing, is_own = game.showing[terminal], np.arange(game.table.seats) == seat
    winners = np.where(showing, 2 - np.eye(len(showing), dtype=int), FOLDED)[showing]
    places = np.array([np.where(is_own, place, winners) for place in (0, 3, FOLDED)])
    bets = np.maximum(game.bets[terminal], np.outer((called, called, 0), is_own))
    return np.asarray(game.worth(bets[:, None], places)[..., seat].mean(axis=1))


def _own_closed_turns(solved: Solved) -> Iterator[tuple[int, int]]:
    """The leaf of a seat that is passed over after it has come in, and its likeliest end."""
    game, masses = solved.game, solved.ranges @ HAND_CHANCE
    for turn in game.closed:
        chances = masses[game.terminal_moves[turn.terminals]].prod(axis=1)
        terminal = turn.terminals.start + int(chances.argmax())
        if turn.seat in turn.betting.entered and not game.showing[terminal, turn.seat]:
            yield int(game.leaf_of[terminal, turn.seat]), terminal


class _Dealer:
    def __init__(self, solved: Solved, cards: Integers, ranks: Integers) -> None:
        self._game, self._ranks, self._cards = solved.game, ranks, cards
        self._masses = solved.ranges @ HAND_CHANCE
        self._odds = solved.ranges / self._masses[:, None]

    def value(
        self, leaf: int, terminal: int | None, count: int, random: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """[(chance, chance x payoff), hand] sums, and [seat] means. A fold has only chances."""
        game, own, table = self._game, self._game.leaf_seats[leaf], self._game.table
        moves = game.leaf_moves[leaf]
        others, (bets, shows) = np.delete(np.arange(table.seats), own), self._showdown(terminal)
        by_combo = self._odds[moves[others]][:, COMBO_HAND]
        odds = by_combo[:, COMBO_OF_CARDS] * ~np.eye(52, dtype=bool)
        seats = _Seats(odds, odds.sum(axis=2), by_combo.cumsum(axis=1), shows[others])
        boards, used, orders = np.empty((3, count), int)
        deals = _Deals(boards, used, np.empty(count), np.empty((count, len(others)), "i2"), orders)
        lookups = COMBO_BITS, COMBO_HAND, COMBO_CARDS
        kept = _deal(self._cards, self._ranks, seats, *lookups, random, deals)
        deals = _Deals._make(column[:kept] for column in deals)

        _, firsts, orders = np.unique(deals.orders, return_index=True, return_inverse=True)
        worth = np.zeros((len(firsts), 2 * table.seats, table.seats))
        if terminal is not None and kept:
            self._settle(own, others, deals.ranks[firsts], bets, game.bets[terminal], worth)
        sums, results = np.zeros((2, 169)), np.zeros(worth.shape[:2])
        payoffs, held = worth[..., own].copy(), self._odds[moves[own]] * HAND_CHANCE
        hands = self._ranks, _COMBOS, COMBO_BITS[_COMBOS], held
        _add_hands(deals._replace(orders=orders), *hands, payoffs, sums, results)
        left = 47 - 2 * len(others)
        scale = self._masses[moves[others]].prod() / (left * (left - 1) / (52 * 51))
        overall = np.tensordot(results, worth) / max(results.sum(), 1e-300)
        return scale * sums, overall

    def _showdown(self, terminal: int | None) -> tuple[Floats, Flags]:
        """[seat] its bet if it is in the showdown, and [seat, hand] whether it is."""
        game, table = self._game, self._game.table
        if terminal is None:
            return np.zeros(table.seats), np.zeros((table.seats, 169), bool)
        bets, showing = game.bets[terminal], game.showing[terminal]
        shows, passed = np.repeat(showing[:, None], 169, axis=1), game.passed_over[terminal]
        called = np.where(passed, np.minimum(bets.max(), table.all_in_bets), bets)
        if passed.any():
            hands = self._odds[game.terminal_moves[terminal, showing]] * HAND_CHANCE
            equities = two_way_equities(hands[None].astype(np.float32))[0].clip(1e-3)
            wins = 1 / (1 + (1 / equities - 1).sum(axis=0))
            for seat in np.flatnonzero(passed).tolist():
                won, lost, folded = _fates(game, terminal, seat, called[seat])
                shows[seat] = wins * won + (1 - wins) * lost > folded
        return called, shows

    def _settle(
        self,
        own: int,
        others: Integers,
        ranks: Integers,
        called: Floats,
        bets: Floats,
        worth: Floats,
    ) -> None:
        """Fill in [order, result, seat]. A result is twice the seats beaten, and one for a tie."""
        ranks, beaten = 2 * ranks, np.arange(worth.shape[1] - 1) // 2
        rungs = np.pad(np.sort(ranks), ((0, 0), (1, 0)))
        ties = np.arange(len(beaten)) % 2
        own_ranks = rungs[:, beaten + ties] + 1 - ties
        # The seats that are out have rank 0, and are always beaten.
        orders, results = np.nonzero(beaten >= (ranks == 0).sum(axis=1, keepdims=True))
        every = np.zeros((len(orders), len(bets)), int)
        every[:, others], every[:, own] = ranks[orders], own_ranks[orders, results]
        places = np.where(every > 0, (every[:, None] > every[..., None]).sum(axis=2), FOLDED)
        worth[orders, results] = payoffs_of(
            self._game.spot, np.where(every > 0, called, bets), places
        )


@kernel
def _deal(
    boards: Integers,
    ranks: Integers,
    seats: _Seats,
    bits: Integers,
    hand_of: Integers,
    cards_of: Integers,
    random: np.random.Generator,
    deals: _Deals,
) -> int:
    """The tries go evenly through the `boards`. It returns how many are possible."""
    tries, start, kept = len(deals.boards), random.random(), 0
    out = np.empty(5 + 2 * len(seats.odds), np.int64)  # the cards so far
    for turn in range(tries):
        board, used, weight = int((turn + start) / tries * len(boards)), 0, 1.0
        for place in range(5):
            out[place] = boards[board, place]
            used |= 1 << out[place]
        for seat in range(len(seats.odds)):
            running, gone = seats.running[seat], 5 + 2 * seat
            free = running[-1]
            for place in range(gone):
                free -= seats.by_card[seat, out[place]]
                for other in range(place):  # a combo of two such cards was taken off twice
                    free += seats.odds[seat, out[place], out[other]]
            if free < _BLOCKED * running[-1]:
                weight = 0.0
                break
            weight *= free / ((52 - gone) * (51 - gone) / 2)
            while True:
                combo = np.searchsorted(running, random.random() * running[-1])
                if not used & bits[combo]:
                    break
            out[gone], out[gone + 1] = cards_of[combo, 0], cards_of[combo, 1]
            used |= bits[combo]
            deals.ranks[kept, seat] = ranks[board, combo] * seats.shows[seat, hand_of[combo]]
        if weight > 0:
            order = 0
            for rank in deals.ranks[kept]:
                order = 10 * order + (rank > 0)
                for other in deals.ranks[kept]:
                    order += rank > 0 and other > rank
            deals.boards[kept], deals.used[kept] = board, used
            deals.weights[kept], deals.orders[kept] = weight, order
            kept += 1
    return kept


@kernel
def _add_hands(
    deals: _Deals,
    ranks: Integers,
    combos: Integers,
    bits: Integers,
    held: Floats,
    payoffs: Floats,
    sums: Floats,
    results: Floats,
) -> None:
    """Add to [(weight, payoff), hand] `sums`, and with the hands `held`, to [order, result]."""
    own, result = np.empty(169, np.int16), np.empty(169, np.int16)
    for deal, order in enumerate(deals.orders):
        turn = deal % len(combos)
        for hand in range(169):
            own[hand], result[hand] = ranks[deals.boards[deal], combos[turn, hand]], 0
        for rank in deals.ranks[deal]:
            for hand in range(169):
                result[hand] = (result[hand] + 2 * (own[hand] > rank)) | (own[hand] == rank)
        for hand in range(169):
            weight = deals.weights[deal] * (deals.used[deal] & bits[turn, hand] == 0)
            sums[0, hand] += weight
            sums[1, hand] += weight * payoffs[order, result[hand]]
            results[order, result[hand]] += weight * held[hand]
