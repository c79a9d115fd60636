"""A check of a solved round that takes no value from the model.

Every leaf is valued by `real_deals`. Every flop that matters is solved again, for exactly the
ranges of the solution and the table's own payoffs. A best response is then worked out, at the
decisions that are held to a limit. Sampling noise can only add to what it seems to gain.
"""

from dataclasses import dataclass

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.cores import one_blas_thread
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flops.buckets import SHOWDOWN, bucket_table, every_flop
from pushfold.preflop.fresh_flops import play_flop, seats_betting
from pushfold.preflop.real_deals import dealt_valuation
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import action_values, decision_reach
from pushfold.progress import track

# A flop's stake is its pot in big blinds, times its relevance. A lesser one is checked down.
_LEAST_STAKE, _FULL_STAKE = 0.2, 4.0
_FULL_EFFORT, _LEAST_EFFORT = (120, 300), (20, 10)  # see `play_flop`
_SHORT_HANDED = {2: 3.0, 3: 2.0}  # times the effort: these have so few pots


@dataclass(frozen=True)
class Judgement:
    """In the unit of the payoffs."""

    evs: Floats  # [seat]
    by_seat: Floats  # what a best response gains, a hand
    each_time: Floats  # [decision] the same, each time that it comes up
    gain_rms: Floats  # [decision] claimed less judged gain, over the plays that are close


def judge(solved: Solved, seed: int = 0) -> Judgement:
    game, cards = solved.game, every_flop(np.random.default_rng(seed))
    table, effort = bucket_table(cards), _SHORT_HANDED.get(game.table.seats, 1.0)
    with one_blas_thread():
        edges, ranks = _fresh_edges(solved, table, effort, seed), table[..., SHOWDOWN].copy()
        valuation = dealt_valuation(solved, cards, ranks, effort**2, seed).plus(game, edges)
        as_played = dealt_valuation(solved.without_top_ups, cards, ranks, effort**2 / 4, seed)
    judged, claimed = action_values(game, valuation, solved.strategy), solved.played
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
    return Judgement(
        as_played.plus(game, edges).evs + game.worth_before,
        *solved.gains(valuation, solved.judged),
        rms,
    )


def _fresh_edges(
    solved: Solved, table: Integers, effort: float, seed: int
) -> tuple[Floats, Floats]:
    """What playing the flops adds to a `Valuation`'s values and to its means."""
    game, stakes = solved.game, effort * solved.focus.of_terminals * solved.game.pots
    betting = seats_betting(game)
    terminals = np.flatnonzero((betting > 0) & (stakes >= _LEAST_STAKE))
    terminals = terminals[np.argsort(-(stakes * betting**4)[terminals])]
    values, means = np.zeros((len(game.leaf_seats), 169)), np.zeros(game.bets.shape)

    def play(terminal: int) -> None:
        care = effort * min(stakes[terminal] / effort / _FULL_STAKE, 1) ** 0.7
        iterations, tries = np.maximum(care * np.array(_FULL_EFFORT), _LEAST_EFFORT).astype(int)
        random, leaves = np.random.default_rng((seed, terminal)), game.leaf_of[terminal]
        played = play_flop(solved, terminal, table, (int(iterations), int(tries)), random)
        values[leaves[game.showing[terminal]]], _, means[terminal] = played

    for _ in track(on_all_cores(play, terminals.tolist()), "Solving each flop", len(terminals)):
        pass
    return values, means
