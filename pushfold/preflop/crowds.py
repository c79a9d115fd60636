"""Real deals for the leaves where many ranges share the cards.

The estimates count card removal between two or three hands at a time. That fails when five seats
all hold high cards, or have all folded low ones. In a pot of four or more they also leave out who
else is knocked out. So such a leaf is dealt, where its error would bear on a decision.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import on_all_cores
from pushfold.preflop.dealer import Dealer, Showdown
from pushfold.preflop.focus import Focus
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import Removal, removal
from pushfold.preflop.valuation import Valuation, fold_values
from pushfold.progress import track
from pushfold.spot.betting import Line
from pushfold.spot.payoffs.protocol import layers

# The estimates' errors, as shares of a leaf's swing, measured against the dealer. A leaf's
# *blocking* is how much a hand changes the chance of another seat's move, summed over those seats.
_HARMLESS, _BY_BLOCKING = 0.12, 0.04
_OF_FOUR, _OF_FOUR_WITH_PRIZES = 0.005, 0.02
_WASTED = 10  # times the blocking: extra deals, for those that give a hand's cards to the others
_DEVIATION = 0.35  # of one deal
_ESTIMATE = 50  # the fewest deals that an estimate counts as. A hand that is blocked gets fewer.

# In times the stated error of the decision that a leaf bears on:
_ALONE, _TOGETHER = 0.6, 2.0  # the error that calls for deals: of one leaf, or of the asked seat's
_DEALT_AT = 0.005  # and then, of each leaf that gets any
_DEALS = 1000  # for each swing of that size
_AT_A_LEAF, _MOST = (2000, 1_000_000), 4_000_000  # deals: the least and most at one, and in all
# The same at a whole table. There, the most in all grows with the error of the last leaf dealt, and
# does not hold for one that is over the stated error.
_WHOLE_AT, _WHOLE_DEALS, _WHOLE_MOST = 0.3, 250, 3_500_000
_WHOLE_NOISE = 0.25  # and a leaf that is dealt gets more, if it would have more noise than this
_MOVED = 0.7  # ranges, as a sum of the seats' shares: after so many, old deals say nothing


class Crowd(NamedTuple):
    """What the deals add to the estimate of one leaf."""

    hands: Floats  # [other seat, hand] the chances that it was dealt for
    deals: int
    counts: Floats  # see `Dealt`
    chances: Floats  # [hand] times the estimate
    values: Floats  # [hand]
    means: Floats  # [seat]

    def mended(self, hands: Floats, deals: int, error: float, swing: float) -> float:
        """How much nearer so many new `deals` would come, in swings. `error` is the estimate's."""
        noises = _DEVIATION / np.sqrt(self.counts + 1e-9)
        error = max(error, (abs(self.values) / swing - 3 * noises).max())
        stale, noise = error * min(1, abs(hands - self.hands).sum() / 2 / _MOVED), noises.min()
        return float(np.hypot(stale, noise) - noise * np.sqrt(self.deals / deals))


Crowds = Mapping[tuple[Line, int], Crowd]  # by `Game.leaf_names`


def unsure_leaves(game: Game, ranges: Floats, focus: Focus, known: Crowds) -> dict[int, int]:
    """Those that are worth dealing, with how many deals. `focus` counts in stated errors."""
    moves, relevance, swings = removal(ranges), focus.relevance[game.leaf_ending], _swings(game)
    blocking, asked = _blocking(game, moves), game.seat_of[game.numbers[focus.asked]]
    errors = _likely_errors(game, blocking)
    if focus.is_whole:
        return _least_sure(game, swings * focus.of_own_leaves, errors, blocking)
    doubts = relevance * swings * errors
    if not (known or doubts.max() > _ALONE or doubts[game.leaf_seats == asked].sum() > _TOGETHER):
        return {}
    # Under prizes, a pot bears on the seats that have folded too.
    stakes = swings * np.maximum(focus.of_own_leaves, relevance / 4 * _has_prizes(game))
    wanted = _DEALS * stakes * (errors > 0) * (1 + _WASTED * blocking)
    counts = (wanted * _MOST / max(wanted.sum(), _MOST)).clip(*_AT_A_LEAF).astype(int)
    for leaf, name in enumerate(game.leaf_names if known else ()):
        if old := known.get(name):
            swing = swings[leaf] * game.blind_worth[game.leaf_seats[leaf]]
            hands = _others(game, moves, leaf)
            errors[leaf] = old.mended(hands, counts[leaf], errors[leaf], swing)
    if known and (stakes * errors).max() < _ALONE:
        return {}
    leaves = np.flatnonzero(stakes * errors > _DEALT_AT)
    return {leaf: int(counts[leaf]) for leaf in leaves[np.argsort(-counts[leaves])].tolist()}


def _least_sure(game: Game, stakes: Floats, errors: Floats, blocking: Floats) -> dict[int, int]:
    """A whole table has too many leaves to deal them all, and a few deals would only add noise."""
    wanted = np.array((_WHOLE_DEALS * stakes, (_DEVIATION * stakes / _WHOLE_NOISE) ** 2))
    counts, enough = (wanted * (1 + _WASTED * blocking)).clip(*_AT_A_LEAF).astype(int)
    is_mended = _DEVIATION / np.sqrt(counts) < errors / 2
    doubts = (is_mended * stakes * errors)[: game.folds.start]
    leaves = np.argsort(-doubts, kind="stable")[: (doubts > _WHOLE_AT).sum()]
    leaves = leaves[
        (counts[leaves].cumsum() <= _WHOLE_MOST * doubts[leaves]) | (doubts[leaves] > 1)
    ]
    return dict(zip(leaves.tolist(), np.maximum(counts, enough)[leaves].tolist(), strict=True))


