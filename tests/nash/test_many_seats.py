import numpy as np
import pytest
import slow
from hypothesis import given, settings
from hypothesis import strategies as st

from pushfold import solve_nash
from pushfold.equity.orders import ORDERS
from pushfold.equity.triples import counts_with
from pushfold.nash.game import Game
from pushfold.nash.response import value
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


def assert_best_responses(result, by_hand=0.01):
    assert result.converged
    for decision in result.decisions:
        for hand, gain in decision.gain.items():
            assert decision.locked or abs(gain) <= by_hand or decision.frequency[hand] == (gain > 0)


# BTN, SB, SB:BTN, BB:BTN, BB:SB and BB:BTN,SB, from a separate exact solve that is good to 0.3.
# Ganzfried and Sandholm (2008) give 35.5, 63.3, 23.4, 30.8, 46.6 and 19.7 for the first.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "options", "widths"),
    [
        ([7.5] * 3, {}, [35.2, 62.9, 23.3, 29.7, 45.4, 19.0]),
        ([10] * 3, {}, [32.6, 56.3, 18.1, 24.3, 36.1, 13.1]),
        ([10] * 3, {"payouts": [50, 30, 20]}, [27.5, 63.0, 7.6, 9.0, 22.6, 1.8]),
        ([14, 6, 9], {"bb_ante": 1}, [47.4, 79.9, 40.3, 44.4, 71.0, 36.6]),
    ],
)
def test_known_three_seat_widths(stacks, options, widths):
    result = solve_nash(stacks, **options)
    assert [decision.percent for decision in result.decisions] == pytest.approx(widths, abs=0.3)
    assert result.exploitability <= 1e-4
    assert_best_responses(result, 0.001)


@pytest.mark.slow
def test_three_seats_equal_the_plain_sum_over_all_deals():
    chips, blinds = (28, 12, 18), (0, 1, 2)  # a big blind is 2 chips
    frequencies = np.random.default_rng(0).random((6, 169)) ** 3
    valued = value(Game(Spot(Table((14, 6, 9), Blinds()))), frequencies)
    counts = [counts_with(hand).astype(np.float32) for hand in range(169)]

    def expected(button, small, small_call, call_button, call_small, overcall):
        total = np.zeros(3)
        for all_in, ranges in {
            (2,): (1 - button, 1 - small, np.ones(169)),
            (1,): (1 - button, small, 1 - call_small),
            (1, 2): (1 - button, small, call_small),
            (0,): (button, 1 - small_call, 1 - call_button),
            (0, 2): (button, 1 - small_call, call_button),
            (0, 1): (button, small_call, 1 - overcall),
            (0, 1, 2): (button, small_call, overcall),
        }.items():
            by_order = ranges[0] @ [ranges[2] @ np.tensordot(ranges[1], c, 1) for c in counts]
            paid = [chips[seat] if seat in all_in else blinds[seat] for seat in range(3)]
            for order, count in zip(ORDERS, by_order, strict=True):
                won = slow.settle(paid, {seat: order[seat] for seat in all_in})
                total += count * (np.array(won) - paid) / 2
        return total / (1326 * 1225 * 1128 * 1_370_754)

    base = expected(*frequencies)
    assert valued.expected == pytest.approx(base, abs=1e-5)
    # Moving one decision's hands changes that seat's EV by their gains, weighted by their reach.
    for decision, seat in enumerate((0, 1, 1, 2, 2, 2)):
        moved = frequencies.copy()
        moved[decision] = valued.gains[decision] > 0
        claimed = (moved - frequencies)[decision] @ (valued.gains * valued.hand_reach)[decision]
        assert expected(*moved)[seat] - base[seat] == pytest.approx(claimed, abs=1e-5)


