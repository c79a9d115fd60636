"""A check of a solved round that takes no value from the model.

Every leaf is valued by `real_deals`. Every flop that matters is solved again, for exactly the
ranges of the solution and the table's own payoffs. A best response is then worked out, at the
decisions that are held to a limit. Sampling noise can only add to what it seems to gain. So where
it seems to gain much, the judge looks again, on new boards, and pools all that it has seen.
"""

from dataclasses import dataclass, replace

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.cores import one_blas_thread
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.fresh_flops import play_flop, seats_betting
from pushfold.preflop.real_deals import RealDeals, Seed
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import action_values, decision_reach
from pushfold.progress import track

# A flop's stake is its pot in big blinds, times its relevance. A lesser one is checked down.
_LEAST_STAKE, _FULL_STAKE = 0.2, 4.0
_FULL_EFFORT, _LEAST_EFFORT = (120, 300), (20, 10)  # see `play_flop`
_SHORT_HANDED = {2: 3.0, 3: 2.0}  # times the effort: these have so few pots
_LOOKS, _SUSPECT, _CLOSER = 5, 1.5, 3.0  # at most; times the solver's limit; times the effort


@dataclass(frozen=True)
class Judgement:
    """In the unit of the payoffs."""

    evs: Floats  # [seat]
    by_seat: Floats  # what a best response gains, a hand
    each_time: Floats  # [decision] the same, each time that it comes up
    gain_rms: Floats  # [decision] claimed less judged gain, over the plays that are close


def judge(solved: Solved, seed: int = 0) -> Judgement:
    game, focus = solved.game, solved.focus
    effort, flops = _SHORT_HANDED.get(game.table.seats, 1.0), _Flops(solved)
    dealt, as_played = RealDeals(solved), RealDeals(solved.without_top_ups)
    with one_blas_thread():
        for look in range(_LOOKS):
            table = bucket_table(every_flop(np.random.default_rng((seed, look))))
            flops.solve(table, focus.of_terminals, effort, (seed, look))
            efforts = effort**2 * focus.of_leaves
            dealt.deal(efforts, (seed, look))
            if not look:
                as_played.deal(efforts / 4, (seed, look))
            valuation = dealt.valuation().plus(game, flops.edges())
            by_seat, each_time = solved.gains(valuation, solved.judged)
            is_much = each_time > _SUSPECT * solved.limits * game.blind_worth[game.seat_of]
            if not (suspects := is_much & solved.judged).any():
                break
            focus = replace(focus, scales=_CLOSER * suspects)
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
    evs = as_played.valuation().plus(game, flops.edges()).evs + game.worth_before
    return Judgement(evs, by_seat, each_time, rms)


class _Flops:
    """Each pot's solves, weighted by their deals."""

    def __init__(self, solved: Solved) -> None:
        self._solved, game = solved, solved.game
        self._values, self._means = np.zeros((game.folds.stop, 169)), np.zeros(game.bets.shape)
        self._deals = np.zeros(len(game.bets))

    def solve(self, table: Integers, relevance: Floats, effort: float, seed: Seed) -> None:
        game = self._solved.game
        stakes, betting = effort * relevance * game.pots, seats_betting(game)
        terminals = np.flatnonzero((betting > 0) & (stakes >= _LEAST_STAKE))
        terminals = terminals[np.argsort(-(stakes * betting**4)[terminals])]

        def play(terminal: int) -> None:
            care = effort * min(stakes[terminal] / effort / _FULL_STAKE, 1) ** 0.7
            lessons, tries = np.maximum(care * np.array(_FULL_EFFORT), _LEAST_EFFORT).astype(int)
            random = np.random.default_rng((*seed, terminal))
            edges, _, means = play_flop(
                self._solved, terminal, table, (int(lessons), int(tries)), random
            )
            self._deals[terminal] += tries
            share, leaves = tries / self._deals[terminal], game.leaf_of[terminal]
            shown = leaves[game.showing[terminal]]
            self._values[shown] += share * (edges - self._values[shown])
            self._means[terminal] += share * (means - self._means[terminal])

        for _ in track(on_all_cores(play, terminals.tolist()), "Solving each flop", len(terminals)):
            pass

    def edges(self) -> tuple[Floats, Floats]:
        """What playing them adds to a `Valuation`'s values and to its means."""
        return self._values, self._means
