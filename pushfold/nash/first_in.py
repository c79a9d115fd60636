"""A first-in push against given calling ranges, at any equal stack.

With the ranges fixed, every chance is fixed and every pot is linear in the stack. So the gain is a
line, and two valuations give it.
"""

from dataclasses import dataclass

import numpy as np

from pushfold.cards import Floats
from pushfold.cores import one_blas_thread
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table

_BEHIND = (3.0, 24.0)  # what the big blind has left after posting, in the two valuations


@dataclass(frozen=True)
class PushLines:
    """By hand. At a stack of S, a push gains `fixed + per_blind * S` over a fold."""

    fixed: Floats
    per_blind: Floats
    all_fold: Floats  # chances
    one_calls: Floats
    more_call: Floats
    equity: Floats  # the share of the pot when called; NaN if that never happens

    @property
    def stacks(self) -> Floats:
        """Where the gain falls to zero: infinity if it never does."""
        never = np.full(169, np.inf)
        falls = self.per_blind < -1e-8
        return np.asarray(np.divide(self.fixed, -self.per_blind, out=never, where=falls))


def push_lines(
    players: int, seat: int, blinds: Blinds, call: Floats, overcall: Floats
) -> PushLines:
    """The seats before `seat` have folded unknown cards."""
    low, high = (1 + blinds.ante + blinds.bb_ante + behind for behind in _BEHIND)
    games = [Game(Spot(Table((stack,) * players, blinds))) for stack in (low, high)]
    game = games[1]
    frequencies = np.array([call if faced == 1 else overcall for faced in game.faced], float)
    frequencies[game.faced == 0] = 0
    push = int(np.flatnonzero((game.faced == 0) & (game.seat_of == seat))[0])
    terminals = np.arange(*game.spans[game.children[push, 0]])
    nodes, wanted = len(game.decisions) + terminals, np.zeros(game.showing.shape, bool)
    wanted[terminals, seat] = True
    with one_blas_thread():
        looks = [FullTable(each).look_ahead(frequencies, wanted) for each in games]
    chances = looks[1][0].reach(nodes, np.full(len(nodes), seat))
    chances /= chances.sum(axis=0)
    shallow, deep = (values[nodes, seat] for _, values in looks)
    per_blind = (chances * (deep - shallow)).sum(axis=0) / (high - low)
    fold = -blinds.ante - game.table.posted[seat]
    sizes = game.showing[terminals].sum(axis=1)
    pots = game.bets[terminals].sum(axis=1) + players * blinds.ante + blinds.bb_ante
    # What the trembles alone account for is no chance at all.
    one_calls, more_call = (
        chances[called].sum(axis=0).round(8) for called in (sizes == 2, sizes > 2)
    )
    shares = (chances * (deep + high) / pots[:, None])[sizes > 1].sum(axis=0)
    called = np.where(one_calls + more_call > 0, chances[sizes > 1].sum(axis=0), np.nan)
    fixed = (chances * deep).sum(axis=0) - fold - per_blind * high
    return PushLines(
        fixed, per_blind, 1 - one_calls - more_call, one_calls, more_call, shares / called
    )