def test_a_published_five_seat_final_table():
    # HoldemResources' figures, which leave out folded cards.
    result = solve_nash([10, 20, 30, 23, 12], ante=0.25, payouts=[6, 4, 3, 2, 1])
    before = [100 * seat.equity_before / 16 for seat in result.seats]
    assert before == pytest.approx([15.29, 21.05, 24.66, 22.28, 16.72], abs=0.005)
    after = [100 * seat.ev / 16 for seat in result.seats]
    assert after == pytest.approx([15.52, 21.20, 24.83, 22.23, 16.22], abs=0.02)
    assert "all the players left" in result.notes[-1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        ([14, 6, 9], {"bb_ante": 1}),
        ([10] * 6, {}),
        ([3, 0.4, 8, 12, 0.9], {"ante": 0.125}),
        ([12, 7, 20, 15, 9, 30, 5, 11, 14], {"bb_ante": 1}),
        ([20, 12, 8, 15], {"payouts": [27.5, 16.5, 11]}),  # the prizes add up to the chips
    ],
)
def test_dealing_real_cards_gives_the_claimed_evs(stacks, options):
    result = solve_nash(stacks, **options).verify(3_000_000)
    assert_best_responses(result)
    assert result.exploitability <= 5e-4
    for seat in result.seats:
        assert 0 < seat.dealt_std_error < 0.004
        assert seat.dealt_ev == pytest.approx(seat.ev, abs=0.01)


@pytest.mark.slow
def test_folded_cards_count_at_three_way_showdowns():
    # Most of these pots are three-way. Ignoring the folded cards puts the big blind 0.028 bb out.
    seats = solve_nash([4] * 6, bb_ante=1).verify(3_000_000).seats
    assert [seat.dealt_ev for seat in seats] == pytest.approx(
        [seat.ev for seat in seats], abs=0.015
    )


STACKS = st.lists(st.integers(3, 250).map(lambda tenths: tenths / 10), min_size=3, max_size=6)


def test_a_seat_that_hardly_ever_folds_does_not_stop_the_search():
    assert_best_responses(solve_nash([14.8, 2.1, 4.62], payouts=[65, 35]), 0.001)


def frequencies_of(result):
    return np.array([list(decision.frequency.values()) for decision in result.decisions])


@pytest.mark.slow
@settings(max_examples=5)
@given(STACKS, st.sampled_from([0.01, 7, 25_000]))
def test_scaling_the_payouts_changes_no_range(stacks, scale):
    plain, scaled = (solve_nash(stacks, payouts=[65 * by, 35 * by]) for by in (1, scale))
    assert_best_responses(plain)
    assert frequencies_of(scaled) == pytest.approx(frequencies_of(plain), abs=1e-3)


@pytest.mark.slow
@settings(max_examples=5)
@given(STACKS)
def test_winner_takes_all_is_chips(stacks):
    chips, prizes = solve_nash(stacks), solve_nash(stacks, payouts=[sum(stacks)])
    evs, is_exact = [s.ev - s.stack for s in prizes.seats], len(stacks) <= 3
    assert evs == pytest.approx([s.ev for s in chips.seats], abs=1e-6 if is_exact else 0.002)
    if is_exact:
        assert frequencies_of(prizes) == pytest.approx(frequencies_of(chips), abs=1e-3)
    # A full table is corrected until no hand loses 0.01, and the two count that in other units.
    for one, other in zip(chips.decisions, prizes.decisions, strict=True):
        for hand, gain in one.gain.items():
            if abs(one.frequency[hand] - other.frequency[hand]) > 1e-3:
                assert max(abs(gain), abs(other.gain[hand])) <= 0.02


def test_a_satellite_bubble_folds_aces():
    result = solve_nash([30, 30, 30, 1.5, 30], payouts=[25] * 4)
    assert_best_responses(result)
    assert result.decision("BB:CO").frequency["AA"] == 0


def test_the_extra_equity_that_a_call_needs():
    # Fold to 9 chips of 30, win to 20 against 10, or finish third.
    call = solve_nash([10, 10, 10], payouts=[50, 30, 20]).decision("BB:SB")
    fold, win = slow.icm([10, 11, 9], [50, 30, 20])[2], slow.icm([10, 20], [50, 30])[1]
    assert call.required_equity == pytest.approx((fold - 20) / (win - 20))
    assert call.risk_premium == pytest.approx(call.required_equity - 9 / 20)


@pytest.mark.slow
def test_locks_on_any_decision():
    locks = {"CO": "random", "BB:CO,BTN": "none", "SB:BTN": "99+,AJs+,AQo+"}
    result = solve_nash([10, 8, 12, 6], locks=locks)
    assert_best_responses(result)
    assert [result.decision(name).range for name in locks] == list(locks.values())
    assert result.seats[0].ev < result.seats[0].equilibrium_ev
