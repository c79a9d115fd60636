"""A pool's play at a solver's table."""

from collections.abc import Sequence

import numpy as np

from pushfold.cards import Floats
from pushfold.pool.model import USUAL, Pool, top_hands
from pushfold.pool.turns import Way, describe, spread
from pushfold.spot.betting import Betting
from pushfold.spot.decisions import Decision
from pushfold.spot.spot import Spot


def pool_moves(
    pool: Pool,
    spot: Spot,
    decisions: Sequence[Decision],
    states: Sequence[Betting],
    only_all_in: bool,
) -> tuple[Floats, Floats]:
    """[move, hand] for each action of each decision in turn, as fitted, and [move] the trust."""
    first = [first_in(spot, spot.opening.seat)] if spot.opening else []
    turns = describe([(spot, [*states, *first])])
    each = zip(decisions, states, pool.strategy(turns), strict=False)
    moves = [spread(state, decision.actions, only_all_in) @ ways for decision, state, ways in each]
    return np.vstack(moves), np.repeat(pool.trusts(turns)[: len(moves)], list(map(len, moves)))


def pool_all_ins(pool: Pool, tables: Sequence[tuple[Spot, Sequence[Betting]]]) -> Floats:
    """[turn, hand] first all-ins, and calls of them, where no equilibrium has been solved.

    What the pool is not trusted for goes to the rough one.
    """
    turns = describe(tables)
    ways = np.where(turns.allowed[:, Way.ALL_IN], Way.ALL_IN, Way.CALL)
    own, trusts = pool.strategy(turns)[np.arange(len(turns)), ways], pool.trusts(turns)[:, None]
    return np.asarray(trusts * own + (1 - trusts) * top_hands(turns))


def pool_opening(pool: Pool, spot: Spot, seat: int, is_limp: bool) -> Floats:
    """[hand] what it limps or raises with, first in."""
    turns = describe([(spot, [first_in(spot, seat)])])
    own, usual = (each.strategy(turns)[0] for each in (pool, Pool(USUAL, "")))
    mixed = usual + pool.trusts(turns)[0] * (own - usual)
    way = Way.CALL if is_limp else Way.RAISE if mixed[Way.RAISE].any() else Way.ALL_IN
    return np.asarray(mixed[way])


def first_in(spot: Spot, seat: int) -> Betting:
    betting = Betting.start(spot.table)
    while betting.seat != seat:
        betting = betting.after(betting.stay_out)
    return betting
