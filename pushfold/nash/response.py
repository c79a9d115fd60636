"""The best play against any habits, as a `Solution`: beside the equilibrium, and with prices."""

from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.cores import one_blas_thread
from pushfold.nash.exact import ExactModel
from pushfold.nash.finishes import list_finishes
from pushfold.nash.game import Game
from pushfold.nash.habits import Habits, scaled
from pushfold.nash.search import SearchResult
from pushfold.nash.solver import solve
from pushfold.nash.valuation import Model, Valuation
from pushfold.pool.model import Pool
from pushfold.pool.playing import pool_moves
from pushfold.spot.accuracy import useful_worth
from pushfold.spot.decisions import Kind
from pushfold.spot.nodes import nodes_of
from pushfold.spot.payoffs.protocol import Payoffs, layers
from pushfold.spot.pots import FOLDED
from pushfold.spot.solution import (
    Adjustment,
    CallPrice,
    Engine,
    Solution,
    all_in_strategy,
    all_in_values,
)

_TIE = 1e-3  # bb: a hand with less to gain by adjusting keeps to the equilibrium


def respond(equilibrium: SearchResult, habits: Habits) -> Solution:
    """Fix the decisions that the habits cover, and solve the rest again."""
    if not habits:
        return _record(equilibrium)
    if habits.pool:
        return _against_pool(equilibrium, habits.pool)
    before, fixed = _record(equilibrium), {}
    for node in nodes_of(before):
        if node.decision in habits.locks:
            fixed[node.number] = habits.locks[node.decision].hand_weights
        elif habits.call_scale is not None and node.decision.kind is Kind.CALL:
            shares = HAND_CHANCE * node.held
            fixed[node.number] = scaled(node.strategy[1], node.values[1], shares, habits.call_scale)
    old = equilibrium.valuation
    found = solve(old.game, fixed, old.frequencies) if fixed else equilibrium
    change = (found.valuation.frequencies - old.frequencies) * found.free[:, None]
    wins, risks = winnings(found.valuation, change), 0.0 - winnings(old, change)
    return replace(_record(found), adjustment=Adjustment(before, wins, risks))


def winnings(valued: Valuation, change: Floats) -> Floats:
    """[decision] by that change of its range alone. A seat acts once, so it is linear."""
    return np.asarray((valued.hand_reach * valued.gains * change).sum(axis=1))


def pool_frequencies(equilibrium: Solution, pool: Pool) -> Floats:
    """[decision, hand] its all-ins. What it is not trusted for goes to the equilibrium."""
    states = [node.betting for node in nodes_of(equilibrium)]
    moves, trusts = pool_moves(pool, equilibrium.spot, equilibrium.decisions, states, True)
    usual = equilibrium.frequencies
    return np.asarray(usual + trusts[::2, None] * (moves[::2] - usual))


def _against_pool(equilibrium: SearchResult, pool: Pool) -> Solution:
    """With every range fixed, one valuation prices every hand."""
    before, old = _record(equilibrium), equilibrium.valuation
    game, theirs = old.game, pool_frequencies(before, pool) if before.decisions else old.frequencies
    with one_blas_thread():
        valued = old if np.array_equal(theirs, old.frequencies) else value(game, theirs)
    best = np.where((valued.distances < _TIE) | (valued is old), old.frequencies, valued.gains > 0)
    evs, usual_evs = (
        valued.expected
        + np.bincount(game.seat_of, winnings(valued, own - theirs), game.table.seats)
        for own in (best, old.frequencies)
    )
    change = best - old.frequencies
    return replace(
        _record(SearchResult(valued, equilibrium.free)),
        strategy=all_in_strategy(best),
        assumed=all_in_strategy(theirs) * game.priors[game.seat_of, None].round(9),
        against_pool=True,
        evs=evs,
        exploitability=before.exploitability,
        shortfall=before.shortfall,
        adjustment=Adjustment(
            before, winnings(valued, change), 0.0 - winnings(old, change), usual_evs
        ),
    )


def _record(found: SearchResult) -> Solution:
    solved, game = found.valuation, found.valuation.game
    return Solution(
        engine=Engine.NASH,
        spot=game.spot,
        decisions=tuple(game.decisions),
        strategy=all_in_strategy(solved.frequencies),
        values=all_in_values(solved.gains),
        reach=solved.hand_reach.sum(axis=1),
        given=np.repeat(1.0 * ~found.free[:, None], 2, axis=1),
        evs=solved.expected,
        blind_worth=useful_worth(game.spot),
        exploitability=found.exploitability,
        shortfall=found.shortfall,
        hand_reach=solved.hand_reach,
    )


def valuation_of(solution: Solution) -> Valuation:
    """Made again, since a game is too big to keep."""
    assert solution.hand_reach is not None
    figures = solution.frequencies.copy(), solution.gains, solution.hand_reach, solution.evs
    return Valuation(Game(solution.spot), *figures, solution.evs.sum())


def in_full(game: Game, solution: Solution) -> Solution:
    """With what only a single answer needs: each call's prices, and the EVs if nobody adjusts."""
    by_kind = {kind: call_prices(game, model) for kind, model in layers(game.spot.payoffs).items()}
    prices = tuple(
        {kind: price for kind, price in zip(by_kind, row, strict=True) if price}
        for row in zip(*by_kind.values(), strict=True)
    )
    if (adjustment := solution.adjustment) and adjustment.unadjusted_evs is None:
        old = adjustment.equilibrium.frequencies
        mixed = np.where(solution.locked[:, None], solution.frequencies, old)
        adjustment = replace(adjustment, unadjusted_evs=value(game, mixed).expected)
    return replace(solution, prices=prices, adjustment=adjustment)


def call_prices(game: Game, payoffs: Payoffs) -> list[CallPrice | None]:
    """For each call against one all-in, if all others fold and no pot is split. Else None."""
    needed: list[CallPrice | None] = [None] * len(game.decisions)
    # Under any node, the last terminal is the one in which everyone left folds.
    called, folded = (game.spans[game.children, 1] - 1).T
    facing = np.array([len(decision.all_in) for decision in game.decisions], int)
    calls = np.flatnonzero((facing == 1) & (game.showing[called].sum(axis=1) == 2))
    if not len(calls):
        return needed
    seats, rows = game.seat_of[calls], np.arange(len(calls))
    terminals = np.stack((called, called, folded))[:, calls]
    places = np.where(game.showing[terminals], 1, FOLDED)
    places[0, rows, seats], places[1, rows, seats] = 0, 2
    worth = game.worth(terminals.ravel(), np.concatenate(places), payoffs).reshape(places.shape)
    for call, win, lose, fold in zip(calls, *worth[:, rows, seats], strict=True):
        if win - lose > 1e-12 * abs(win):
            needed[call] = CallPrice(float((fold - lose) / (win - lose)), float(win - lose))
    return needed


def value(game: Game, frequencies: Floats) -> Valuation:
    if game.is_exact:
        return ExactModel(game).value(frequencies)
    from pushfold.nash.full.table import FullTable  # its kernels are slow to load

    return FullTable(game).value(frequencies)


def model_near(valuation: Valuation) -> Model:
    """Quicker than `value`, and at a full table as good only for ranges near these."""
    game = valuation.game
    if game.is_exact:
        return ExactModel(game)
    from pushfold.nash.full.surrogate import Surrogate

    return Surrogate(game, list_finishes(game, base=2)).corrected(valuation)
