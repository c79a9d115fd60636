"""At a fuller table, better values for the pots of three or more that matter most.

Against three or more rivals, a fixed sample of boards is used. Given the board, rivals are all but
independent, so the chance of beating several is a product. The sample gives only what that adds to
`rough_results`. Its noise in the two-way equities, which are known exactly, is taken out.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import COMBO_HAND, FIRST_COMBO, HAND_CHANCE, HAND_COMBOS, Floats, Integers
from pushfold.equity.evaluator import combo_strengths
from pushfold.equity.kernels import run_all, summing_kernel
from pushfold.equity.orders import PLACES, REORDER
from pushfold.equity.triples import against_two
from pushfold.preflop.game import Game, Showdowns
from pushfold.preflop.showdowns import (
    Removal,
    hands_shown,
    overall_means,
    removal,
    rough_results,
    two_way_equities,
)
from pushfold.spot.betting import Line

_MOST_POTS = 600  # of each size
_LEAST = 0.1  # a pot's relevance, times its swing in big blinds' worth
_STALE = 0.8  # that, times the share of its ranges that has moved
_FAINT = 0.01  # of a range's likeliest hand: rarer ones are left out, which saves most of the work
_RIVALS = ((1, 2), (0, 2), (0, 1))  # of each place

_BOARDS = 1024
_AT_ONCE = 8  # pots


class Correction(NamedTuple):
    """What to add to one pot's values. Its seats are in the table's order."""

    hands: Floats  # [seat in the pot, hand] the chances that it was worked out for
    values: Floats  # [seat in the pot, hand]
    means: Floats  # [seat]

    def distance(self, hands: Floats) -> float:
        """The share of each seat's range that has moved since, summed."""
        return float(abs(hands - self.hands).sum() / 2)


def corrected(
    game: Game, ranges: Floats, relevance: Floats, known: Mapping[Line, Correction]
) -> dict[Line, Correction]:
    """The `known` corrections, with new ones where they are missing or have gone stale."""
    found, moves, lines = dict(known), removal(ranges), game.terminal_lines
    weights = relevance * (game.swings[game.leaf_of] * game.showing).max(axis=1)

    def is_stale(terminal: int) -> bool:
        if (old := known.get(lines[terminal])) is None:
            return True
        return bool(weights[terminal] * old.distance(game.hands_at(terminal, ranges)) > _STALE)

    for every in (group for group in game.showdowns if group.size > 2):
        order = np.argsort(-weights[every.terminals], kind="stable")[:_MOST_POTS]
        order = order[weights[every.terminals[order]] > _LEAST]
        if pots := [pot for pot in order if is_stale(every.terminals[pot])]:
            group = Showdowns._make(column[pots] for column in every)
            changes = zip(group.terminals, group.seats, *_changes(game, group, moves), strict=True)
            for terminal, seats, values, means in changes:
                hands = game.hands_at(terminal, ranges)
                found[lines[terminal]] = Correction(hands, values[seats.argsort()], means)
    return found


def _changes(game: Game, group: Showdowns, moves: Removal) -> tuple[Floats, Floats]:
    """To `checked_down`: [terminal, place, hand] values, and [terminal, seat] means."""
    hands, tilts = hands_shown(game, group, moves)
    rough = rough_results(two_way_equities(hands))

    def means(results: Floats) -> Floats:
        return overall_means(group, (results @ hands[..., None])[..., 0])

    if group.size == 3:
        better, overall = _counted(game, group, hands, _own(group, rough))
    else:
        results = rough + crowding(hands, tilts)
        better, overall = _own(group, results), means(results)
    return better - _own(group, rough), np.nan_to_num(overall - means(rough))


def _own(group: Showdowns, results: Floats) -> Floats:
    return np.asarray((group.own_worth[:, :, None] @ results)[:, :, 0])


