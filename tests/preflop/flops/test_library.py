"""The shipped library is what its script makes."""

from pathlib import Path

import numpy as np
import pytest

import pushfold
from flop_library.fitting import hand_traits
from flop_library.solving import solve_entry
from pushfold.cards import HAND_CHANCE
from pushfold.preflop.flop_edges import FlopPots, hand_amounts
from pushfold.preflop.flops import library as module
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.games import CHIPS, Flop, SolvedFlop
from pushfold.preflop.flops.library import Pots, edge_scale, shipped_library
from pushfold.preflop.flops.network import shipped_networks
from pushfold.preflop.showdowns import removal
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


@pytest.fixture(scope="module")
def boards():
    return bucket_table(every_flop(np.random.default_rng(0)))


def rms(errors):
    return np.sqrt(np.mean(errors**2 @ HAND_CHANCE))


def test_it_is_small():
    assert Path(module.__file__).with_name(module.FILE).stat().st_size < 10e6


def test_the_traits_are_made_again(boards):
    assert abs(hand_traits(boards)) == pytest.approx(abs(shipped_library().traits), abs=1e-6)


@pytest.mark.parametrize("risky", [False, True])
def test_an_entry_is_made_again(boards, risky):
    library = shipped_library()
    wide = (library.ranges @ HAND_CHANCE / 255 > 0.2).all(axis=1)
    fitting = wide & (abs(library.sprs - 3) < 1) & ((library.risks.max(axis=1) > 0.5) == risky)
    entry = np.flatnonzero(fitting)[:1]
    pots = Pots(library.sprs[entry], library.risks[entry], library.ranges[entry] / 255)
    tables = solve_entry(*(column[0] for column in pots), boards, np.random.default_rng(9))
    tables[0] *= edge_scale(pots.sprs)
    _, hands, left = removal(pots.ranges[0])
    fresh = np.array([tables @ hands[1] / left[1], hands[0] @ tables / left[0]])
    shipped = hand_amounts(library, pots, with_sizes=True)[0][0]
    assert rms(shipped[:, 0] - fresh[:, 0]) < min(0.025, rms(fresh[:, 0]) / 4)  # in pots
    assert rms(shipped[:, 1:] - fresh[:, 1:]) < 0.02


def edges_in_pots(stacks, bets, texts, boards):
    """The shipped ones and a fresh solve's, for three seats in chips."""
    spot = Spot(Table(stacks, Blinds()))
    pots = FlopPots(spot, np.array([bets], float), np.ones((1, 3), bool))
    flop = Flop(spot.table, tuple(map(float, bets)), tuple(pots.seats[0].tolist()))
    ranges = np.array([pushfold.read_range(text)._range.hand_weights for text in texts])
    solved = SolvedFlop(flop, list(ranges), CHIPS, boards, 180, np.random.default_rng(9))
    fresh = np.array([solved.hand_edges(place, boards, 40)[0] for place in range(3)])
    shipped = pots.edges(ranges[None], shipped_library(), shipped_networks())[0][0]
    return shipped / flop.pot, fresh / flop.pot


@pytest.mark.slow
def test_a_pot_of_three_is_near_its_own_solve(boards):
    texts = ("22-99,A2s-AJs,K9s+,QTs+,JTs,ATo-AJo,KQo", "50%", "35%")
    shipped, fresh = edges_in_pots((17, 17, 17), (2, 2, 2), texts, boards)
    assert rms(fresh) > 0.08
    assert rms(shipped - fresh) < 0.04


@pytest.mark.parametrize("bets", [(8, 8, 8), (1.5, 4, 4)])
def test_a_flop_beside_an_all_in_is_near_its_own_solve(boards, bets):
    shipped, fresh = edges_in_pots((bets[0], 25, 25), bets, ("15%", "25%", "40%"), boards)
    assert rms(shipped - fresh) < min(0.04, rms(fresh))
