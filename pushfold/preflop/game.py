"""The game that the solver sees: a tree, each seat's leaves, and payoffs as numbers.

A seat's *leaf* is where its own hand ends: a terminal node that it has stayed in for, or one of
its folds. Payoffs are what a seat is worth after the hand, less what it was worth before.
"""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import filterfalse
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.tree import Shape, Tree
from pushfold.spot.accuracy import error_worth
from pushfold.spot.betting import Line
from pushfold.spot.payoffs.protocol import worth_before
from pushfold.spot.pots import FOLDED, settle_all
from pushfold.spot.spot import Spot

Locks = Mapping[Line, Floats]  # by a line that ends with the action: how often each hand takes it


class Showdowns(NamedTuple):
    """The terminal nodes at which some one number of seats are left.

    With side pots, what a seat wins depends on the deepest rival that beats it. So its *result* is
    how many rivals it beats, counting from the deepest, before it meets one that it does not.
    Between two seats there is a third result, the tie.
    """

    terminals: Integers
    seats: Integers  # [terminal, place] from the most at stake to the least
    leaves: Integers  # [terminal, place]
    worth: Floats  # [terminal, place, result, seat] everybody's payoff
    own_worth: Floats  # [terminal, place, result]

    @property
    def size(self) -> int:
        return int(self.seats.shape[1])


