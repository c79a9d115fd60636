from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from linear_programme import Matrix

from pushfold import PushfoldWarning, break_even, read_range, solve_nash
from pushfold.cards import HANDS
from pushfold.nash import solver


def printed(decision):
    hands = read_range(decision.range).hands
    return np.array([hands.get(hand, 0) for hand in HANDS])


def assert_equilibrium(stacks, **antes):
    result, matrix = (
        solve_nash([f"{float(stack)!r}bb" for stack in stacks], **antes),
        Matrix(stacks, **antes),
    )
    push, call = map(printed, result.decisions)
    ev = result.seats[0].ev
    gap = max(ev - matrix.worst_for_pusher(push), matrix.best_for_pusher(call) - ev)
    assert result.converged
    assert gap <= 1e-6
    assert result.exploitability == pytest.approx(gap, abs=2e-7)
    for decision in result.decisions:
        for hand, gain in decision.gain.items():
            assert abs(gain) <= 0.001 or decision.frequency[hand] == (gain > 0)
    return result, matrix


# By linear programme on the exact counts. HoldemResources has 58.29% and 37.38% at 10 bb.
@pytest.mark.parametrize(
    ("stack", "ante", "push", "call", "ev"),
    [
        (2, 0, 89.44, 100.00, 0.009549),
        (5, 0, 71.48, 62.07, 0.056201),
        (10, 0, 58.28, 37.38, -0.045371),
        (15, 0, 45.65, 28.55, -0.127227),
        (20, 0, 40.24, 21.73, -0.183190),
        (10, 0.125, 62.89, 42.25, -0.049738),
    ],
)
def test_known_equilibria(stack, ante, push, call, ev):
    result = solve_nash([stack, stack], ante=ante)
    assert [decision.percent for decision in result.decisions] == pytest.approx(
        [push, call], abs=0.01
    )
    assert [seat.ev for seat in result.seats] == pytest.approx([ev, -ev], abs=1e-6)


@pytest.mark.slow
def test_every_depth_as_printed():
    for stack in [*np.arange(1.1, 25, 0.3), *range(25, 201)]:
        assert_equilibrium([stack, stack])


@settings(max_examples=30)
@given(
    st.floats(2.3, 200), st.floats(2.3, 40), st.sampled_from([0, 0.125]), st.sampled_from([0, 1])
)
def test_equals_the_linear_programme(first, second, ante, bb_ante):
    result, matrix = assert_equilibrium([first, second], ante=ante, bb_ante=bb_ante)
    assert result.seats[0].ev == pytest.approx(matrix.value(), abs=1e-6)


def test_stacks_below_a_blind():
    # With 0.8 the push is always called, so 32o, with 32.303228%, risks 0.3 more for a pot of 1.6.
    for stacks in ([0.8, 10], [10, 0.8]):
        (decision,) = solve_nash(stacks).decisions
        assert decision.gain["32o"] == pytest.approx(0.32303228 * 1.6 - 0.3)
    nothing_to_decide = solve_nash([0.3, 10])
    assert nothing_to_decide.decisions == ()
    assert nothing_to_decide.seats[0].ev == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize("antes", [{}, {"ante": "10%"}, {"bb_ante": 1}])
@pytest.mark.parametrize("call", ["10%", "none", "random", "22+:0.5,AK"])
def test_locking_the_caller_agrees_with_break_even(call, antes):
    pusher = solve_nash([30, 30], locks={"BB:SB": call}, **antes).decision("SB")
    expected = break_even(call, stack=30, **antes)
    assert pusher.gain == pytest.approx(
        {hand: row.gain_bb for hand, row in expected.hands.items()}, abs=1e-7
    )
    assert pusher.range == expected.push_range


def test_what_a_best_response_earns():
    result, matrix = solve_nash([10, 10], locks={"BB": "10%"}), Matrix([10, 10])
    pusher = result.seats[0]
    assert pusher.ev == pytest.approx(matrix.best_for_pusher(printed(result.decisions[1])))
    assert pusher.equilibrium_ev == pytest.approx(-0.045371, abs=1e-6)
    assert pusher.equilibrium_ev < pusher.unadjusted_ev < pusher.ev
    assert result.exploitability == 0


def test_a_decision_never_reached_faces_any_two_cards():
    caller = solve_nash([10, 10], locks={"SB": "none"}).decision("BB")
    assert caller.gain["Q5o"] == pytest.approx(0.50120083 * 20 - 9)


def test_a_solve_that_stops_short_says_so(monkeypatch, empty_cache):
    monkeypatch.setattr(solver, "solve", partial(solver.solve, rounds=0))
    with pytest.warns(PushfoldWarning, match="stopped short"):
        result = solve_nash([10, 10])
    push, call = map(printed, result.decisions)
    matrix, ev = Matrix([10, 10]), result.seats[0].ev
    gap = max(ev - matrix.worst_for_pusher(push), matrix.best_for_pusher(call) - ev)
    assert not result.converged
    assert result.exploitability == pytest.approx(gap)


def test_deep_answers_say_that_raises_do_better():
    assert "limps" in solve_nash([20, 20]).notes[0]
    assert solve_nash([100, 7]).notes == ()
