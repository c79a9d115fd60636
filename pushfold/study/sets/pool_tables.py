"""Break-even stacks against a pool, whose ranges follow the stack.

A hand's gain is worked out at a run of stacks, and read between them in a straight line. Its number
is where that falls through zero, or else the deepest stack that a pool is learnt at.
"""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from pushfold.cards import Floats
from pushfold.pool.model import Pool
from pushfold.pool.playing import first_in, pool_all_ins
from pushfold.pool.turns import DEEPEST
from pushfold.pricing.breakeven import push_value
from pushfold.pricing.calling import Price
from pushfold.pricing.first_in import POOL
from pushfold.pricing.matchups import against
from pushfold.ranges.range import Range
from pushfold.spot.betting import ALL_IN, Betting
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table
from pushfold.study.sets.stack_table import StackTable

USUAL_STACK = 10.0
_FINE, _COARSE = np.arange(1, DEEPEST + 0.25, 0.5), np.array([4, 6.5, 10, 14, 20, DEEPEST])
_HEADS_UP = ("range_weights", "combos", "equity", "stacks")


class AtStack(NamedTuple):
    """By hand."""

    gain: Floats
    one_calls: Floats  # for a call, the chance of the push
    more_call: Floats
    equity: Floats
    combos: Floats
    range_weights: Floats  # of the big blind's call, or of the push that it faces

    def of(self, hand: int) -> list[float]:
        """Its gain, the combos that it meets, the chance of that, its equity, and `more_call`."""
        chance = self.one_calls + self.more_call
        return [
            float(own[hand])
            for own in (self.gain, self.combos, chance, self.equity, self.more_call)
        ]


def pool_pushes(
    name: str, pool: Pool, blinds: Blinds, players: int = 2, seats: Sequence[int] = (0,)
) -> list[StackTable]:
    stacks = _stacks(blinds, _FINE if players == 2 else _COARSE)
    by_stack = pushes_at(pool, blinds, players, seats, stacks.tolist())
    tables = []
    for seat, rows in zip(seats, zip(*by_stack, strict=True), strict=True):
        found = _scanned(stacks, rows)
        if players == 2:
            found = {key: found[key] for key in _HEADS_UP}
        found |= {"players": players, "seat": seat, "pool": pool}
        tables.append(StackTable("push", name, POOL, None, blinds, **found))
    return tables


def pool_calls(name: str, pool: Pool, blinds: Blinds) -> StackTable:
    stacks = _stacks(blinds, _FINE)
    found = _scanned(stacks, list(_calls_at(pool, blinds, stacks.tolist())))
    return StackTable(
        "call", name, POOL, None, blinds, **{k: found[k] for k in _HEADS_UP}, pool=pool
    )


def pushes_at(
    pool: Pool, blinds: Blinds, players: int, seats: Sequence[int], stacks: Sequence[float]
) -> list[list[AtStack]]:
    """By stack, from each of those seats."""
    if players == 2:
        return [[push] for push in _heads_up_pushes(pool, blinds, stacks)]
    return [_full_table_pushes(pool, blinds, players, seats, stack) for stack in stacks]


def _heads_up_pushes(pool: Pool, blinds: Blinds, stacks: Sequence[float]) -> Iterator[AtStack]:
    spots = [_as_learnt(blinds, 2, stack) for stack in stacks]
    is_asked = [not any(map(spot.table.is_forced, (0, 1))) for spot in spots]
    calls = np.ones((len(spots), 169))  # if posting has put a seat all-in
    if turns := [(spot, [first_in(spot, 0).after(ALL_IN)]) for spot in compress(spots, is_asked)]:
        calls[is_asked] = pool_all_ins(pool, turns)
    for stack, hands in zip(stacks, calls, strict=True):
        value = push_value(Range.of_hands(hands), blinds, stack)
        called = value.called
        yield AtStack(value.gain, called.chance, 0 * hands, called.equity, called.combos, hands)


def _full_table_pushes(
    pool: Pool, blinds: Blinds, players: int, seats: Sequence[int], stack: float
) -> list[AtStack]:
    from pushfold.nash.first_in import pushes  # heads-up starts faster without it
    from pushfold.nash.game import Game

    game, spot = Game(Spot(Table((stack,) * players, blinds))), _as_learnt(blinds, players, stack)
    calls = pool_all_ins(
        pool, [(spot, [Betting.along(spot.table, d.line)[-1] for d in game.decisions])]
    )
    by_last = {d.faces: calls[n] for n, d in enumerate(game.decisions) if d.seat == players - 1}
    return [
        AtStack(*push[:4], against(Range.of_hands(by_last[seat,])).combos, by_last[seat,])
        for seat, push in zip(seats, pushes(game, seats, calls), strict=True)
    ]


def _calls_at(pool: Pool, blinds: Blinds, stacks: Sequence[float]) -> Iterator[AtStack]:
    spots = (_as_learnt(blinds, 2, stack) for stack in stacks)
    pushes = pool_all_ins(pool, [(spot, [first_in(spot, 0)]) for spot in spots])
    for stack, pushed in zip(stacks, pushes, strict=True):
        met, price = against(Range.of_hands(pushed)), Price.of_push(Table((stack, stack), blinds))
        yield AtStack(price.ev(met.equity), met.chance, 0 * pushed, met.equity, met.combos, pushed)


def _as_learnt(blinds: Blinds, players: int, stack: float) -> Spot:
    return Spot(Table((min(stack, DEEPEST),) * players, blinds))


def _stacks(blinds: Blinds, usual: Floats) -> Floats:
    least = 1.25 + blinds.ante + blinds.bb_ante
    between = usual[(usual > least + 0.2) & (usual < DEEPEST)]
    return np.array([least, *between, max(DEEPEST, 2 * least)])


def _scanned(stacks: Floats, rows: Sequence[AtStack]) -> dict[str, Any]:
    """A `StackTable`'s arrays."""
    by_stack, hands, last = (
        AtStack(*map(np.array, zip(*rows, strict=True))),
        np.arange(169),
        len(rows) - 2,
    )
    # Of its runs of gains, the one to stop at wins most over all the stacks up to there.
    gains, steps = by_stack.gain, np.diff(np.log(stacks))[:, None]
    won = np.vstack((np.zeros(169), np.cumsum(steps * (gains[1:] + gains[:-1]) / 2, axis=0)))
    won[1:][gains[1:] <= 0] = -np.inf
    best = won.argmax(axis=0)
    at = best.clip(max=last)
    low, high = stacks[at], stacks[at + 1]
    per_blind = (gains[at + 1, hands] - gains[at, hands]) / (high - low)
    fixed = gains[at, hands] - per_blind * low
    ends = np.divide(fixed, -per_blind, out=np.full(169, np.inf), where=per_blind < -1e-8)
    ends = np.where(gains[at, hands] > 0, ends, ends.clip(0, low) * (per_blind < 0))
    ends = np.where(best > last, DEEPEST, ends.clip(max=DEEPEST))
    share = ((ends - low) / (high - low)).clip(0, 1)
    found = {
        key: (1 - share) * own[at, hands] + share * own[at + 1, hands]
        for key, own in by_stack._asdict().items()
        if key != "gain"
    }
    usual = by_stack.range_weights[abs(stacks - USUAL_STACK).argmin()]
    return found | {"stacks": ends, "fixed": fixed, "per_blind": per_blind, "range_weights": usual}
