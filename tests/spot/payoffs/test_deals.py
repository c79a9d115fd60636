"""Deals, and typical prizes."""

import numpy as np
import pytest
import slow
from hypothesis import given
from hypothesis import strategies as st

import pushfold
from benchmarks.typical_prizes import REAL
from pushfold.spot.payoffs.typical import typical_prizes


@given(
    st.lists(st.integers(1, 10**6), min_size=2, max_size=6),
    st.lists(st.integers(1, 10**6), min_size=6, max_size=6),
    st.floats(0, 1),
)
def test_a_deal_adds_up_to_the_cent(stacks, cents, share):
    cents = sorted(cents, reverse=True)[: len(stacks)]
    keep = int(share * (cents[0] - cents[1]))
    deal = pushfold.icm_equities(stacks, [c / 100 for c in cents], deal=True, keep=keep / 100).deal
    shared = [cents[0] - keep, *cents[1:]]
    rest = sum(shared) - len(stacks) * cents[-1]
    by_chips = [cents[-1] + rest * stack / sum(stacks) for stack in stacks]
    for found, exact in ((deal.icm, slow.icm(stacks, shared)), (deal.chips, by_chips)):
        whole = [round(100 * money) for money in found]
        assert [each / 100 for each in whole] == list(found)
        assert sum(whole) == sum(shared)
        assert min(whole) >= cents[-1]
        assert whole == pytest.approx(exact, abs=1)


def test_the_command_gives_both_ways(cli):
    table = "icm", "--stacks", "5000,3000,2000", "--payouts", "900,540,360"
    assert cli(*table, "--json").json["deal"] is None
    deal = cli(*table, "--deal", "--keep", 100, "--json").json["deal"]
    assert deal == {"icm": [641.07, 559.5, 499.43], "chips": [670, 546, 484], "keep": 100}
    assert "100 left to play for" in cli(*table, "--deal", "--keep", 100).out


def test_a_chip_deal_that_beats_first_prize_is_pointed_out():
    notes = pushfold.icm_equities([980, 10, 10], "500,300,200", deal=True).notes
    assert "more than winning would pay" in notes[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"keep": 400}, "less than the 200 that all are sure of. Keep at most 200"),
        ({"keep": "10%"}, "payouts' unit"),
        ({"left": 5, "average": 20}, "all the players who are left"),
        ({"future": 1}, "--future or --deal"),
        ({"deal": False, "keep": 10}, "Add --deal"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(pushfold.InputError, match=cause):
        pushfold.icm_equities([30, 20, 10], "500,300,200", **{"deal": True} | options)


@given(st.integers(2, 5000), st.sampled_from([None, 0.1, 1.8, 11, 530]))
def test_typical_prizes_fall_and_add_up(entrants, buy_in):
    prizes = typical_prizes(entrants, buy_in)
    assert sum(prizes) == pytest.approx(entrants * (buy_in or 1), abs=1e-6)
    assert list(prizes) == sorted(prizes, reverse=True)
    assert prizes[-1] > (buy_in or 1)


@pytest.mark.parametrize("entrants", REAL)
def test_typical_prizes_are_near_real_ones(entrants):
    real, ours = (np.array(each) / sum(each) for each in (REAL[entrants], typical_prizes(entrants)))
    both = min(len(real), len(ours))
    assert np.minimum(real[:both], ours[:both]).sum() > 0.8


def test_the_starting_stack_gives_the_average():
    field = {"stacks": "9000,30000", "payouts": "typical", "entrants": 100, "left": 20}
    by_start = pushfold.icm_equities(**field, starting_stack=5000, big_blind=1000)
    assert (
        by_start.equities == pushfold.icm_equities(**field, average=25_000, big_blind=1000).equities
    )
    assert (by_start.places_paid, by_start.prize_pool) == (15, pytest.approx(100))
    assert "typical" in by_start.notes[-1]
