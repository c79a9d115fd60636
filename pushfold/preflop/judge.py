"""A check that does not use the library: every flop that matters is solved again, on real deals.

The flops are solved for exactly the ranges of the solution, with the table's own stacks and
payoffs, and with three or four seats in a pot all playing. A best response before the flop is then
worked out against those values. Their sampling noise can only add to what it seems to gain.
"""

from dataclasses import dataclass

import numpy as np

from pushfold.cards import Floats
from pushfold.cores import one_blas_thread
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flop_edges import with_chips
from pushfold.preflop.fresh_flops import boards, flop_stakes, play_flop
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import action_values, decision_reach
from pushfold.progress import track

_MOST_SEATS = 4  # a pot of more is checked down
# A flop's stake is its pot in big blinds, times how often a judged decision's action leads there.
_LEAST_STAKE, _FULL_STAKE = 0.05, 2.0
_ITERATIONS, _TRIES = 600, 400  # at the full stake; tries are on each board
_EFFORT, _FULL_TABLE_EFFORT = {2: 1.5, 3: 1.0}, 0.45  # times those, by the number of seats


@dataclass(frozen=True)
class Verdict:
    """In the unit of the payoffs."""

    evs: Floats  # [seat]
    by_seat: Floats  # what a best response gains, a hand
    each_time: Floats  # [decision] the same, each time that it comes up
    gain_rms: Floats  # [decision] claimed less judged gain, over the plays that are close


def judge(solved: Solved, seed: int = 0) -> Verdict:
    game = solved.game
    effort = _EFFORT.get(game.table.seats, _FULL_TABLE_EFFORT)
    with one_blas_thread():
        valuation = solved.model.value(solved.ranges, fresh_edges(solved, seed, effort))
    judged, claimed = action_values(game, valuation, solved.strategy, False), solved.played
    weights = decision_reach(game, solved.ranges, claimed)[game.decision_of.clip(0)]
    behind = game.by_decision(claimed.values, most=True) - claimed.values
    weights *= (behind < 0.5 * game.blind_worth[game.mover, None]) & (behind > 0)
    errors = claimed.values - judged.values
    errors -= game.by_decision(solved.strategy * errors)
    squares, totals = (
        game.by_decision(rows.sum(axis=1))[game.starts[:-1]]
        for rows in (weights * errors**2, weights)
    )
    rms = np.sqrt(squares / np.maximum(totals, 1e-300))
    return Verdict(valuation.evs + game.worth_before, *solved.gains(valuation), rms)


def fresh_edges(solved: Solved, seed: int, effort: float) -> tuple[Floats, Floats]:
    """What `FlopEdges.at` gives, with no library."""
    game, stakes = solved.game, flop_stakes(solved, np.ones(solved.game.move_count))
    seen = with_chips(game).any(axis=1) & (game.showing.sum(axis=1) <= _MOST_SEATS)
    terminals = np.flatnonzero(seen & (stakes >= _LEAST_STAKE))
    terminals = terminals[np.argsort(-(stakes * game.showing.sum(axis=1) ** 4)[terminals])]
    values, means = np.zeros((len(game.leaf_seats), 169)), np.zeros(game.bets.shape)
    if not len(terminals):
        return values, means
    table = boards(seed)

    def play(terminal: int) -> None:
        care = effort * min(stakes[terminal] / _FULL_STAKE, 1) ** 0.6
        care /= game.showing[terminal].sum() - 1  # a pot of three has ten times the lines
        work = max(round(care * _ITERATIONS), 25), max(round(care * _TRIES), 20)
        random = np.random.default_rng((seed, terminal))
        edges, means[terminal] = play_flop(solved, terminal, table, *work, random)
        values[list(edges)] = list(edges.values())

    for _ in track(on_all_cores(play, terminals.tolist()), "Solving each flop", len(terminals)):
        pass
    return values, means
