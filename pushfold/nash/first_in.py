"""A first-in push against given calling ranges, at any equal stack.

With the ranges fixed, every chance is fixed and every pot is linear in the stack. So the gain is a
line, and two valuations give it. A rake bends that line upwards as each pot comes to its cap.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pushfold.cards import Floats
from pushfold.cores import one_blas_thread
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.spot.pots import matched_bets
from pushfold.spot.reading import DEEPEST_STACK
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

_BEHIND = (3.0, 24.0)  # what the big blind has left after posting, in the two valuations
_BENDS = 8


@dataclass(frozen=True)
class PushLines:
    """By hand. At a stack of S, a push gains `fixed + per_blind * S` over a fold."""

    fixed: Floats
    per_blind: Floats
    one_calls: Floats  # as in `Push`
    more_call: Floats
    equity: Floats

    @property
    def stacks(self) -> Floats:
        """Where the gain falls to zero: infinity if it never does."""
        never = np.full(169, np.inf)
        falls = self.per_blind < -1e-8
        return np.asarray(np.divide(self.fixed, -self.per_blind, out=never, where=falls))


class Push(NamedTuple):
    """By hand, at one stack."""

    gain: Floats  # over a fold
    one_calls: Floats  # chances
    more_call: Floats
    equity: Floats  # the share of the pot when called; NaN if that never happens
    pots: Floats  # [showdown] as far as each is matched
    won: Floats  # [showdown, hand] its chance, times the share of it


def push_lines(
    players: int,
    seat: int,
    blinds: Blinds,
    call: Floats,
    overcall: Floats,
    stack: float | None = None,
) -> PushLines:
    """The seats before `seat` have folded unknown cards.

    With a capped rake, the line is the one through that `stack`, or else through the hand's zero.
    """
    low, high = (1 + blinds.ante + blinds.bb_ante + behind for behind in _BEHIND)
    games = [Game(Spot(Table((each,) * players, blinds.for_cash()))) for each in (low, high)]
    calls = np.array([call if faced == 1 else overcall for faced in games[1].faced], float)
    [shallow], [deep] = (pushes(game, [seat], calls) for game in games)
    per_blind = (deep.gain - shallow.gain) / (high - low)
    lines = unraked = PushLines(deep.gain - per_blind * high, per_blind, *deep[1:4])
    growth = (deep.pots - shallow.pots)[:, None] / (high - low)
    start, near = deep.pots[:, None] - growth * high, np.full(169, stack or 0.0)
    for _ in range(_BENDS if blinds.rake else 0):  # Newton's method, up to the first zero
        pots = start + growth * near
        rakes = blinds.rake_of(pots)
        slopes = blinds.rake * growth * (rakes == blinds.rake * pots)
        lines = replace(
            unraked,
            fixed=unraked.fixed - (deep.won * (rakes - slopes * near)).sum(axis=0),
            per_blind=per_blind - (deep.won * slopes).sum(axis=0),
        )
        near = near if stack else lines.stacks.clip(max=DEEPEST_STACK)
    return lines


def pushes(game: Game, seats: Sequence[int], calls: Floats) -> list[Push]:
    """From each of those seats, against [decision, hand] `calls`. Stacks are equal."""
    table, wanted = game.table, np.zeros(game.showing.shape, bool)
    firsts = [int(np.flatnonzero((game.faced == 0) & (game.seat_of == n))[0]) for n in seats]
    spans = [np.arange(*game.spans[game.children[first, 0]]) for first in firsts]
    for seat, terminals in zip(seats, spans, strict=True):
        wanted[terminals, seat] = True
    with one_blas_thread():
        paths, values = FullTable(game).look_ahead(calls * (game.faced > 0)[:, None], wanted)
    found = []
    for seat, terminals in zip(seats, spans, strict=True):
        nodes, sizes = len(game.decisions) + terminals, game.showing[terminals].sum(axis=1)
        chances = paths.reach(nodes, np.full(len(nodes), seat))
        chances /= chances.sum(axis=0)
        bets, dead = game.bets[terminals], sum(table.antes) + table.bb_ante
        pots = matched_bets(bets).sum(axis=1) + dead
        uncalled = bets.sum(axis=1) + dead - pots
        # What the trembles alone account for is no chance at all.
        one_calls, more_call = (
            chances[called].sum(axis=0).round(8) for called in (sizes == 2, sizes > 2)
        )
        taken = values[nodes, seat] + table.stacks[seat] - uncalled[:, None]
        won = (chances * taken / (pots - table.blinds.rake_of(pots))[:, None])[sizes > 1]
        called = np.where(one_calls + more_call > 0, chances[sizes > 1].sum(axis=0), np.nan)
        gain = (chances * values[nodes, seat]).sum(axis=0) + table.antes[seat] + table.posted[seat]
        found.append(Push(gain, one_calls, more_call, won.sum(0) / called, pots[sizes > 1], won))
    return found
