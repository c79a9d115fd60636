"""The baseline for `preflop`: external-sampling CFR over the whole heads-up game, flops and all.

It has the same betting and the same buckets, linear weights, and no tuning.
"""

from typing import NamedTuple

import numba
import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.preflop.flop_edges import with_chips
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.deals import Dealer, showdown_places
from pushfold.preflop.flops.games import CHIPS, Flop
from pushfold.preflop.flops.tree import BetSizes, flop_tree
from pushfold.preflop.game import Game
from pushfold.spot.betting import Line, Turn
from pushfold.spot.pots import FOLDED

_BATCHES, _TRIES = 60, 12  # about 12 million deals
_WIDEST = 4  # actions


class WholeGame(NamedTuple):
    """By node. Seat 0 is the big blind, which acts first on the flop."""

    seats: Integers  # -1 at a terminal node
    streets: Integers  # 0 is before the flop
    children: Integers  # [node, action], and -1 for none
    payoffs: Floats  # [node, order at the showdown] the big blind's


def sampled_cfr(game: Game) -> tuple[float, Floats]:
    """The small blind's EV, and its shares first in, in the order of the decision's actions."""
    whole, random = _whole_game(game), np.random.default_rng(0)
    boards, dealer = bucket_table(every_flop(random)), Dealer([None, None], random)
    regrets, sums = np.zeros((2, len(whole.seats), 256, _WIDEST))
    won = []
    for batch in range(1, _BATCHES + 1):
        [deals] = dealer.deal(boards, _TRIES, random)
        seen, shuffled = (
            np.dstack((deals.hands, deals.buckets)),
            random.permutation(len(deals.orders)),
        )
        won.append(_train(whole, seen[shuffled], deals.orders[shuffled], batch, regrets, sums))
    first_in = sums[0, :169] / sums[0, :169].sum(axis=1, keepdims=True)
    return -float(np.mean(won[_BATCHES // 2 :])), HAND_CHANCE @ first_in


def _whole_game(game: Game) -> WholeGame:
    nodes: list[tuple[int, int, list[int], Floats]] = []
    nothing = np.zeros(len(showdown_places(2)))

    def add(seat: int, street: int, payoffs: Floats = nothing) -> int:
        nodes.append((seat, street, [], payoffs))
        return len(nodes) - 1

    def before_the_flop(line: Line) -> int:
        if line in game.numbers:
            decision = game.decisions[game.numbers[line]]
            node = add(1 - decision.seat, 0)
            lines = ((*line, Turn(decision.seat, action)) for action in decision.actions)
            nodes[node][2].extend(map(before_the_flop, lines))
            return node
        end = game.terminal_lines.index(line)
        if with_chips(game.table, game.bets, game.showing)[end].any():
            return on_the_flop(Flop(game.table, tuple(game.bets[end].tolist()), (1, 0)))
        places = np.where(game.showing[end], showdown_places(2)[:, ::-1], FOLDED)
        return add(-1, 0, game.worth(game.bets[end], places)[:, 1])

    def on_the_flop(flop: Flop) -> int:
        tree = flop_tree(flop.pot, flop.behind, BetSizes())
        payoffs, following = flop.payoffs(tree, CHIPS)[..., 1], iter(range(len(tree.nodes.seats)))

        def under(first: int, last: int) -> int:
            if last - first == 1:
                return add(-1, 0, payoffs[:, first])
            own = next(following)
            node = add(tree.nodes.seats[own], 1 + tree.nodes.streets[own])
            spans = tree.nodes.spans[tree.nodes.starts[own] : tree.nodes.starts[own + 1]]
            nodes[node][2].extend(under(*span) for span in spans.tolist())
            return node

        return under(0, len(tree.bets))

    before_the_flop(())
    seats, streets, children, payoffs = zip(*nodes, strict=True)
    padded = [row + [-1] * (_WIDEST - len(row)) for row in children]
    return WholeGame(*map(np.array, (seats, streets, padded, payoffs)))


@numba.njit  # type: ignore[untyped-decorator]
def _train(
    whole: WholeGame, seen: Integers, orders: Integers, weight: float, regrets: Floats, sums: Floats
) -> float:
    scratch, won = np.zeros((len(whole.seats), 2, _WIDEST)), 0.0
    for deal, order in enumerate(orders):
        for seat in range(2):
            won += _walk(whole, 0, seat, seen[deal], order, weight, regrets, sums, scratch)
    return won / len(orders) / 2


# Counting references to its arrays at each call would take most of the time.
@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _walk(
    whole: WholeGame,
    node: int,
    learner: int,
    seen: Integers,
    order: int,
    weight: float,
    regrets: Floats,
    sums: Floats,
    scratch: Floats,
) -> float:
    """The big blind's payoff. The learner tries every action, and the other seat draws one."""
    seat = whole.seats[node]
    if seat < 0:
        return float(whole.payoffs[node, order])
    bucket, count, total = seen[seat, whole.streets[node]], 0, 0.0
    while count < _WIDEST and whole.children[node, count] >= 0:
        scratch[node, 0, count] = max(regrets[node, bucket, count], 1e-9)
        total += scratch[node, 0, count]
        count += 1
    lot, mean = np.random.random(), 0.0  # noqa: NPY002
    for action in range(count):
        chance = scratch[node, 0, action] / total
        if seat != learner:
            sums[node, bucket, action] += weight * chance
        if seat == learner or 0 <= lot < chance:
            child = whole.children[node, action]
            value = _walk(whole, child, learner, seen, order, weight, regrets, sums, scratch)
            scratch[node, 1, action] = value
            mean += value * (chance if seat == learner else 1)
        lot -= chance
    for action in range(count if seat == learner else 0):
        regrets[node, bucket, action] += weight * (1 - 2 * seat) * (scratch[node, 1, action] - mean)
    return mean