def _counted(game: Game, group: Showdowns, hands: Floats, rough: Floats) -> tuple[Floats, Floats]:
    """Three-way values and means. A hand whose cards the rivals hold keeps its `rough` value."""
    weights = hands / HAND_CHANCE
    weights[weights < _FAINT * weights.max(axis=2, keepdims=True)] = 0
    counts = against_two(*weights[:, _RIVALS].reshape(-1, 2, 169).swapaxes(0, 1))
    counts = counts.reshape(-1, 3, 169, len(PLACES))  # [terminal, place, hand, order]
    for place, rivals in enumerate(_RIVALS):
        counts[:, place] = counts[:, place][..., REORDER[*np.argsort((*rivals, place))]]
    worth = game.order_worth(game.bets[group.terminals], group.seats, PLACES)
    own = np.take_along_axis(worth, group.seats[:, None], axis=2).swapaxes(1, 2)
    totals, orders = counts.sum(axis=3), np.einsum("tph,tpho->to", weights, counts)
    values = np.divide((counts @ own[..., None])[..., 0], totals, rough.copy(), where=totals > 0)
    total = orders.sum(axis=1, keepdims=True)
    return values, (orders[:, None] @ worth)[:, 0] / np.where(total > 0, total, np.nan)


class Boards(NamedTuple):
    """On each, a hand is played by one of its combos, drawn by lot."""

    ranks: Floats  # [board, rank] how many cards
    order: Integers  # [board, place] the hands from the weakest up
    left: Floats  # [board, hand] the share of its combos that the board leaves


def crowding(hands: Floats, tilts: Floats) -> Floats:
    """[pot, place, result, hand] what to add, given what `hands_shown` returns."""
    boards, (count, size, _) = _boards(), hands.shape
    weights = np.exp(tilts @ boards.ranks.T)
    beaten = np.zeros((count, size, size, 169), np.float32)  # so many rivals or more
    pairs = np.zeros((count, size, 2, 169), np.float32)

    def fill(start: int) -> None:
        part = slice(start, start + _AT_ONCE)
        _add_boards(
            boards.order, boards.left, hands[part], weights[part], beaten[part], pairs[part]
        )

    run_all(fill, range(0, count, _AT_ONCE))
    results = -np.diff(beaten / beaten[:, :, :1], axis=2, append=0)
    return np.asarray(results - rough_results(pairs[:, :, 1] / pairs[:, :, 0]))


@cache
def _boards() -> Boards:
    random = np.random.default_rng(0)
    cards = random.random((_BOARDS, 52)).argsort(axis=1)[:, :5]
    strengths = combo_strengths(cards)
    lots = (strengths > 0) * random.random(strengths.shape)  # these settle ties too
    drawn = lots == np.maximum.reduceat(lots, FIRST_COMBO, axis=1)[:, COMBO_HAND]
    played = np.maximum.reduceat(drawn * strengths, FIRST_COMBO, axis=1)
    return Boards(
        (cards[..., None] // 4 == np.arange(13)).sum(axis=1).astype(np.float32),
        (played + random.random(played.shape)).argsort(axis=1).astype(np.uint8),
        (np.add.reduceat(strengths > 0, FIRST_COMBO, 1, int) / HAND_COMBOS).astype(np.float32),
    )


@summing_kernel
def _add_boards(
    order: Integers, left: Floats, hands: Floats, weights: Floats, beaten: Floats, pairs: Floats
) -> None:
    size = hands.shape[1]
    under = np.empty((size, 169), np.float32)  # the share of that place's range that a hand beats
    fits, row = np.empty(size, np.float32), np.empty(169, np.float32)
    for pot in range(len(hands)):
        for board in range(len(order)):
            for place in range(size):
                total = np.float32(1e-30)
                for step in range(169):
                    hand = order[board, step]
                    chance = hands[pot, place, hand] * left[board, hand]
                    under[place, hand] = total + np.float32(0.5) * chance
                    total += chance
                fits[place] = total
                for hand in range(169):
                    weight = weights[pot, board] * left[board, hand]
                    pairs[pot, place, 0, hand] += weight * total
                    pairs[pot, place, 1, hand] += weight * under[place, hand]
                    under[place, hand] /= total
            for place in range(size):
                weight = weights[pot, board]
                for rival in range(size):
                    weight *= np.float32(1) if rival == place else fits[rival]
                for hand in range(169):
                    row[hand] = weight * left[board, hand]
                    beaten[pot, place, 0, hand] += row[hand]
                for result in range(1, size):
                    for hand in range(169):
                        row[hand] *= under[result - (result <= place), hand]
                        beaten[pot, place, result, hand] += row[hand]
