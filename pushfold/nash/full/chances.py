"""How likely each action is at a full table, as each seat sees it with each hand."""

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.tables import HAND_HOLDS, opponent_chances
from pushfold.nash.full.bunching import bunching_odds, by_hand, mean_holds, partners
from pushfold.nash.full.residual import expand
from pushfold.nash.game import Game

# Below these, a chance hardly bears on a viewer's gain: first for its odds to be left out, and
# then for the residual. Each is the viewer's reach, and the chance of coming here from there.
_SLIGHT, _SLIGHT_RESIDUAL = (1e-4, 1e-3), (3e-3, 0.02)


def action_chances(game: Game, ranges: Floats, roughly: bool) -> Floats:
    """[decision, viewing seat, its hand] the chance of the first action, once it is reached.

    The viewer's own two cards are counted exactly, and the other earlier seats' by their odds.
    """
    count, seats = len(game.decisions), np.arange(game.table.seats)
    moves = np.where(seats == game.seat_of[:, None], -1, game.moves[:count])
    odds = bunching_odds(ranges, moves)
    # A seat that has acted, or has opened, has odds, and they are left out of its own view.
    acted = (moves >= 0) & (moves < 2 * count)
    masses = np.where(acted, (ranges @ HAND_CHANCE)[moves], 1)
    reaches, own = masses.prod(axis=1), np.where(acted, moves // 2, 0)
    onward = reaches[:, None] / (reaches[own] * masses)
    matters = ((reaches[own] > _SLIGHT[0]) | (game.faced[own] < 3)) & (onward > _SLIGHT[1])
    decisions, viewers = np.nonzero(odds.any(axis=2) & (matters | ~acted))
    rows, total = np.append(decisions, np.arange(count)), odds.sum(axis=1)
    weights = 1 / (1 + np.vstack((total[decisions] - odds[decisions, viewers], total)))
    free, meets = by_hand(weights.astype(np.float32)), opponent_chances().T.astype(np.float32)
    first, second = (
        (free * ranges[2 * rows + action].astype(np.float32)) @ meets for action in (0, 1)
    )
    if not roughly:
        matters = acted & (reaches[own] > _SLIGHT_RESIDUAL[0]) & (onward > _SLIGHT_RESIDUAL[1])
        some = np.flatnonzero(matters[decisions, viewers])
        shifts = _shift_odds(ranges, moves, odds, decisions[some], viewers[some])
        first[some] *= np.exp(shifts.clip(-1, 1))
    found = first / np.add(first, second, dtype=float)
    chances = found[len(decisions) :, None].repeat(len(seats), axis=1)
    chances[decisions, viewers] = found[: len(decisions)]
    return np.asarray(chances)


def _shift_odds(
    ranges: Floats,
    moves: Integers,
    odds: Floats,
    decisions: Integers,
    viewers: Integers,
) -> Floats:
    """[row, viewer's hand] the first action's mean `residual`, less the second's."""
    holds, moves, (distinct, rows) = (
        mean_holds(ranges),
        moves[decisions],
        np.unique(decisions, return_inverse=True),
    )
    gone = holds[moves[np.arange(len(moves)), viewers]] + 2 / 13
    others = (moves >= 0) & (np.arange(moves.shape[1]) != viewers[:, None])
    gradient, hessian = expand(ranges, moves, odds[decisions], others, gone)
    gradient, hessian = gradient[:, :13], hessian[:, :13, :13]
    change = holds[2 * decisions] - holds[2 * decisions + 1]
    pulls = np.einsum("rs,rst->rt", change, hessian)
    # Between the acting seat's own two cards, and of each with itself.
    pairs = (partners(ranges[2 * distinct + action]) for action in (0, 1))
    first, second = (each / each.sum(axis=(1, 2), keepdims=True) for each in pairs)
    within = np.einsum("rst,rst->r", (first - second)[rows], hessian)
    within += np.einsum("rt,rtt->r", change, hessian) / 2
    shared = within + (gradient * change - pulls * gone).sum(axis=1)
    return np.asarray(shared[:, None] + pulls @ HAND_HOLDS.T)