class Worth:
    """A spot's payoffs. Many pots end alike, and prizes are slow, so each ending is priced once."""

    def __init__(self, spot: Spot) -> None:
        self.spot, self._known = spot, dict[bytes, bytes]()

    def __call__(self, bets: Floats, places: Integers) -> Floats:
        """As `payoffs_of`."""
        both = np.concatenate(np.broadcast_arrays(bets, places), axis=-1, dtype=float)
        endings = _as_bytes(both)
        if new := list(dict.fromkeys(filterfalse(self._known.__contains__, endings))):
            bets, seats = np.hsplit(np.frombuffer(b"".join(new)).reshape(len(new), -1), 2)
            found = payoffs_of(self.spot, bets, seats.astype(int))
            self._known.update(zip(new, _as_bytes(found), strict=True))
        payoffs = np.frombuffer(b"".join(map(self._known.__getitem__, endings)))
        return payoffs.reshape(*both.shape[:-1], both.shape[-1] // 2)


def _as_bytes(rows: Floats) -> list[bytes]:
    return list(np.ascontiguousarray(rows).view(f"V{8 * rows.shape[-1]}").ravel().tolist())


class Game(Tree):
    def __init__(
        self, spot: Spot, shape: Shape, locks: Locks, earlier: "Game | None" = None
    ) -> None:
        super().__init__(spot.table, shape, earlier)
        self.worth: Worth = earlier.worth if earlier else Worth(spot)
        self.spot, self.locks = spot, locks
        terminals, seats = np.nonzero(self.showing)
        self.leaf_seats: Integers = np.append(seats, [fold.seat for fold in self.fold_nodes])
        self.leaf_moves: Integers = np.vstack((self.terminal_moves[terminals], self.fold_moves))
        self.own_moves: Integers = self.leaf_moves[np.arange(len(self.leaf_seats)), self.leaf_seats]
        self.leaf_ending: Integers = np.append(self.ending[terminals], self.fold_ending)  # a move
        # [leaf] its terminal node, or the first that follows its fold.
        firsts = [fold.terminals.start for fold in self.fold_nodes]
        self.leaf_terminals: Integers = np.append(terminals, firsts)
        self.folds = slice(len(terminals), len(self.leaf_seats))  # of the leaves
        # [terminal, seat] its leaf, or -1 if it had no decision at all.
        self.leaf_of: Integers = np.full(self.showing.shape, -1)
        self.leaf_of[self.showing] = np.arange(len(terminals))
        for leaf, fold in enumerate(self.fold_nodes, len(terminals)):
            self.leaf_of[fold.terminals, fold.seat] = leaf

    @cached_property
    def leaf_names(self) -> list[tuple[Line, int]]:
        """[leaf] its line and its seat, which are the same in any tree."""
        lines = [self.terminal_lines[end] for end in self.leaf_terminals[: self.folds.start]]
        lines += [fold.betting.line for fold in self.fold_nodes]
        return list(zip(lines, self.leaf_seats.tolist(), strict=True))

    @cached_property
    def blind_worth(self) -> Floats:
        """[seat] what a big blind is worth to it, where errors are judged."""
        return error_worth(self.spot)

    @cached_property
    def worth_before(self) -> Floats:
        return worth_before(self.spot.payoffs, self.spot.stacks)

    @property
    def locked(self) -> Floats:
        """[move, hand] how often the hand makes the move, or 0 if that is to be solved."""
        locked = np.zeros((self.move_count, 169))
        for line, hands in self.locks.items():
            locked[self.move(line)] = hands
        return locked

    @cached_property
    def is_free(self) -> Flags:
        """[move, 1] whether it is to be solved."""
        return ~np.isin(np.arange(self.move_count), list(map(self.move, self.locks)))[:, None]

    @cached_property
    def showdowns(self) -> list[Showdowns]:
        sizes = self.showing.sum(axis=1)
        return [self._showdowns(np.flatnonzero(sizes == size)) for size in np.unique(sizes)]

    @cached_property
    def worst_payoffs(self) -> Floats:
        """[leaf] for each seat that shows, if it loses what it has put in, and nobody else is out.

        Under prizes that is less than any `own_worth`, which is a mean over who else goes out.
        """
        worst = np.full(self.folds.start, -np.inf)
        for group in (group for group in self.showdowns if group.size > 1):
            last = _result_places(group.size, deepest_first=False)[:, 0]
            worth = self.order_worth(self.bets[group.terminals], group.seats, last)
            own = np.take_along_axis(worth, group.seats[..., None], axis=2)
            worst[group.leaves] = np.append(own, group.own_worth, axis=2).min(axis=2)
        return worst

    @cached_property
    def swings(self) -> Floats:
        """[leaf] winning less losing, in big blinds' worth. A fold has none."""
        swings = np.zeros(len(self.leaf_seats), np.float32)
        for group in self.showdowns:
            swings[group.leaves] = np.ptp(group.own_worth, axis=2) / self.blind_worth[group.seats]
        return swings

    @cached_property
    def shown_moves(self) -> Flags:
        """[move] whether it is a seat's last before some showdown."""
        shown = np.zeros(self.move_count, bool)
        shown[self.terminal_moves[self.showing & (self.showing.sum(axis=1) > 1)[:, None]]] = True
        return shown

    def ranges(self, strategy: Floats) -> Floats:
        """[move, hand] how often the hand comes to make the move, if the others let it."""
        ranges = strategy.copy()
        for moves, parents in self.generations:
            ranges[moves] *= ranges[parents]
        return ranges

    def hands_at(self, terminal: int, ranges: Floats) -> Floats:
        """[seat that shows, hand] chances."""
        hands = HAND_CHANCE * ranges[self.terminal_moves[terminal, self.showing[terminal]]]
        return np.asarray(hands / hands.sum(axis=1, keepdims=True))

    def by_decision(self, by_move: Floats, most: bool = False) -> Floats:
        """[move, ...] the sum over all the moves of its decision, or the most of them."""
        rows = np.array(by_move, float, order="C")
        _combine(self.starts, most, rows.reshape(self.move_count, -1))
        return rows

    def shares(self, ranges: Floats) -> Floats:
        """[move] its share of the hands that come to its decision."""
        masses = ranges @ HAND_CHANCE
        return np.asarray(masses / np.maximum(self.by_decision(masses), 1e-300))

    @cached_property
    def generations(self) -> list[tuple[Integers, Integers]]:
        """The moves of each seat's first decisions, then of its second, with the moves before."""
        parents, depths = self.before, np.zeros(self.move_count, int)
        for move in range(self.table.seats, self.move_count):
            depths[move] = depths[parents[move]] + 1
        found = (np.flatnonzero(depths == depth) for depth in range(1, depths.max() + 1))
        return [(moves, parents[moves]) for moves in found]

    def result_worth(self, bets: Floats, showing: Flags) -> tuple[Integers, Floats, Floats]:
        """For pots of one size: their `seats`, `worth` and `own_worth`, as in `Showdowns`."""
        stakes, size = np.where(showing, bets + self.table.antes, -1), int(showing[0].sum())
        seats = np.argsort(-stakes, axis=1, kind="stable")[:, :size]
        # Under prizes it matters to a seat how the others fare too, so weigh two ways.
        both_ways = size > 2 and self.spot.payoffs.kind != "chips"
        orders, ways = _result_orders(size, both_ways)
        worth = self.order_worth(bets, seats, orders)[:, ways]
        worth = (
            np.einsum("twprs,wpr->tprs", worth, _way_weights(size)) if both_ways else worth[:, 0]
        )
        return seats, worth, np.take_along_axis(worth, seats[:, :, None, None], 3)[..., 0].copy()

    def order_worth(self, bets: Floats, seats: Integers, orders: Integers) -> Floats:
        """[pot, order, seat] `orders` has the place at the showdown of each of a pot's `seats`."""
        places = np.full((len(bets), len(orders), self.table.seats), FOLDED)
        np.put_along_axis(places, seats[:, None], orders[None], axis=2)
        return self.worth(bets[:, None], places)

    def _showdowns(self, terminals: Integers) -> Showdowns:
        seats, *worth = self.result_worth(self.bets[terminals], self.showing[terminals])
        return Showdowns(terminals, seats, self.leaf_of[terminals[:, None], seats], *worth)


def payoffs_of(spot: Spot, bets: Floats, places: Integers) -> Floats:
    """[..., seat] from each seat's bet and its place at the showdown."""
    bets, places = np.broadcast_arrays(bets, places)
    seats = spot.table.seats
    outcomes = settle_all(spot.table, bets.reshape(-1, seats), places.reshape(-1, seats))
    changes = spot.payoffs.worth(outcomes) - worth_before(spot.payoffs, spot.stacks)
    return np.asarray(changes).reshape(bets.shape)


@kernel
def _combine(starts: Integers, most: bool, rows: Floats) -> None:
    for decision in range(len(starts) - 1):
        first, others = starts[decision], range(starts[decision] + 1, starts[decision + 1])
        for move in others:
            for column in range(rows.shape[1]):
                own, other = rows[first, column], rows[move, column]
                rows[first, column] = max(own, other) if most else own + other
        for move in others:
            for column in range(rows.shape[1]):
                rows[move, column] = rows[first, column]


@cache
def _result_orders(size: int, both_ways: bool) -> tuple[Integers, Integers]:
    """[order, place] the distinct `_result_places`, and [way, place, result] which each is."""
    places = np.array([_result_places(size, way) for way in (True, False)[: 1 + both_ways]])
    ranks = (places[..., None] > places[..., None, :]).sum(axis=-1)
    orders, ways = np.unique(ranks.reshape(-1, size), axis=0, return_inverse=True)
    return orders, ways.reshape(places.shape[:-1])


@cache
def _way_weights(size: int) -> Floats:
    """[way, place, result] the second's is the mean chance of the rivals that it lets survive.

    A rival survives if it beats every deeper one, which the nth does about one time in n.
    """
    own, result, rival = np.ogrid[:size, :size, : size - 1]
    is_open = (rival > result) | (rival > 0) & (rival < np.minimum(own, result))
    chances = is_open / (rival + 1 + (rival > result))  # past the result, it beats this seat too
    second = chances.sum(axis=2) / is_open.sum(axis=2).clip(1)
    return np.array([1 - second, second])


def _result_places(size: int, deepest_first: bool) -> Integers:
    """[place, result, place] each seat's place at the showdown, for one seat's result.

    Those whose place does not change its chips finish behind it, the deepest first. Or else the
    shallowest finish first, and ahead of it wherever that is open.
    """
    order = np.arange(size) if deepest_first else np.arange(size)[::-1]
    places = np.tile(order + size + 1, (size, size + (size == 2), 1))
    for own in range(size):
        rivals = [other for other in range(size) if other != own]
        places[own, :, own] = size
        for result in range(size - 1):
            ahead = rivals[result : result + 1 if deepest_first else None]
            places[own, result, ahead] = order[ahead]
    if size == 2:
        places[:, 2] = 0
    return places
