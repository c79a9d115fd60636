"""Every leaf's value if its pot were checked down, from the two-way counts, at any table.

Card removal is counted between each two seats, and those effects are multiplied. Heads-up that is
exact. With more seats it leaves out what three hands do together, and pots of three or more are
only estimated from two-way equities. `model` corrects both where they matter.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats, Integers
from pushfold.equity.kernels import inlined, summing_kernel
from pushfold.equity.tables import opponent_chances, two_way_counts
from pushfold.preflop.game import Game, Showdowns
from pushfold.preflop.valuation import Valuation, fold_values

# How far the board moves a hand's chances against all its rivals together. At 2 / sqrt(3), one of
# three like hands wins a third of the time.
SWING = np.float32(2 / 3**0.5)
_TILTS = 3  # folds tilt the ranks in nearly the same few ways, so only those are worked out


class Removal(NamedTuple):
    """By move."""

    masses: Floats  # the share of all hands that make it
    hands: Floats  # [move, hand] the chance of each of those hands
    left: Floats  # [move, another seat's hand] how many times as likely that hand makes the move


class Rivals(NamedTuple):
    """How each hand fares against the range in each place of some pots."""

    rows: Integers  # [terminal, place]
    wins: Floats  # [row, hand]
    ties: Floats

    @classmethod
    def by_place(cls, wins: Floats, ties: Floats) -> "Rivals":
        rows = np.arange(wins.size // 169).reshape(wins.shape[:2])
        return cls(rows, wins.reshape(-1, 169), ties.reshape(-1, 169))


def removal(ranges: Floats) -> Removal:
    masses = ranges @ HAND_CHANCE
    relative = (ranges / masses[:, None]).astype(np.float32)
    left = np.maximum(relative @ _tables()[0].T, np.float32(1e-6))
    return Removal(masses, relative * HAND_CHANCE.astype(np.float32), left)


def checked_down(game: Game, ranges: Floats, with_folds: bool = False) -> Valuation:
    """`with_folds` is slower. The folded cards then bear on each pot's hands and on its board."""
    moves = removal(ranges)
    # A chance can be too small for 32 bits.
    chances, values = (np.empty((len(game.leaf_seats), 169), kind) for kind in ("f8", "f4"))
    _leaf_chances(game.leaf_moves, game.leaf_seats, moves, chances)
    reach, means = np.zeros(len(game.bets)), np.zeros(game.bets.shape)
    _, *tables = two_way_results(moves.hands[game.shown_moves], moves.left[game.shown_moves])
    row_of = game.shown_moves.cumsum() - 1
    for group in game.showdowns:
        own = game.own_moves[group.leaves]
        rivals = Rivals(row_of[own], *tables)
        if with_folds and group.size > 1:
            rivals = _beside_folds(game, group, moves, chances)
        shares = np.empty(group.own_worth.shape)
        _value_pots(
            rivals, group.own_worth, group.leaves, own, moves.hands, chances, values, shares
        )
        reach[group.terminals] = (shares.sum(axis=2) * moves.masses[own]).mean(axis=1)
        means[group.terminals] = overall_means(group, shares)
    values[game.folds] = fold_values(game, reach, means)[:, None]
    return Valuation(chances, values, reach, means)


def overall_means(group: Showdowns, shares: Floats) -> Floats:
    """[terminal, seat] payoffs, from the odds of [terminal, place, result]."""
    shares = shares / shares.sum(axis=2, keepdims=True, dtype=float)
    # Each seat that shows has its own view. What they are out by together, they share.
    means: Floats = np.einsum("tpr,tprs->ts", shares, group.worth) / group.size
    views = (shares * group.own_worth).sum(axis=2)
    excess = (views - np.take_along_axis(means, group.seats, axis=1)).mean(axis=1)
    np.put_along_axis(means, group.seats, views - excess[:, None], axis=1)
    return means


