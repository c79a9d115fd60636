import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pushfold import InputError, break_even, read_range, showdown_equity

VERY_TIGHT = "66+,AT+,A8s+"
TIGHT = "44+,A8+,A5s+,KQ,KJs"


# By full enumeration. PokerStrategy.com's "Push or Fold in Heads-up" prints 60.6, 42.6 and 80.3.
@pytest.mark.parametrize(
    ("hand", "call", "ante", "combos", "equity", "stack"),
    [
        ("ATo", VERY_TIGHT, 0, 99, 0.35500179, 60.5546),
        ("ATo", VERY_TIGHT, "12.5%", 99, 0.35500179, 70.7907),
        ("72o", VERY_TIGHT, 0, 123, 0.23943931, 26.7481),
        ("22", TIGHT, 0, 194, 0.40053654, 42.5867),
        ("44", TIGHT, 0, 189, 0.41961295, 54.2514),
        ("44", "33+,A5+,A2s+,KT+,K9s+,QTs+", 0, 281, 0.46550560, 80.2905),
        ("55", "33+,A2+,K9+,K7s+,QT+,Q9s+,JTs", 0, 363, 0.51333075, None),
        ("32o", "random", 0, 1225, 0.32303228, 1.4127),
    ],
)
def test_known_stacks(hand, call, ante, combos, equity, stack):
    found = break_even(call, ante=ante).hands[hand]
    assert (found.call_combos, found.call_probability) == (combos, combos / 1225)
    assert found.equity == pytest.approx(equity, abs=1e-8)
    assert found.break_even_bb == pytest.approx(stack, abs=1e-4)


def test_sklansky_chubukov_stacks():
    # Victor Chubukov's table has twice these, less one: KK is 953.9955 there.
    known = {
        "AA": None,
        "KK": 477.4977,
        "AKs": 277.7550,
        "ATo": 53.6324,
        "22": 24.5271,
        "72o": 1.6217,
    }
    hands = break_even("perfect").hands
    assert {hand: hands[hand].break_even_bb for hand in known} == pytest.approx(known, abs=1e-4)


def test_any_stack_is_its_own_state():
    never_called = break_even("none").hands["72o"]
    assert (never_called.equity, never_called.break_even_bb) == (None, None)
    coin_flip = break_even("AKo:0.3").hands["AKo"]
    assert (coin_flip.equity, coin_flip.break_even_bb) == (0.5, None)


def test_big_blind_ante_and_chips():
    chance, equity = 99 / 1225, 0.35500179
    expected = ((1 - chance) * 2 + chance * (1 - equity) + 0.4) / (chance * (1 - 2 * equity))
    found = break_even(VERY_TIGHT, bb_ante=500, small_blind=200, big_blind=500).hands["ATo"]
    assert found.break_even_bb == pytest.approx(expected, rel=1e-7)


def test_a_range_that_differs_by_suit_is_averaged():
    found = break_even("AsKs,QhQd:0.5").hands["AQs"]
    # AsKs is live against three of the four AQs, and QhQd against two.
    assert found.call_combos == (3 + 2 * 0.5) / 4
    assert found.equity == pytest.approx(showdown_equity("AQs", "AsKs,QhQd:0.5").players[0].equity)


ANTES = st.sampled_from(
    [{}, {"ante": 0.2}, {"bb_ante": 1}, {"ante": 0.1, "bb_ante": 0.5, "small_blind": 1}]
)


@settings(max_examples=40)
@given(st.integers(1, 100), ANTES)
def test_the_perfect_caller_is_the_worst_case(width, antes):
    worst, other = (break_even(call, **antes).hands for call in ("perfect", f"{width}%"))
    for hand, found in other.items():
        assert (worst[hand].break_even_bb or 1e99) <= (found.break_even_bb or 1e99) + 1e-9


@settings(max_examples=40)
@given(st.sampled_from(["perfect", "7%", "30%", "AhKh,22+:0.5"]), ANTES, st.floats(2.5, 80))
def test_a_push_gains_exactly_below_the_break_even_stack(call, antes, stack):
    result = break_even(call, stack=stack, **antes)
    expected = {
        hand for hand, found in result.hands.items() if (found.break_even_bb or 1e99) > stack
    }
    assert {hand for hand, found in result.hands.items() if found.gain_bb > 0} == expected
    assert set(read_range(result.push_range).hands) == expected


def test_stacks_that_posting_puts_all_in():
    result = break_even("none", stack=1)
    assert "all-in from posting" in result.notes[0]
    assert result.hands["32o"].gain_bb == pytest.approx(2 * 0.32303228 - 1 + 0.5)
    with pytest.raises(InputError, match="no fold"):
        break_even("AA", stack=0.5)
