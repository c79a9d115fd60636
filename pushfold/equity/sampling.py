"""Three to nine ranges by a seeded sample, for when the deals are too many to list.

Dealing each player from what is left would favour the first player's blockers. So each sample is
weighted by how much of every later range was left, which undoes that. Unlike throwing away the
deals that clash, this stays quick when the ranges overlap.
"""

import numpy as np

from pushfold.cards import COMBO_BITS, COMBO_CARDS, Cards, Floats, Integers, card_bits
from pushfold.equity.evaluator import evaluate
from pushfold.equity.kernels import kernel, on_all_cores
from pushfold.equity.tally import SHARE, WEIGHT, Tally, outcome_columns
from pushfold.progress import track

_BATCH = 4000
_BATCHES = 100


def sample_deals(weights: Floats, board: Cards, dead: Cards, seed: int) -> Tally:
    players = len(weights)
    narrowest_first = np.argsort(np.count_nonzero(weights, axis=1), kind="stable")

    def sample(batch: int) -> Floats:
        random = np.random.default_rng((seed, batch))
        deals = np.empty((players, _BATCH), int)
        used = np.full(_BATCH, card_bits(board + dead))
        weight = np.ones(_BATCH)
        for player in narrowest_first:
            combos = np.flatnonzero(weights[player])
            mine = weights[player, combos]
            _draw(COMBO_BITS[combos], mine, random.random(_BATCH), used, weight, deals[player])
            deals[player] = combos[deals[player]]
        boards = np.empty((_BATCH, 5), int)
        boards[:, : len(board)] = board
        boards[:, len(board) :] = draw_cards(used, 5 - len(board), random)
        strengths = np.array([evaluate(np.hstack((COMBO_CARDS[d], boards))) for d in deals])
        values = outcome_columns(strengths == strengths.max(axis=0)) * weight
        return np.array(
            [[np.bincount(deals[p], column, 1326) for column in values[p]] for p in range(players)]
        )

    batches = np.array(list(track(on_all_cores(sample, range(_BATCHES)), "Sampling", _BATCHES)))
    weight, share = batches[:, :, WEIGHT].sum(axis=2), batches[:, :, SHARE].sum(axis=2)
    if not weight.any():
        return Tally(batches.sum(axis=0))
    # The standard error of a ratio of sums, from the spread between the independent batches.
    residuals = (share - weight * share.sum(axis=0) / weight.sum(axis=0)) / weight.mean(axis=0)
    return Tally(batches.sum(axis=0), residuals.std(axis=0, ddof=1) / np.sqrt(_BATCHES))


def draw_cards(used: Integers, count: int, random: np.random.Generator) -> Integers:
    """[deal, `count`] cards, at random from those whose bits are not set in `used`."""
    cards = np.empty((len(used), count), np.int8)
    _draw_cards(used, random.random(cards.shape), cards)
    return cards


@kernel
def _draw_cards(used: Integers, uniform: Floats, cards: Integers) -> None:
    deck = np.empty(53, np.int8)
    for deal in range(len(used)):
        left = 0
        for card in range(52):
            deck[left] = card
            left += ~used[deal] >> card & 1
        for place in range(cards.shape[1]):
            pick = int(uniform[deal, place] * left)
            left -= 1
            cards[deal, place], deck[pick] = deck[pick], deck[left]


@kernel
def _draw(
    bits: Integers,
    weights: Floats,
    uniform: Floats,
    used: Integers,
    weight: Floats,
    picks: Integers,
) -> None:
    """Deal one player a live combo in each sample, and scale its weight by the range left."""
    running = np.empty(len(bits))
    for deal in range(len(used)):
        total = 0.0
        for combo in range(len(bits)):
            total += weights[combo] * (bits[combo] & used[deal] == 0)
            running[combo] = total
        pick = min(np.searchsorted(running, uniform[deal] * total, side="right"), len(bits) - 1)
        picks[deal] = pick
        used[deal] |= bits[pick]
        weight[deal] *= total
