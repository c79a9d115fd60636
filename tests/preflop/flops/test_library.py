"""The shipped library is what its script makes."""

from pathlib import Path

import numpy as np
import pytest

import pushfold
from flop_library.fitting import hand_traits
from flop_library.solving import solve_entry, solve_three_way
from pushfold.cards import HAND_CHANCE
from pushfold.preflop.flop_edges import crowd_terms, hand_amounts
from pushfold.preflop.flops import library as module
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.library import Pots, edge_scale, shipped_library
from pushfold.preflop.showdowns import removal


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


@pytest.mark.slow
def test_a_pot_of_three_is_near_its_own_solve(boards):
    texts = ("22-99,A2s-AJs,K9s+,QTs+,JTs,ATo-AJo,KQo", "50%", "35%")
    ranges = np.array([pushfold.read_range(text)._range.hand_weights for text in texts])
    fresh, library = (
        solve_three_way(2.5, ranges, boards, np.random.default_rng(9)),
        shipped_library(),
    )
    found, sprs = np.zeros((3, 169)), np.array([2.5])
    for pair in ([0, 1], [0, 2], [1, 2]):
        amounts, hands = hand_amounts(
            library, Pots(sprs, np.zeros((1, 2)), ranges[None, pair]), False
        )
        terms = crowd_terms(library, sprs, amounts[:, :, 0], hands)
        found[pair] += sum(map(np.multiply, library.multiway, terms))[0] / 2
    assert rms(fresh) > 0.08
    assert rms(found - fresh) < 0.04