def hands_shown(game: Game, group: Showdowns, moves: Removal) -> tuple[Floats, Floats]:
    """[terminal, place, hand] chances, and how the folds tilt the board: [terminal, rank] logs.

    A fold tells more about a smaller deck. Measured on 50 cards, it is scaled up for those that are
    shown and, on average, half of the other folds'.
    """
    folded = np.empty((len(group.terminals), 169), np.float32)
    terminals = group.terminals
    _folded_effect(game.terminal_moves[terminals], game.showing[terminals], moves.left, folded)
    logs, deck = np.log(folded), 53 - group.size - game.table.seats
    hands = moves.hands[game.own_moves[group.leaves]] * np.exp(logs * (50 / deck))[:, None]
    tilts = logs[:, ::14][:, ::-1] / 2 * (50 / (deck - 5))  # from the pairs
    return hands / hands.sum(axis=2, keepdims=True), tilts - tilts.mean(axis=1, keepdims=True)


def two_way_equities(hands: Floats) -> Floats:
    """[terminal, place, hand] against the range in that place, if no other cards were out."""
    _, wins, ties = two_way_results(hands)
    return wins + ties / 2


def two_way_results(hands: Floats, met: Floats | None = None) -> tuple[Floats, Floats, Floats]:
    """[..., hand] against each range: card removal, unless it is given, and wins and ties."""
    relative = (hands / HAND_CHANCE.astype(np.float32)).reshape(-1, 169)
    if met is None:
        met = np.maximum(relative @ _tables()[0].T, np.float32(1e-6)).reshape(hands.shape)
    wins, ties = ((relative @ table.T).reshape(hands.shape) for table in _tables()[1:])
    return met, np.divide(wins, met, wins), np.divide(ties, met, ties)


def rough_results(equities: Floats) -> Floats:
    """[terminal, place, result, hand] for pots of three or more, from two-way equities."""
    return checked_results(Rivals.by_place(equities, np.zeros_like(equities)))


def checked_results(rivals: Rivals, places: Integers | None = None) -> Floats:
    """[terminal, place, result, hand] chances, for every place or for those given."""
    count, size = rivals.rows.shape
    places = np.tile(np.arange(size), (count, 1)) if places is None else places
    results = np.empty((*places.shape, size + (size == 2), 169), np.float32)
    _all_results(rivals, np.ascontiguousarray(places), results)
    return results


def _beside_folds(game: Game, group: Showdowns, moves: Removal, chances: Floats) -> Rivals:
    """It also corrects the `chances` of two-way pots."""
    hands, tilts = hands_shown(game, group, moves)
    met, wins, ties = two_way_results(hands)
    if group.size == 2:
        chances[group.leaves] *= (met / moves.left[game.own_moves[group.leaves]])[:, ::-1]
    return Rivals.by_place(wins + _board_shift(tilts, hands) / met, ties)


def _board_shift(tilts: Floats, hands: Floats) -> Floats:
    """[terminal, place, hand] what the tilts add to its equity, times the card removal."""
    shift = np.zeros_like(hands)
    for way in np.linalg.eigh(tilts.T @ tilts)[1].T[-_TILTS:]:
        slopes = (hands.reshape(-1, 169) @ (_board_slopes() @ way).T).reshape(hands.shape)
        shift += (tilts @ way)[:, None, None] * slopes
    return shift


@cache
def _board_slopes() -> Floats:
    """[own hand, another seat's hand, rank] the slope of its equity, times the card removal."""
    from pushfold.equity.triples import board_effects

    on_board, counts, share = board_effects(), two_way_counts(), np.array([1, 0.5, 0], "f4")
    total = counts.sum(axis=2, keepdims=True)
    slopes = (on_board @ share - counts @ share[:, None] / total * on_board.sum(axis=3)) / total
    return np.asarray(slopes * (opponent_chances() / HAND_CHANCE)[..., None], np.float32)


