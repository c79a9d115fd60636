"""How likely each action is at a full table, as each seat sees it with each hand."""

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.tables import HAND_HOLDS, HAND_RANKS, opponent_chances
from pushfold.nash.full.deck import by_hand, hand_shares, settle_claims
from pushfold.nash.full.remainder import expand
from pushfold.nash.game import Game

_SLIGHT = 3e-4  # of a viewer's deals: a decision that it meets less often needs no remainder


def action_chances(game: Game, ranges: Floats) -> Floats:
    """[decision, viewing seat, its hand] the chance of the first action, once it is reached.

    The viewer's own two cards are counted exactly, and the other earlier seats' by their claims.
    """
    count, seats = len(game.decisions), np.arange(game.table.seats)
    moves = np.where(seats == game.seat_of[:, None], -1, game.moves[:count])
    claims = settle_claims(ranges, moves)
    weights = 1 / (1 + claims.sum(axis=1, keepdims=True) - claims)
    free, meets = by_hand(weights.astype(np.float32)), opponent_chances().T.astype(np.float32)
    first, second = (
        (free * ranges[action : 2 * count : 2, None].astype(np.float32)).reshape(-1, 169) @ meets
        for action in (0, 1)
    )
    # Only the seats that have acted have gains that depend on this decision.
    acted = (moves >= 0) & (moves < 2 * count)
    masses = np.where(acted, (ranges @ HAND_CHANCE)[moves], 1)
    decisions, viewers = np.nonzero(acted & (masses.prod(axis=1)[:, None] > _SLIGHT * masses))
    shifts = _shift_odds(ranges, moves, claims, weights, decisions, viewers)
    first[decisions * len(seats) + viewers] *= np.exp(shifts.clip(-1, 1))
    return np.asarray(first / np.add(first, second, dtype=float)).reshape(free.shape)


def _shift_odds(
    ranges: Floats,
    moves: Integers,
    claims: Floats,
    weights: Floats,
    decisions: Integers,
    viewers: Integers,
) -> Floats:
    """[row, viewer's hand] the mean `remainder` with the first action's hands, less the second's."""
    moves, weights = moves[decisions], weights[decisions, viewers]
    first, second, ours = (
        hand_shares(ranges[move], weights)
        for move in (2 * decisions, 2 * decisions + 1, moves[np.arange(len(moves)), viewers])
    )
    gone = ours @ HAND_HOLDS + 2 / 13
    others = (moves >= 0) & (np.arange(moves.shape[1]) != viewers[:, None])
    slopes, curves = expand(ranges, moves, claims[decisions], others, gone)
    slopes, curves, (high, low) = slopes[:, :13], curves[:, :13, :13], HAND_RANKS.T
    change = (first - second) @ HAND_HOLDS
    pulls = np.einsum("rs,rst->rt", change, curves)
    within = (curves[:, high, high] + curves[:, low, low]) / 2 + curves[:, high, low]
    shared = ((first - second) * within).sum(axis=1) + (slopes * change - pulls * gone).sum(axis=1)
    return np.asarray(shared[:, None] + pulls @ HAND_HOLDS.T)
