"""Break-even stacks and calls with a rake."""

import numpy as np
import pytest

import pushfold
from pushfold.cards import HANDS

RAKES = [{"rake": "5%"}, {"rake": "5%", "rake_cap": 1}, {"rake": "10%", "rake_cap": 4}]


def gain(row, stack, rake, rake_cap=np.inf):
    """By hand, with a big-blind ante of 1: the push less the fold."""
    pot = 2 * stack - 1
    taken = pot - min(float(rake[:-1]) / 100 * pot, rake_cap)
    called = row.equity * taken - (stack - 1)
    return (1 - row.call_probability) * 2 + row.call_probability * called + 0.5


@pytest.mark.parametrize("rake", RAKES)
def test_the_number_is_the_first_stack_at_which_a_push_stops_paying(rake):
    for row in pushfold.break_even("35%", bb_ante=1, **rake).hands.values():
        stacks = np.linspace(2, row.break_even_bb or 5000, 50)
        assert all(gain(row, stack, **rake) > 0 for stack in stacks[:-1])
        assert row.break_even_bb is None or gain(row, stacks[-1], **rake) == pytest.approx(
            0, abs=1e-9
        )


@pytest.mark.parametrize("rake", RAKES)
def test_a_perfect_caller_calls_when_that_pays_after_the_rake(rake):
    rows = pushfold.break_even("perfect", **rake).hands
    for hand in ("72o", "K5o", "A2o", "55"):
        near = (rows[hand].break_even_bb * times for times in (0.97, 1.03))
        under, over = (pushfold.break_even("perfect", stack=s, **rake).hands[hand] for s in near)
        assert under.gain_bb > 0 > over.gain_bb
    # At 20 bb it needs 19 of a pot of 40, less the rake.
    needed = 19 / (40 - min(float(rake["rake"][:-1]) * 0.4, rake.get("rake_cap", 99)))
    against = pushfold.showdown_equity("100%", "22").players[0].hands
    working = pushfold.break_even("perfect", stack=20, hand="22", **rake).working
    combos = pushfold.read_range(
        ",".join(h for h in HANDS if against[h] > needed and "2" not in h)
    ).combos
    assert working.call_combos == pytest.approx(combos, rel=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("rake", RAKES)
def test_from_the_button_it_is_the_exact_game_with_those_calls(rake):
    table = {"call": "20%", "overcall": "5%", "players": 3, "seat": "BTN", "bb_ante": 1, **rake}
    locks = {"any:any": "20%", "BB:BTN,SB": "5%"}
    rows = pushfold.break_even(**table).hands
    for hand in ("K5o", "A9o"):
        stack = rows[hand].break_even_bb
        exact = (
            pushfold.solve_nash([stack] * 3, bb_ante=1, locks=locks, **rake).decision("BTN").gain
        )
        assert exact[hand] == pytest.approx(0, abs=0.01)
        there = pushfold.break_even(**table, stack=stack).hands
        assert {name: row.gain_bb for name, row in there.items()} == pytest.approx(exact, abs=0.02)


def test_a_call_wins_the_pot_less_the_rake():
    call = pushfold.price_call(equity="35%", pot=10, bet=8, rake="5%")
    assert (call.risk, call.reward, call.rake) == pytest.approx((8, 16.7, 1.3))
    assert pushfold.price_call(equity="35%", pot=10, bet=8, rake="5%", rake_cap=1).reward == 17
    in_chips = pushfold.price_call(
        equity=0.35, pot=1000, bet=800, big_blind=100, rake=0.05, rake_cap=1
    )
    assert in_chips.reward == 17
    # Only 9 of the 30 are matched.
    push = pushfold.price_call(equity="50%", stacks=[30, 9], rake="5%")
    assert (push.risk, push.reward) == pytest.approx((8, 9.1))
    with pytest.raises(pushfold.InputError, match="--big-blind"):
        pushfold.price_call(equity="35%", pot=1000, bet=800, rake="5%", rake_cap=3)