@cache
def _tables() -> Floats:
    """[(meets, beats, ties with), own hand, another seat's hand] chances, given the own hand."""
    counts = two_way_counts()
    shares = counts / counts.sum(axis=2, keepdims=True)
    tables = np.stack((np.ones((169, 169)), shares[..., 0], shares[..., 1]))
    return np.asarray(opponent_chances() * tables, np.float32)


@summing_kernel
def _leaf_chances(leaf_moves: Integers, seats: Integers, moves: Removal, chances: Floats) -> None:
    masses, hands, left = moves
    so_far = np.empty(169, np.float32)
    for leaf, own in enumerate(seats):
        so_far[:], chance = 1, 1.0
        for seat, move in enumerate(leaf_moves[leaf]):
            if seat != own and move >= len(leaf_moves[leaf]):
                fits = np.float32(0)  # this seat's cards, beside all the earlier ones'
                for hand in range(169):
                    fits += hands[move, hand] * so_far[hand]
                    so_far[hand] *= left[move, hand]
                chance *= masses[move] * fits
        for hand in range(169):
            chances[leaf, hand] = chance * so_far[hand]


@summing_kernel
def _folded_effect(moves: Integers, showing: Flags, left: Floats, effect: Floats) -> None:
    effect[:] = 1
    for terminal in range(len(moves)):
        for seat, move in enumerate(moves[terminal]):
            for hand in range(0 if showing[terminal, seat] else 169):
                effect[terminal, hand] *= left[move, hand]


@inlined
def _results(rivals: Rivals, terminal: int, place: int, boards: Floats, results: Floats) -> None:
    """Fill in one place's [result, hand]. `boards` is room for two rows.

    Half the boards are good for a hand and half are bad. On each, its rivals are independent.
    """
    rows, wins, ties = rivals
    size, one, half = rows.shape[1], np.float32(1), np.float32(0.5)
    if size == 2:
        row = rows[terminal, 1 - place]
        for hand in range(169):
            results[1, hand], results[2, hand] = wins[row, hand], ties[row, hand]
            results[0, hand] = one - wins[row, hand] - ties[row, hand]
    else:
        for hand in range(169):
            boards[0, hand], boards[1, hand] = half, half  # its chance of beating all so far
        for result in range(size - 1):
            row = rows[terminal, result + (result >= place)]
            for hand in range(169):
                equity = wins[row, hand] + half * ties[row, hand]
                swing = min(SWING * equity * (one - equity), equity, one - equity)
                good, bad = boards[0, hand], boards[1, hand]
                boards[0, hand], boards[1, hand] = good * (equity + swing), bad * (equity - swing)
                results[result, hand] = good * (one - equity - swing) + bad * (one - equity + swing)
        for hand in range(169):
            results[size - 1, hand] = boards[0, hand] + boards[1, hand]


@summing_kernel
def _all_results(rivals: Rivals, places: Integers, results: Floats) -> None:
    boards = np.empty((2, 169), np.float32)
    for terminal in range(len(results)):
        for row, place in enumerate(places[terminal]):
            _results(rivals, terminal, place, boards, results[terminal, row])


@summing_kernel
def _value_pots(
    rivals: Rivals,
    worth: Floats,
    leaves: Integers,
    moves: Integers,
    hands: Floats,
    chances: Floats,
    values: Floats,
    shares: Floats,
) -> None:
    """Fill in the leaves' `values`, and each result's `shares` over the mass of the own range."""
    boards, results = np.empty((2, 169), np.float32), np.empty((worth.shape[2], 169), np.float32)
    for terminal in range(len(leaves)):
        for place in range(leaves.shape[1]):
            _results(rivals, terminal, place, boards, results)
            leaf, move = leaves[terminal, place], moves[terminal, place]
            for hand in range(169):
                values[leaf, hand] = 0
            for result in range(len(results)):
                payoff, share = worth[terminal, place, result], 0.0
                for hand in range(169):
                    values[leaf, hand] += payoff * results[result, hand]
                for hand in range(169):
                    share += chances[leaf, hand] * (hands[move, hand] * results[result, hand])
                shares[terminal, place, result] = share
