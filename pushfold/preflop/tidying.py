"""Ranges for the actions that are never taken, and strategies with no traces left in them.

The answer to an action depends on the hands that take it, so an action that nobody takes needs a
range too. It gets the hands that would lose least by it, as a rare slip or *tremble*. A
tremble shapes the range, but adds all but nothing to the action's chance. Otherwise a seat that
risks much, as in a satellite, would play in fear of calls that are never made.
"""

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats
from pushfold.preflop.cfr import COUNTED, TRACE
from pushfold.preflop.game import Game
from pushfold.preflop.valuation import ActionValues

_RARE = 0.004  # an action with a smaller share of its decision is all but never taken
_SLIPS = 0.003  # the share of hands that tremble into an action that is never taken
_PLAUSIBLE = 0.12  # of a decision's hands: so many are in a tremble
_SLIGHT = 0.5  # big blinds' worth: the loss at which those are half as many
_ABSENT = 0.002  # of the commonest hand: a rarer one does not come to the decision
_LEAST_MIX = 0.1  # a hand's rarer plays are traces
_SPARE = 0.01  # of a range: so much of it may go with its traces
_CLEARLY = 0.08  # big blinds' worth: a trace that loses more goes in any case
_HEAVILY = 0.1  # and so, at a common decision, does any play that loses more than this


def with_trembles(game: Game, strategy: Floats, trembles: Floats) -> Floats:
    """[move, hand] each move's range."""
    ranges = np.ones_like(strategy)
    for moves, parents in game.generations:
        made, slips = (
            ranges[parents] * part for part in (strategy[moves], trembles[moves] + TRACE)
        )
        ranges[moves] = made + slips
        chances = (made + COUNTED * slips) @ HAND_CHANCE
        ranges[moves] *= (chances / (ranges[moves] @ HAND_CHANCE))[:, None]
    return ranges


def losses(game: Game, played: ActionValues) -> Floats:
    """[move, hand] what it loses against the hand's best free action, in big blinds' worth."""
    values = np.where(np.isnan(game.locked), played.values, -1e30)
    behind = game.by_decision(values, most=True) - played.values
    return np.asarray(behind / game.blind_worth[game.mover, None])


def trembles(game: Game, ranges: Floats, played: ActionValues) -> Floats:
    """[move, hand] for rare moves, the hands that lose least. The rarer the move, the more."""
    found = np.zeros_like(ranges)
    if _is_plain(game):
        return found
    held = HAND_CHANCE * ranges[game.before]
    held /= held.sum(axis=1, keepdims=True)
    wanted = _SLIPS * (1 - (held * played.strategy).sum(axis=1) / _RARE)
    rare = np.flatnonzero((wanted > 0) & np.isnan(game.locked[:, 0]))
    held, lost = held[rare], losses(game, played)[rare]
    chosen = _ahead(held, lost) < _PLAUSIBLE
    # A blunder must be rarer than a slip, or the other seats would play for it.
    wanted[rare] /= 1 + ((chosen * held * lost).sum(axis=1) / _PLAUSIBLE / _SLIGHT) ** 2
    found[rare] = chosen * (wanted[rare] / (chosen * held).sum(axis=1))[:, None]
    return found


def tidied(game: Game, ranges: Floats, played: ActionValues, strength: float) -> Floats:
    """The strategy without its traces, as far as that leaves each range what it was.

    A small range's bluffs can be spread thinly over many hands. Those have to stay. With a
    `strength` under 1, only fainter traces go.
    """
    free, strategy, held = np.isnan(game.locked), played.strategy, ranges[game.before]
    weights, lost = HAND_CHANCE * held * strategy, losses(game, played)
    totals, traces = weights.sum(axis=1, keepdims=True), strategy < _LEAST_MIX * strength
    share = _SPARE * strength / (50 if _is_plain(game) else 1)
    spare = _ahead(weights, strategy) + weights <= totals * share
    rare = (totals < _RARE * strength * (held @ HAND_CHANCE)[:, None]) & (not _is_plain(game))
    dropped = traces & (spare | rare | (lost > _CLEARLY))
    kept = strategy * (free & ~dropped & (held > _ABSENT * held.max(axis=1, keepdims=True)))
    # A hand with nothing left, such as one that never comes this way, takes its best action.
    kept = np.where(game.by_decision(kept) > 0, kept, free & (lost <= 0))
    given = np.nan_to_num(game.locked)
    left = (1 - game.by_decision(given)).clip(0)
    return np.asarray(given + left * kept / np.maximum(game.by_decision(kept), 1e-300))


def without_losers(game: Game, played: ActionValues, decisions: Flags) -> Floats:
    """At those decisions, any play that loses heavily gives its share to the hand's best."""
    lost, free = losses(game, played), np.isnan(game.locked)
    dropped = played.strategy * (free & decisions[game.decision_of, None] & (lost > _HEAVILY))
    best = free & (lost <= 0)
    moved = game.by_decision(dropped) * best / np.maximum(game.by_decision(best * 1.0), 1)
    return np.asarray(played.strategy - dropped + moved)


def _is_plain(game: Game) -> bool:
    """All-in or fold has an exact answer to be held to, and needs no ranges assumed."""
    return game.shape.sizes.all_in_or_fold


def _ahead(weights: Floats, keys: Floats) -> Floats:
    """[row, hand] the weight of all the hands with a lower key."""
    order, ahead = np.argsort(keys, axis=1, kind="stable"), np.empty_like(weights)
    in_order = np.take_along_axis(weights, order, axis=1)
    np.put_along_axis(ahead, order, in_order.cumsum(axis=1) - in_order, axis=1)
    return ahead


def assumed_ranges(game: Game, strategy: Floats, solved: Floats) -> tuple[Floats, Floats]:
    """For the moves that a tidied `strategy` all but never makes, keep the ranges `solved` against.

    Returns [move, hand] those ranges, with zeros for other moves, and then every move's range.
    """
    assumed, ranges = np.zeros_like(strategy), np.ones_like(strategy)
    for moves, parents in game.generations:
        ranges[moves] = ranges[parents] * (strategy[moves] + TRACE)
        masses = ranges[moves] @ HAND_CHANCE
        rare = (masses < _RARE * (ranges[parents] @ HAND_CHANCE)) & np.isnan(game.locked[moves, 0])
        rare &= not _is_plain(game)
        hands = assumed[moves[rare]] = (
            solved[moves[rare]] / solved[moves[rare]].max(axis=1)[:, None]
        )
        ranges[moves[rare]] = hands * (masses[rare] / (hands @ HAND_CHANCE))[:, None]
    return assumed, ranges
