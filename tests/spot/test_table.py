"""Pots, ICM and the tree of decisions."""

import numpy as np
import pytest
import slow
from hypothesis import assume, given
from hypothesis import strategies as st

from pushfold import InputError, icm_equities
from pushfold.nash.game import Game
from pushfold.nash.habits import find_decision
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.pots import Outcomes, settle
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


@given(st.lists(st.integers(1, 40), min_size=2, max_size=6), st.integers(0, 2), st.integers(0, 8))
def test_every_terminal_pays_as_chip_by_chip(chips, ante, bb_ante):
    # A big blind is 8 chips.
    table = Table(tuple(stack / 8 for stack in chips), Blinds(0.5, ante / 8, bb_ante / 8))
    try:
        game = Game(Spot(table))
    except InputError:
        assume(False)
    blinds = [0] * (len(chips) - 2) + [4, 8]
    dead = min(bb_ante, max(chips[-1] - ante - 8, 0))
    live = [*chips[:-1], chips[-1] - dead]
    for terminal in game.terminals:
        for order in (range(9), range(9, 0, -1), (1, 0, 0, 2, 1, 3, 0, 2, 1), (0,) * 9):
            places = dict(zip(terminal.showdown, order, strict=False))
            paid = [
                all_in if seat in places else min(all_in, ante + blinds[seat])
                for seat, all_in in enumerate(live)
            ]
            after = np.array(live) - paid + slow.settle(paid, places, dead)
            assert after.sum() == pytest.approx(sum(chips))
            assert 8 * np.array(settle(table, places)) == pytest.approx(after)


def test_a_side_pot_and_a_split():
    table = Table((4, 10, 20), Blinds())
    assert settle(table, {0: 0, 1: 1, 2: 1}) == [12, 6, 16]
    assert settle(table, {0: 0, 1: 0, 2: 1}) == [6, 18, 10]


@pytest.mark.parametrize(
    ("stacks", "blinds", "names"),
    [
        ((10, 10), Blinds(), "SB BB:SB"),
        ((10, 10, 10), Blinds(), "BTN SB SB:BTN BB:BTN BB:SB BB:BTN,SB"),
        ((0.8, 10), Blinds(), "SB"),  # the big blind has matched it
        ((10, 2), Blinds(bb_ante=1), "SB"),
        ((10, 0.4), Blinds(), ""),
        ((10, 0.3, 10), Blinds(), "BTN BB:BTN,SB"),
        ((9, 9, 9, 1), Blinds(), "CO BTN BTN:CO SB SB:CO SB:BTN SB:CO,BTN"),
    ],
)
def test_decisions(stacks, blinds, names):
    assert Game(Spot(Table(stacks, blinds))).names == names.split()


def test_posting_may_put_any_number_all_in():
    game = Game(Spot(Table((0.1, 0.1, 0.5, 1), Blinds(ante=0.2))))
    assert [terminal.showdown for terminal in game.terminals] == [(0, 1, 2, 3)]


def test_seat_names():
    six, nine = (Game(Spot(Table((10,) * seats, Blinds()))) for seats in (6, 9))
    assert [six.names[find_decision(six, name)] for name in ("utg", "bu:UTG", "BB:sb,CO")] == [
        "LJ",
        "BTN:LJ",
        "BB:CO,SB",
    ]
    assert nine.names[find_decision(nine, "UTG+1")] == "UTG1"
    assert len(nine.decisions) == 2**9 - 2


def test_known_icm():
    assert icm_equities("5000,3000,2000", "50,30,20").equities == pytest.approx(
        (38.39, 32.75, 28.86), abs=0.005
    )


@given(
    st.lists(st.integers(1, 10_000), min_size=3, max_size=6),
    st.sampled_from([(50, 30, 20), (1,), (7, 7)]),
)
def test_icm_equals_every_order(stacks, payouts):
    assert icm_equities(stacks, payouts).equities == pytest.approx(slow.icm(stacks, payouts))


def test_twenty_stacks():
    assert icm_equities([7] * 20, range(20, 0, -1)).equities == pytest.approx([10.5] * 20)


def prizes_after(before, after, prizes):
    return IcmPayoffs.of(prizes, len(before)).worth(Outcomes.of_stacks(np.array(before), after))


def test_a_sure_tie_is_not_half_a_win():
    table = Table((10, 10, 10), Blinds(0))
    after = np.array([settle(table, {1: a, 2: b}) for a, b in ((0, 0), (0, 1), (1, 0))])
    tie, win, loss = prizes_after(table.stacks, after, (65, 35, 0))[:, 1]
    assert (tie, (win + loss) / 2) == pytest.approx((100 / 3, 27.5))


def test_two_out_in_one_hand():
    after = np.array([[30.0, 0, 0]])
    assert prizes_after((15, 6, 9), after, (50, 30, 20)).tolist() == [[50, 20, 30]]
    assert prizes_after((16, 7, 7), after, (50, 30, 20)).tolist() == [[50, 25, 25]]


def test_more_prizes_than_seats_needs_the_players_left_unless_two_end_one_table():
    assert icm_equities([1, 1], [50, 30, 20]).equities == (40, 40)
    with pytest.raises(InputError, match="--left 2"):
        icm_equities([1, 1], "50,30,3-15:5")
