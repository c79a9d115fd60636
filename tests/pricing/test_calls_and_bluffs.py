import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from pushfold import InputError, price_call, read_range, solve_bluff, solve_nash
from pushfold.cards import HANDS
from pushfold.pricing.calling import deepest_calls
from pushfold.spot.table import Blinds

DRAWS_AND_SETS = "KK+,99,88,AQcc,AJcc,ATcc,A8cc,QJcc,QTcc,JTcc,98s,87cc,JTs,67s"


@pytest.mark.parametrize(
    ("spot", "price", "rounded", "rounded_ev", "equity", "ev"),
    [
        (("AsAc", "KhKd", ""), (15, 1000, 990), "81%", 634.05, 0.8125549, 639.17),
        (("8c9d", "AA", "7sTd2c4h"), (700, 650, None), "18%", -290, 8 / 44, -286.36),
        (("KsQs", DRAWS_AND_SETS, "Kc9c8d"), (465, 875, 675), 0.35, 30.25, 0.3526936, 35.68),
    ],
)
def test_worked_calls(spot, price, rounded, rounded_ev, equity, ev):
    price = dict(zip(("pot", "bet", "to_call"), price, strict=True))
    assert price_call(equity=rounded, **price).ev == pytest.approx(rounded_ev)
    exact = price_call(spot[0], against=spot[1], board=spot[2], **price)
    assert exact.equity == pytest.approx(equity, abs=1e-7)
    assert exact.ev == pytest.approx(ev, abs=0.005)
    assert exact.verdict == ("call" if ev > 0 else "fold")


def test_tupac():
    call = price_call("KsQs", against=DRAWS_AND_SETS, board="Kc9c8d", pot=465, bet=875, to_call=675)
    groups = [(group.name, group.combos, group.rounded_equity) for group in call.groups]
    assert groups == [("crush us", 15, 0.15), ("flip", 9, 0.5), ("we beat", 6, 0.7)]
    assert call.tupac_estimate == pytest.approx((18 * 0.325 + 6 * 0.15 + 6 * 0.7) / 30)
    assert call.close


@settings(max_examples=25)
@given(st.sampled_from(HANDS), st.integers(5, 60), st.sampled_from(["", "Kc9c8d", "2s2d7hAh"]))
def test_the_groups_add_up_to_the_exact_equity(hand, width, board):
    call = price_call(hand, against=f"top {width}%,JTs:0.5", board=board, pot=1, bet=1)
    groups = [group for group in call.groups if group.combos]
    mean = np.average([group.equity for group in groups], weights=[g.combos for g in groups])
    assert mean == pytest.approx(call.equity)
    assert abs(call.tupac_estimate - call.equity) <= 0.025


def test_a_push_is_priced_at_the_effective_stack():
    call = price_call(equity=0.5, stacks="30,9")
    assert (call.risk, call.reward, call.required_equity) == (8, 10, 8 / 18)
    with_ante = price_call(equity=0.5, stacks=[3000, 900], bb_ante=100, big_blind=100)
    assert (with_ante.risk, with_ante.reward) == (7, 10)


def test_every_hand_agrees_with_a_locked_pusher():
    call = price_call(against="35%", stacks=[14, 9], ante=0.125)
    caller = solve_nash([14, 9], ante=0.125, locks={"SB": "35%"}).decision("BB")
    assert {hand: row.ev for hand, row in call.hands.items()} == pytest.approx(
        caller.gain, abs=1e-6
    )
    assert call.range == caller.range


def test_on_a_board_the_range_to_call_goes_by_suit():
    call = price_call(against="99", board="9c7c2c", pot=10, bet=10)
    assert read_range(call.range).hands["KQs"] == 0.25


@pytest.mark.parametrize("antes", [{}, {"ante": 0.125}, {"bb_ante": 1.0}])
def test_a_call_breaks_even_at_its_deepest_stack(antes):
    _, stacks = deepest_calls(read_range("30%")._range, Blinds(**antes))
    for hand in ("72o", "K9s", "22"):
        stack = stacks[HANDS.index(hand)]
        assert price_call(hand, against="30%", stacks=[stack, stack], **antes).ev == pytest.approx(
            0, abs=1e-9
        )


def test_worked_bluffs():
    bluff = solve_bluff(3, 1, value="20%", value_combos=12)
    found = (bluff.bluff_share, bluff.bluff_frequency, bluff.fold_frequency, bluff.bettor_gain)
    assert (*found, bluff.bluff_combos) == pytest.approx((0.2, 0.05, 0.25, 0.15, 3))
    gains = [solve_bluff(3, 1, value=0.2, bluffs=x).tried.best_response for x in ("2%", 0.048, 0.1)]
    assert gains == pytest.approx([0.06, 0.144, 0.10])


@given(st.floats(1, 100), st.floats(1, 300), st.floats(0.01, 0.99))
def test_the_closed_form_solves_the_game(pot, bet, value):
    def payoff(bets_value, bets_air, calls):
        with_value = pot + bet * (bets_value and calls)
        with_air = bets_air * (-bet if calls else pot)
        return value * with_value + (1 - value) * with_air - value * pot

    payoffs = np.array([[payoff(v, a, calls) for calls in (0, 1)] for v in (0, 1) for a in (0, 1)])
    # The defender's mix of fold and call that holds the best of the bettor's plans lowest.
    best = linprog(
        [0, 0, 1],
        np.column_stack((payoffs, -np.ones(4))),
        np.zeros(4),
        [[1, 1, 0]],
        [1],
        [(0, 1), (0, 1), (None, None)],
    )
    bluff = solve_bluff(pot, bet, value=value)
    assert bluff.bettor_gain == pytest.approx(best.fun, abs=1e-7)
    assert (payoffs @ (bluff.fold_frequency, bluff.call_frequency)).max() == pytest.approx(
        best.fun, abs=1e-7
    )
    air_bets = bluff.bluff_frequency / (1 - value)
    assert ((1 - air_bets) * payoffs[2] + air_bets * payoffs[3]).min() == pytest.approx(
        best.fun, abs=1e-7
    )
    assert bluff.bluff_share == pytest.approx(
        bluff.bluff_frequency / (bluff.bluff_frequency + value)
    )


def test_more_bluffs_than_air_are_refused():
    with pytest.raises(InputError, match="at most 10%"):
        solve_bluff(1, 1, value="90%", bluffs="20%")
