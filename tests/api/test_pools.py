"""Answers against a pool, beside the same questions asked with its ranges spelt out."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

import pushfold
from pushfold.cards import HAND_CHANCE, HANDS
from pushfold.study.sets.storage import read_results

POOL = "low-stakes"


def row(by_hand):
    return np.array(list(by_hand.values()), float)


@pytest.fixture
def tight(tmp_path):
    (tmp_path / "tight.toml").write_text('format_version = 1\n[against-an-all-in]\ncall = "8%"')
    return tmp_path / "tight.toml"


def test_heads_up_is_the_break_even_formula_against_the_pools_range():
    answer, sound = (pushfold.solve_nash([10, 10], pool=pool) for pool in (POOL, None))
    push, before = answer.decision("SB"), row(sound.decision("SB").frequency)

    def gains(calls):
        return np.array([h.gain_bb for h in pushfold.break_even(calls, stack=10).hands.values()])

    real, change = gains(answer.decision("BB").pool_range), row(push.frequency) - before
    assert row(push.gain) == pytest.approx(real, abs=0.005)
    assert push.adjusting_wins == pytest.approx((change * real) @ HAND_CHANCE, abs=2e-4)
    risked = -(change * gains(sound.decision("BB").range)) @ HAND_CHANCE
    assert push.adjusting_risks == pytest.approx(risked, abs=2e-4)
    assert push.equilibrium_percent == pytest.approx(sound.decision("SB").percent)


@pytest.mark.parametrize(
    "stakes", [{}, {"payouts": [65, 35]}, {"payouts": [65, 35], "bounties": 10, "future": 1}]
)
def test_a_push_at_three_seats_is_the_best_against_the_pools_ranges(stakes):
    answer = pushfold.solve_nash([9, 14, 6], pool=POOL, **stakes)
    locks = {each.name: each.pool_range for each in answer.decisions[1:]}
    locked = pushfold.solve_nash([9, 14, 6], locks=locks, **stakes)
    gains = row(locked.decision("BTN").gain)
    assert row(answer.decision("BTN").gain) == pytest.approx(gains, abs=0.003 * abs(gains).max())


def test_no_trust_is_the_equilibrium():
    answer, sound = (
        pushfold.solve_nash([8] * 3, **more) for more in ({"pool": POOL, "trust": 0}, {})
    )
    for ours, theirs in zip(answer.decisions, sound.decisions, strict=True):
        assert row(ours.gain) == pytest.approx(row(theirs.gain), abs=1e-3)
        assert ours.percent == pytest.approx(theirs.percent, abs=0.5)
        assert ours.adjusting_wins == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("pool", [POOL, "written"])
def test_calls_follow_the_stack_and_the_price(pool, tight):
    def calls(stack, **antes):
        answer = pushfold.solve_nash([stack] * 2, pool=pool if pool == POOL else tight, **antes)
        return answer.decision("BB").pool_percent

    assert calls(4) > calls(8) > calls(16)
    assert calls(8, ante=0.25) > calls(8)


def test_calls_follow_the_prizes():
    def calls(**stakes):
        return (
            pushfold.solve_nash([20, 10, 10], pool=POOL, **stakes).decision("BB:BTN").pool_percent
        )

    assert calls(payouts=[50, 50]) < calls(payouts=[65, 35]) < calls()


def test_a_tight_caller_is_shoved_on_with_any_two(tight):
    assert pushfold.solve_nash([10, 10], pool=tight).decision("SB").range == "random"
    # With about 1 bb, they call with anything, and 32o loses. That is no reason to print a 0.
    assert pushfold.break_even(pool=tight, players=3, seat="BTN").hands["32o"].break_even_bb > 10


@pytest.mark.parametrize(("players", "seat", "error"), [(2, "SB", 0.01), (3, "BTN", 0.03)])
def test_a_push_at_its_break_even_stack_gains_nothing(players, seat, error):
    hands = pushfold.break_even(pool=POOL, players=players, seat=seat, ante=0.125).hands
    for hand in ("Q5o", "T7o", "75s"):
        stack = hands[hand].break_even_bb
        solved = pushfold.solve_nash([stack] * players, ante=0.125, pool=POOL)
        gain = solved.decision(seat).gain[hand]
        assert gain > 0 if stack == 30 else abs(gain) < error  # a pool's chart stops at 30 bb


def test_a_call_is_priced_as_in_nash():
    priced = pushfold.price_call("K9o", stacks=[12, 12], pool=POOL)
    solved = pushfold.solve_nash([12, 12], pool=POOL).decision("BB")
    assert priced.ev == pytest.approx(solved.gain["K9o"], abs=0.01)


@pytest.mark.parametrize("stacks", [(10, 10), (14, 6, 9)])
def test_all_in_or_fold_is_the_same_in_both_solvers(stacks):
    ours = pushfold.solve_preflop(stacks, pool=POOL, all_in_or_fold=True)
    for exact in pushfold.solve_nash(stacks, pool=POOL).decisions[:2]:
        assert row(ours.decision(exact.name).gain)[:, 1] == pytest.approx(row(exact.gain), abs=0.03)


def test_the_whole_round_plays_each_hands_best_and_steals_more():
    answer = pushfold.solve_preflop([18] * 3, pool=POOL)
    for decision in answer.decisions:
        gains, often = row(decision.gain), row(decision.frequency)
        assert often.sum(axis=1) == pytest.approx(1)
        assert (gains.max(axis=1) - (gains * often).sum(axis=1)).max() <= decision.gain_error
    first = answer.decision("BTN")
    assert first.percent[0] < first.equilibrium_percent[0] - 10
    assert all(seat.adjusting_wins > 0 for seat in answer.seats)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("breakeven --call 10%", "--pool and --call both"),
        ("call --stacks 9,9 --against 10%", "--pool and --against both"),
        ("nash --stack 9 --lock BB=10%", "--pool and --lock"),
        ("nash --stack 9 --call-scale 0.5", "--pool and --call-scale both"),
        ("preflop --stack 20 --open SB=40%", "--pool"),
        ("nash --stack 9 --trust 140%", "trust"),
    ],
)
def test_a_second_word_on_the_same_range_is_refused(cli, command, cause):
    run = cli(*command.split(), "--pool", POOL)
    assert run.status == 2
    assert cause in run.err


@pytest.mark.parametrize(
    "command", ["breakeven --stack 9", "call --stacks 9,9", "nash --stack 9", "preflop --stack 9"]
)
def test_each_answer_says_what_adjusting_wins_and_risks(cli, command):
    said = " ".join(cli(*command.split(), "--pool", POOL).out.split())
    assert re.search(r"adjusting wins [\d.]+ bb\. It loses .*? if the others", said)
    keys = set()
    json.loads(cli(*command.split(), "--pool", POOL, "--json").out, object_hook=keys.update)
    assert {"equilibrium_percent", "joins", "leaves", "adjusting_wins", "adjusting_risks"} <= keys


def test_a_set_keeps_its_pool_in_its_results(tight):
    sections = "[breakeven]\n{0}\n[[nash]]\nstacks = [5, 10]\n{0}\n[[preflop]]\nstacks = [9]\n{0}"
    file = tight.with_name("set.toml")
    file.write_text("format_version = 2\nformats = 'csv'\n" + sections.format("pool='tight.toml'"))
    results = read_results(Path(pushfold.make_charts(file, out=tight.parent / "out")[0]))
    asked = pushfold.break_even(pool=tight).hands["72o"].break_even_bb
    assert results.tables[0].stacks[HANDS.index("72o")] == pytest.approx(asked)
    [series] = [each for each in results.series if each.setting.opponents.pool]
    assert series.frequencies[1, 0].min() == 1
    assert results.tables[0].pool == results.rounds[0].place.setting.opponents.pool
