"""Ranges for the actions that are never taken, and strategies with no traces left in them.

The answer to an action depends on the hands that take it, so an action that nobody takes needs a
range too. It gets the hands that would lose least by it, as a rare slip or *tremble*.
"""

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.preflop.game import Game
from pushfold.preflop.valuation import ActionValues

_RARE = 0.004  # an action with a smaller share of its decision is all but never taken
_SLIPS = 0.003  # the share of hands that tremble into an action that is never taken
_PLAUSIBLE = 0.12  # of a decision's hands: so many are in a tremble
_TRACE = 1e-7  # every hand makes every move so often, so that no range is empty
_CLEARLY = 0.05  # big blinds' worth: no hand keeps a play that loses more


def with_trembles(game: Game, strategy: Floats, trembles: Floats) -> Floats:
    """[move, hand] each move's range."""
    slips = trembles + _TRACE
    slips[: game.table.seats] = 0
    return game.ranges(strategy + slips)


def losses(game: Game, played: ActionValues) -> Floats:
    """[move, hand] what it loses against the hand's best free action, in big blinds' worth."""
    values = np.where(np.isnan(game.locked), played.values, -1e30)
    behind = game.by_decision(values, np.maximum) - played.values
    return np.asarray(behind / game.blind_worth[game.mover, None])


def trembles(game: Game, ranges: Floats, played: ActionValues) -> Floats:
    """[move, hand] for rare moves, the hands that lose least. They fade out as it gets less rare."""
    found = np.zeros_like(ranges)
    held = HAND_CHANCE * ranges[game.before]
    held /= held.sum(axis=1, keepdims=True)
    wanted = _SLIPS * (1 - (held * played.strategy).sum(axis=1) / _RARE)
    rare = np.flatnonzero((wanted > 0) & np.isnan(game.locked[:, 0]))
    held, order = held[rare], np.argsort(losses(game, played)[rare], axis=1, kind="stable")
    ahead = np.empty_like(held)  # the share of hands that lose less
    in_order = np.take_along_axis(held, order, axis=1)
    np.put_along_axis(ahead, order, in_order.cumsum(axis=1) - in_order, axis=1)
    chosen = ahead < _PLAUSIBLE
    found[rare] = chosen * (wanted[rare] / (chosen * held).sum(axis=1))[:, None]
    return found


def tidied(game: Game, ranges: Floats, played: ActionValues, least: float) -> Floats:
    """The strategy without any play that is rarer than `least`, or that clearly loses."""
    free, lost, strategy = np.isnan(game.locked), losses(game, played), played.strategy
    arrives = ranges[game.before] > least * ranges[game.before].max(axis=1, keepdims=True) / 10
    kept = strategy * (free & arrives & (strategy >= least) & (lost < _CLEARLY))
    # A hand with nothing left, such as one that never comes this way, takes its best action.
    kept = np.where(game.by_decision(kept) > 0, kept, free & (lost <= 0))
    given = np.nan_to_num(game.locked)
    room = (1 - game.by_decision(given)).clip(0)
    return np.asarray(given + room * kept / np.maximum(game.by_decision(kept), 1e-300))


def assumed_ranges(game: Game, strategy: Floats, solved: Floats) -> tuple[Floats, Floats]:
    """For the moves that a tidied `strategy` all but never makes, keep the ranges `solved` against.

    Returns [move, hand] those ranges, with zeros for other moves, and then every move's range.
    """
    ranges = with_trembles(game, strategy, np.zeros_like(strategy))
    shares = game.shares(ranges)
    rare = (shares < _RARE) & np.isnan(game.locked[:, 0]) & (not game.shape.sizes.all_in_or_fold)
    assumed = rare[:, None] * solved / solved.max(axis=1, keepdims=True)
    for moves, parents in game.generations:
        ranges[moves] = ranges[parents] * (strategy[moves] + _TRACE)
        own = moves[rare[moves]]
        masses = shares[own] * (ranges[game.before[own]] @ HAND_CHANCE)
        ranges[own] = assumed[own] * (masses / (assumed[own] @ HAND_CHANCE))[:, None]
    return assumed, ranges
