from functools import cache
from itertools import product

import msgspec
import numpy as np
import pytest

import pushfold
from benchmarks.exact_future import next_order
from pushfold.cards import HAND_CHANCE
from pushfold.future.later_hands import next_seating
from pushfold.future.payoffs import Future
from pushfold.future.schedule import Button
from pushfold.spot.payoffs.bounties import Bounties
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.table import Blinds
from pushfold.study.sets.schema import StoredPayoffs
from pushfold.study.sets.storage import read_results

SPOT = {"stacks": [2.5, 10, 10], "ante": 0.1, "payouts": [65, 35]}


@cache
def one_ahead():
    return pushfold.solve_nash(**SPOT, future=1)


@pytest.mark.slow
def test_known_values_with_each_next_hand_solved_exactly():
    result = one_ahead()
    rows = [result.decision(name) for name in ("BTN", "SB:BTN", "BB:SB")]
    assert [row.percent for row in rows] == pytest.approx([34.4, 17.0, 3.8], abs=0.06)
    assert [row.icm_percent for row in rows] == pytest.approx([31.8, 16.1, 3.8], abs=0.06)
    assert [s.ev for s in result.seats] == pytest.approx([13.347, 45.180, 41.473], abs=0.003)
    assert [s.icm_ev for s in result.seats] == pytest.approx([14.613, 44.049, 41.338], abs=0.001)
    assert "33" in rows[0].future_joins
    assert rows[0].future_leaves == ()


def test_icm_counts_the_hand_that_is_about_to_be_dealt():
    ahead = pushfold.icm_equities(**SPOT, future=2)
    assert ahead.equities == pytest.approx([seat.ev for seat in one_ahead().seats])
    assert ahead.icm_equities == pushfold.icm_equities([2.5, 10, 10], [65, 35]).equities
    assert ahead.positions == ("BTN", "SB", "BB")


def test_a_rise_in_the_first_hand_of_icm_is_a_shorter_table():
    field = {"payouts": "50,30,20", "future": 2}
    risen = pushfold.icm_equities([12, 6], **field, field=[10, 8], blinds_rise=2, in_hands=1)
    assert risen.equities == pytest.approx(
        pushfold.icm_equities([6, 3], **field, field=[5, 4]).equities
    )


def test_early_in_a_large_field_the_ranges_are_those_of_icm():
    field = {"payouts": "1000,600,3-5:250,6-150:60", "left": 1000, "average": 30}
    result = pushfold.solve_nash([12, 9, 15], **field, future=2)
    for row in (result.decision(name) for name in ("BTN", "SB", "BB:SB")):
        assert row.percent == pytest.approx(row.icm_percent, abs=3)


def test_a_dead_small_blind_is_posted_again_in_the_next_hand():
    result = pushfold.solve_nash([8, 9, 7], payouts=[65, 35], no_small_blind=True, future=2)
    assert result._question.spot.payoffs.blinds.small_blind == 0.5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--future 1", "no payouts"),
        ("--payouts 65,35 --future 7", "from 0 to 6"),
        ("--payouts 65,35 --blinds-rise 2 --in-hands 1", "only in future hands"),
        ("--payouts 65,35 --future 2 --blinds-rise 2 --in-hands 3", "after the last"),
        ("--payouts 65,35 --future 2 --blinds-rise 2", "--in-hands"),
        ("--payouts 65,35 --button dead", "only in future hands"),
        ("--payouts 65,35 --future 1 --button live", "moving, dead"),
        ("--payouts 65,35 --future 2 --in-hands 2", "--blinds-rise"),
        ("--payouts 65,35 --future 2 --blinds-rise 50% --in-hands 1", "factor"),
        ("--payouts 65,35 --future 2 --blinds-rise 400 --in-hands 1", "factor"),
        ("--payouts 65,35 --future 5 --players 9", "Use --future 3"),
    ],
)
@pytest.mark.parametrize("command", ["nash", "preflop"])
def test_refusals(cli, command, options, cause):
    run = cli(command, "--stack", "10", *options.split())
    assert (run.status, run.out) == (2, "")
    assert cause in run.err


def test_icm_refuses_blinds_that_it_would_not_use():
    with pytest.raises(pushfold.InputError, match="--future"):
        pushfold.icm_equities(**SPOT)


def test_the_stored_form_is_whole():
    bounties = Bounties(IcmPayoffs((50.0, 30.0, 20.0)), (1.0, 2.0, 3.0), 0.0, 1.0)
    model = Future(bounties, 3, Blinds(0.4, 0.1, 1.0), False, 1.5, 2)
    assert (
        msgspec.convert(msgspec.to_builtins(StoredPayoffs.of(model)), StoredPayoffs).model()
        == model
    )


@pytest.mark.slow
def test_the_whole_round_looks_ahead(cli):
    question = "--stacks 9,4,12 --payouts 65,35 --future 2 --seat BTN"
    run = cli("preflop", *question.split(), "--all-in-or-fold", "--json").json
    known = cli("nash", *question.split(), "--json").json
    for key in ("ev", "icm_ev"):
        evs = [[seat[key] for seat in each["seats"]] for each in (run, known)]
        assert evs[0] == pytest.approx(evs[1], abs=0.005)
    assert "By plain ICM" in cli("preflop", *question.split()).out


@pytest.mark.slow
def test_a_set_looks_ahead(cli, tmp_path):
    (tmp_path / "ahead.toml").write_text(
        "format_version = 2\n[[nash]]\nspots = [[2.5, 10, 10]]\nantes = [0.1]\n"
        "payouts = [65, 35]\nfuture = 1\n"
    )
    assert cli("charts", "ahead.toml", "--out", "out").status == 0
    [spot] = read_results(tmp_path / "out/ahead/results.npz").spots
    assert "1 hand ahead" in spot.setting.label
    assert 100 * spot.frequencies[0, 0] @ HAND_CHANCE == pytest.approx(34.4, abs=0.06)


@pytest.mark.parametrize(("button", "percent"), [(None, 46), ("moving", 46), ("dead", 59)])
def test_the_rule_for_the_button_moves_a_shove(button, percent):
    spot = {"bb_ante": 1, "payouts": "50,30,20", "future": 1, "button": button}
    found = pushfold.solve_nash([3, 9, 15, 12, 4], **spot).decision("HJ").percent
    assert found == pytest.approx(percent, abs=1)


@pytest.mark.parametrize("button", Button)
@pytest.mark.parametrize("seats", range(2, 8))
def test_the_next_seating_is_that_of_a_button_pushed_round_the_table(seats, button):
    for left in product((True, False), repeat=seats):
        if sum(left) > 1:
            [order], [small] = next_seating(np.array([left]), button)
            assert (order.tolist(), small) == next_order(np.array(left), button)


def test_stored_hands_with_no_rule_had_a_dead_button():
    model = Future(IcmPayoffs.of((65, 35), 4), 1, Blinds())
    stored = msgspec.to_builtins(StoredPayoffs.of(model))
    assert msgspec.convert(stored, StoredPayoffs).model().button is Button.MOVING
    del stored["future"]["button"]
    assert msgspec.convert(stored, StoredPayoffs).model().button is Button.DEAD
