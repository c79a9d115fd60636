"""Three to ten ranges: every deal on every board, or a seeded sample if those are too many.

Dealing each player from what is left would favour the first player's blockers. So each sample is
weighted by how much of every later range was left, which undoes that. Unlike throwing away the
deals that clash, this stays quick when the ranges overlap.
"""

import numpy as np

from pushfold.cards import COMBO_BITS, COMBO_CARDS, Cards, Floats, Integers, card_bits
from pushfold.equity.evaluator import evaluate
from pushfold.equity.kernels import kernel, on_all_cores
from pushfold.equity.runouts import combo_strengths, runouts
from pushfold.equity.tally import SHARE, TIE, WEIGHT, WIN, Tally, outcome_columns
from pushfold.progress import track

_BOARDS_AT_ONCE = 4096  # counts of boards fit 16 bits
_DEALS_AT_ONCE = 2048

_BATCH = 4000
_BATCHES = 100


def enumerate_deals(weights: Floats, deals: Integers, board: Cards, dead: Cards) -> Tally:
    """`deals` is [deal, player] combos."""
    combos, rows = np.unique(deals, return_inverse=True)
    rows = np.ascontiguousarray(rows.reshape(deals.shape))
    # Cards that are in every deal never come on the board.
    always = np.bitwise_and.reduce(np.bitwise_or.reduce(COMBO_BITS[deals], axis=1))
    held = tuple(card for card in range(52) if always >> card & 1)
    players = np.arange(deals.shape[1])
    deal_weights = weights[players, deals].prod(axis=1)

    def count(task: tuple[Integers, int]) -> Floats:
        boards, start = task
        some = slice(start, start + _DEALS_AT_ONCE)
        sums = np.zeros((len(players), 4, len(combos)))
        best, winners = np.empty((2, len(boards)), np.int16)
        strengths = combo_strengths(combos, boards.astype(int))
        _count_deals(strengths, rows[some], deal_weights[some], best, winners, sums)
        return sums

    boards = np.concatenate([batch.astype(np.int8) for batch in runouts(board, dead + held)])
    tasks = [
        (boards[first : first + _BOARDS_AT_ONCE], start)
        for first in range(0, len(boards), _BOARDS_AT_ONCE)
        for start in range(0, len(deals), _DEALS_AT_ONCE)
    ]
    sums = np.zeros((len(players), 4, 1326))
    sums[..., combos] = sum(track(on_all_cores(count, tasks), "Dealing every board", len(tasks)))
    return Tally(sums)


@kernel
def _count_deals(
    strengths: Integers,
    deals: Integers,
    weights: Floats,
    best: Integers,
    winners: Integers,
    sums: Floats,
) -> None:
    boards = len(best)
    for deal in range(len(deals)):
        for board in range(boards):
            best[board] = 1
            winners[board] = 0
        for combo in deals[deal]:
            for board in range(boards):
                # -1 marks a board that shares a card with the deal. No strength equals it.
                strength = strengths[combo, board]
                blocked = (strength == 0) | (best[board] < 0)
                best[board] = -1 if blocked else max(best[board], strength)
        for combo in deals[deal]:
            for board in range(boards):
                winners[board] += strengths[combo, board] == best[board]
        for player, combo in enumerate(deals[deal]):
            dealt = won = tied = np.int16(0)
            for board in range(boards):
                on_top = strengths[combo, board] == best[board]
                dealt = np.int16(dealt + (best[board] > 0))
                won = np.int16(won + (on_top & (winners[board] == 1)))
                tied = np.int16(tied + (on_top & (winners[board] > 1)))
            share = float(won)
            for ways in range(2, deals.shape[1] + 1 if tied else 0):
                splits = np.int16(0)
                for board in range(boards):
                    on_top = strengths[combo, board] == best[board]
                    splits = np.int16(splits + (on_top & (winners[board] == ways)))
                share += splits / ways
            sums[player, WEIGHT, combo] += weights[deal] * dealt
            sums[player, WIN, combo] += weights[deal] * won
            sums[player, TIE, combo] += weights[deal] * tied
            sums[player, SHARE, combo] += weights[deal] * share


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
