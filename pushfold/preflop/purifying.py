"""From the search's average to a strategy that is fit to give as advice.

An average keeps a little of every play that was ever tried. Purifying drops the plays that lose,
and the traces that would only speckle a chart. See Ganzfried, Sandholm and Waugh, "Strategy
purification and thresholding", 2012.
"""

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats
from pushfold.preflop.settings import Settings
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import action_values, losses
from pushfold.spot.solution import SPECK

_ABSENT = 0.002  # of the commonest hand: a rarer one does not come to the decision
_NEVER = 1e-5  # the same once the strategy is pure: no more than a trace is left


def purified(solved: Solved) -> Floats:
    """[move, hand] the strategy.

    Small changes to a small range move the values of the answers to it, and its bluffs can be
    spread thinly over many hands. So plays go only as far as that leaves each range nearly what it
    was, and only at the decisions that are shown. The search sees to the rest.
    """
    game, settings, strategy = solved.game, solved.settings, solved.strategy
    free, held = game.is_free, solved.ranges[game.before]
    lost = losses(game, solved.played) / solved.errors[game.decision_of, None]
    weights = HAND_CHANCE * held * strategy / (held @ HAND_CHANCE)[:, None]
    shares = weights.sum(axis=1, keepdims=True)
    # What a fold gives up goes to the ranges that come in.
    shares, coming_in = np.where(game.is_fold[:, None], 1, shares), 1 - shares[game.staying_out]
    # A rare range counts with its top-up, which for a huge all-in is small.
    added = (held * solved.top_ups) @ HAND_CHANCE / (held @ HAND_CHANCE)
    topped_up = (shares + added[:, None]).clip(_NEVER, settings.narrowest_range)
    weights /= np.minimum(shares, coming_in).clip(topped_up)
    is_answered = np.isin(np.arange(game.move_count), game.leading_to[solved.judged])[:, None]
    is_answered[game.staying_out] = game.by_decision(1.0 * is_answered) > 0
    dropped = (held < _ABSENT * held.max(axis=1, keepdims=True)) | (strategy < SPECK)
    shown = solved.focus.shown[game.decision_of]
    rows = strategy[shown], weights[shown], lost[shown], is_answered[shown]
    dropped[shown] |= _unwanted(settings, *rows)
    del held, weights
    kept = strategy * (free & ~dropped)
    # A hand with nothing left, such as one that never comes this way, takes its best action.
    kept = np.where(game.by_decision(kept) > 0, kept, free & (lost <= 0))
    given = game.locked
    left = (1 - game.by_decision(given)).clip(0)
    return np.asarray(given + left * kept / np.maximum(game.by_decision(kept), 1e-300))


def with_best_later_play(solved: Solved) -> Solved:
    """Each hand plays its best at the decisions that it never comes to, which moves no range.

    Or a call that it passes up would be priced with a bad call of a later raise.
    """
    game, held = solved.game, solved.ranges[solved.game.before]
    is_absent = held < _NEVER * held.max(axis=1, keepdims=True)
    best = action_values(game, solved.valuation, solved.strategy, best=True).strategy
    return solved.with_same_ranges(strategy=np.where(is_absent, best, solved.strategy))


def _unwanted(
    settings: Settings, strategy: Floats, weights: Floats, lost: Floats, is_answered: Flags
) -> Flags:
    """[move, hand] the traces and the losing plays that can be spared."""
    unwanted = (strategy < settings.least_mix) | (lost > settings.loses)
    order = np.where(unwanted, weights / (lost + 0.1) ** 2, np.inf)  # light losers go first
    unwanted &= weight_ahead(weights, order) + weights <= settings.spare
    loses = lost > settings.too_much
    is_light = weight_ahead(weights * loses, -lost) + weights <= settings.heavy
    return np.asarray(unwanted | (loses & (is_light | ~is_answered)))


def weight_ahead(weights: Floats, keys: Floats) -> Floats:
    """[row, hand] the weight of all the hands with a lower key."""
    order, ahead = np.argsort(keys, axis=1, kind="stable"), np.empty_like(weights)
    in_order = np.take_along_axis(weights, order, axis=1)
    np.put_along_axis(ahead, order, in_order.cumsum(axis=1) - in_order, axis=1)
    return ahead