def dealt_crowds(game: Game, ranges: Floats, estimate: Valuation, counts: dict[int, int]) -> Crowds:
    moves, dealer = removal(ranges), Dealer(game, ranges)
    ends, names = game.leaf_terminals, game.leaf_names

    def deal(leaf: int) -> tuple[tuple[Line, int], Crowd]:
        showdown = Showdown.at(game, ends[leaf]) if leaf < game.folds.start else None
        dealt = dealer.deal(leaf, showdown, counts[leaf], np.random.default_rng(leaf))
        return names[leaf], Crowd(
            _others(game, moves, leaf),
            counts[leaf],
            dealt.counts,
            dealt.chances / (estimate.chances[leaf] + 1e-300),
            (dealt.values - estimate.values[leaf]) * bool(showdown),
            (dealt.means - estimate.means[ends[leaf]]) * dealt.means.any(),
        )

    return dict(track(on_all_cores(deal, list(counts)), "Dealing the crowded pots", len(counts)))


def with_crowds(game: Game, ranges: Floats, estimate: Valuation, crowds: Crowds) -> Valuation:
    names = game.leaf_names if crowds else []
    if not (leaves := [leaf for leaf, name in enumerate(names) if name in crowds]):
        return estimate
    found = Crowd._make(map(np.array, zip(*(crowds[names[n]] for n in leaves), strict=True)))
    values, ends, shown = estimate.values.copy(), game.leaf_terminals, slice(game.folds.start)
    # The estimate counts as the deals whose noise is twice its likely error.
    blocking = _blocking(game, removal(ranges))
    worth = (_DEVIATION / (2 * _likely_errors(game, blocking)[leaves, None] + 1e-9)) ** 2
    trusts = found.counts / (found.counts + worth.clip(_ESTIMATE))
    values[leaves] += trusts * found.values

    times = _nearest_chances(game, leaves, found, trusts * estimate.chances[leaves])
    times[blocking == 0] = 1
    times[leaves] += trusts * (found.chances - times[leaves])
    held = HAND_CHANCE * ranges[game.own_moves] * estimate.chances + 1e-300
    after, before = (np.bincount(ends[shown], w[shown].sum(axis=1)) for w in (held * times, held))
    reach = estimate.reach * after / before

    # Each seat that shows has its own view of the means, and so has the estimate.
    odds = np.average(found.counts, 1, held[leaves]) / _ESTIMATE * found.means.any(axis=1)
    added = np.zeros(game.bets.shape)
    np.add.at(added, ends[leaves], odds[:, None] * found.means)
    means = estimate.means + added / (1 + np.bincount(ends[leaves], odds, len(added)))[:, None]
    values[game.folds] = fold_values(game, reach, means)[:, None]
    return Valuation(estimate.chances * times, values, reach, means)


def _nearest_chances(game: Game, leaves: list[int], found: Crowd, weights: Floats) -> Floats:
    """[leaf, hand] the mean of `Crowd.chances` after the seat's last decision that has any.

    Much of the error in a chance is shared by all that follows a decision, and must cancel out.
    """
    sums = np.zeros((game.move_count, 2, 169))
    np.add.at(sums, game.own_moves[leaves], np.stack((weights * found.chances, weights), axis=1))
    for moves, parents in reversed(game.generations):
        np.add.at(sums, parents, sums[moves])
    totals, times = game.by_decision(sums), np.ones((game.move_count, 169))
    for moves, parents in game.generations:
        total, weight = totals[moves].swapaxes(0, 1)
        times[moves] = np.divide(total, weight, times[parents], where=weight > 0)
    return times[game.own_moves]


def _blocking(game: Game, moves: Removal) -> Floats:
    """[leaf] past what is harmless."""
    by_move = np.sqrt((moves.left - 1) ** 2 @ HAND_CHANCE)
    total = by_move[game.leaf_moves].sum(axis=1) - by_move[game.own_moves]
    return np.asarray(total - _HARMLESS).clip(0)


def _likely_errors(game: Game, blocking: Floats) -> Floats:
    """[leaf]"""
    of_four = _OF_FOUR_WITH_PRIZES if _has_prizes(game) else _OF_FOUR
    errors = _BY_BLOCKING * blocking
    for group in game.showdowns:
        errors[group.leaves] += of_four * (group.size > 3)
    return np.asarray(errors)


def _has_prizes(game: Game) -> bool:
    return "prizes" in layers(game.spot.payoffs)


def _swings(game: Game) -> Floats:
    """[leaf] at least its pot, since its chance matters even where no showdown does."""
    pots = game.pots[game.leaf_terminals]
    pots[game.folds] = [fold.betting.pot_if_called for fold in game.fold_nodes]
    return np.asarray(np.maximum(game.swings, pots))


def _others(game: Game, moves: Removal, leaf: int) -> Floats:
    others: Integers = np.delete(game.leaf_moves[leaf], game.leaf_seats[leaf])
    return moves.hands[others]
