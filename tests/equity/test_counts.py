"""The preflop counts. Fixed figures are from full enumeration, and agree with OMPEval."""

from itertools import product
from math import comb

import numpy as np
import pytest
import slow

from pushfold.cards import (
    COMBO_CARDS,
    COMBO_HAND,
    COMBO_OF_CARDS,
    FIRST_COMBO,
    HAND_COMBOS,
    HANDS,
    read_cards,
)
from pushfold.equity import tables
from pushfold.equity.orders import ORDERS, PLACES
from pushfold.equity.triples import against_pairs, against_two, counts_with, sorted_three_way_counts
from pushfold.equity.two_way import count_two_way


def combo(text):
    return COMBO_OF_CARDS[read_cards(text, "hand")]


def test_grid_orientation():
    assert (HANDS[0], HANDS[1], HANDS[12], HANDS[13], HANDS[168]) == (
        "AA",
        "AKs",
        "A2s",
        "AKo",
        "22",
    )
    for row, column in product(range(13), repeat=2):
        suffix = "s" if column > row else "o" if column < row else ""
        assert HANDS[13 * row + column][2:] == suffix
    assert [HANDS[COMBO_HAND[combo(text)]] for text in ("KsAs", "2h7d", "TcTd")] == [
        "AKs",
        "72o",
        "TT",
    ]


def test_sums_over_every_match_up():
    wins = int(tables.combo_wins().sum(dtype=np.int64))
    assert wins == 1_334_125_369_292
    assert tables.two_way_counts()[..., 1].sum() == 113_130_263_816


@pytest.mark.parametrize(
    ("first", "second", "wins", "losses"),
    [
        ("AsAc", "KhKd", 1_388_072, 317_694),
        ("AdAh", "AcAs", 37_210, 37_210),
        ("AsKs", "AsQs", 0, 0),
    ],
)
def test_known_match_ups(first, second, wins, losses):
    table = tables.combo_wins()
    assert (table[combo(first), combo(second)], table[combo(second), combo(first)]) == (
        wins,
        losses,
    )


def test_known_hands():
    counts = tables.two_way_counts()[HANDS.index("AA"), HANDS.index("KK")]
    assert counts.tolist() == [50_371_344, 285_228, 10_986_372]


@pytest.mark.slow
@pytest.mark.parametrize("dead_count", [0, 1, 6])
def test_sampled_match_ups_equal_plain_enumeration(dead_count):
    random = np.random.default_rng(dead_count)
    deck = random.permutation(52)
    dead, live = tuple(deck[:dead_count].tolist()), deck[dead_count:]
    table = count_two_way(dead) if dead else tables.combo_wins()
    two_suits = live[live % 4 < 2]
    for cards in [random.permutation(pool)[:4] for pool in (live, two_suits) * 4]:
        first, second = slow.strengths_on_every_board([cards[:2], cards[2:]], dead=dead)
        ours, theirs = COMBO_OF_CARDS[cards[0], cards[1]], COMBO_OF_CARDS[cards[2], cards[3]]
        assert table[ours, theirs] == (first > second).sum()
        assert table[theirs, ours] == (first < second).sum()


def three_way_row(hands):
    low, middle, high = hands
    return sorted_three_way_counts()[comb(high + 2, 3) + comb(middle + 1, 2) + low]


@pytest.mark.parametrize(
    ("wins", "all_tie"),
    [
        ({"AA": 197_872_740, "KK": 52_100_496, "QQ": 44_784_900}, 1_324_728),
        ({"AKo": 140_106_780, "QJs": 129_202_236, "55": 124_215_408}, 1_252_728),
    ],
)
def test_known_triples(wins, all_tie):
    row, alone = three_way_row(map(HANDS.index, wins)), (PLACES == 0).sum(axis=1) == 1
    assert [row[alone & (PLACES[:, seat] == 0)].sum() for seat in range(3)] == list(wins.values())
    assert row[ORDERS.index((0, 0, 0))] == all_tie


def sampled_triples():
    random = np.random.default_rng(3)
    not_offsuit = [name for name in HANDS if not name.endswith("o")]
    drawn = [(*random.choice(not_offsuit, 2), random.choice(HANDS)) for _ in range(3)]
    return [
        *drawn,
        ("AKs", "AKs", "AKo"),
        ("55", "A5s", "55"),
        ("76s", "87s", "77"),
        ("22", "A2s", "A2o"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("names", sampled_triples(), ids=" ".join)
def test_sampled_triples_equal_plain_enumeration(names):
    hands = [HANDS.index(name) for name in names]
    expected = np.zeros(13, int)
    # Renaming suits turns any combo of a hand into any other, so the last player needs only one.
    combos = [np.flatnonzero(hand == COMBO_HAND) for hand in hands[:2]]
    for deal in product(*combos, [FIRST_COMBO[hands[2]]]):
        holes = COMBO_CARDS[list(deal)]
        if len(set(holes.ravel())) == 6:
            strengths = slow.strengths_on_every_board(holes)
            better = sum(other > strengths for other in strengths)  # hands that beat each
            found = np.bincount(np.array([9, 3, 1]) @ better, minlength=27)
            for order, places in enumerate(ORDERS):
                code = np.array([9, 3, 1]) @ [sum(p < own for p in places) for own in places]
                expected[order] += HAND_COMBOS[hands[2]] * found[code]
    assert counts_with(hands[0])[hands[1], hands[2]].tolist() == list(expected)
    assert sorted(three_way_row(sorted(hands))) == sorted(expected)


def test_three_way_counts_sum_to_the_two_way_counts():
    # Each board is counted once for every two of the 43 cards left that a third player could hold.
    summed = np.array([counts_with(hand).sum(axis=1) for hand in range(169)])
    wins = summed[..., PLACES[:, 0] < PLACES[:, 1]].sum(axis=-1)
    assert wins == pytest.approx(tables.two_way_counts()[..., 0] * comb(43, 2), rel=1e-6)


def test_both_sums_over_two_ranges_are_the_plain_one():
    random = np.random.default_rng(36)
    widths = np.array([0.1, 0.1, 0.1, 0, 1])[:, None]
    ranges = random.random((5, 169)) * (random.random((5, 169)) < widths)
    firsts, seconds = np.array([0, 2, 2, 3, 1, 4, 4]), np.array([1, 0, 2, 1, 3, 0, 4])
    plain = sum(
        ranges[firsts, hand, None, None] * np.tensordot(ranges[seconds], counts_with(hand), 1)
        for hand in np.flatnonzero(ranges.any(axis=0))
    )
    assert against_two(ranges[firsts], ranges[seconds]) == pytest.approx(plain, rel=1e-5)
    assert against_pairs(ranges, firsts, seconds) == pytest.approx(plain, rel=1e-5)
