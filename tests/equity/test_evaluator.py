from itertools import combinations

import numpy as np
import pytest
import slow
import treys

from pushfold.cards import card_names, read_cards
from pushfold.equity.evaluator import CATEGORY_STEP, evaluate

# The standard counts of seven-card hands, from high card to straight flush.
CATEGORY_TOTALS = [
    *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
    *(4_047_644, 3_473_184, 224_848, 41_584),
]


def random_hands(count, deck):
    random = np.random.default_rng(1)
    return random.permuted(np.tile(deck, (count, 1)), axis=1)[:, :7]


def dense(values):
    order = sorted(set(values))
    return list(map({value: place for place, value in enumerate(order)}.get, values))


# Short decks make the rare categories common.
DECKS = {
    "full": np.arange(52),
    "four ranks": np.arange(16),
    "two suits": np.array([card for card in range(52) if card % 4 < 2]),
    "wheel": np.array([*range(20), *range(48, 52)]),
}


@pytest.mark.slow
def test_category_totals_over_all_hands():
    totals = np.zeros(9, int)
    fives = slow.choices(50, 5)[::-1]  # so that those from the highest cards come first
    for low, second in combinations(range(47), 2):
        rest = fives[: np.searchsorted(-fives[:, 0], -(second - 1), side="right")] + 2
        hands = np.hstack((np.tile(np.int8([low, second]), (len(rest), 1)), rest))
        totals += np.bincount((evaluate(hands) - 1) // CATEGORY_STEP, minlength=9)
    assert totals.tolist() == CATEGORY_TOTALS


@pytest.mark.parametrize("deck", DECKS)
def test_orders_hands_as_the_slow_reference_does(deck):
    hands = random_hands(1500, DECKS[deck])
    ranks = [slow.rank_seven(hand) for hand in hands.tolist()]
    assert dense(evaluate(hands).tolist()) == dense([(kind, *rest) for kind, rest in ranks])


@pytest.mark.parametrize("deck", DECKS)
def test_orders_hands_as_treys_does(deck):
    hands, evaluator = random_hands(5000, DECKS[deck]), treys.Evaluator()
    theirs = [[treys.Card.new(card_names((card,))) for card in hand] for hand in hands]
    scores = [-evaluator.evaluate(hand[:2], hand[2:]) for hand in theirs]
    assert dense(evaluate(hands).tolist()) == dense(scores)


@pytest.mark.parametrize(
    ("board", "first", "second", "sign"),
    [
        ("3c4d5hKs9c", "Ah2d", "KdKh", 1),  # the wheel beats trips
        ("5c6d7h8s9c", "AhKd", "2h2d", 0),  # both play the board
        ("4d8s4h7d8c", "7s5h", "Kd6s", 1),  # of three pairs, the best two play
    ],
)
def test_known_showdowns(board, first, second, sign):
    ours, theirs = evaluate(
        np.array([read_cards(board + hole, "hand") for hole in (first, second)])
    )
    assert np.sign(ours - theirs) == sign
