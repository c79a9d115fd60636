"""The shipped network, against solves that it never saw, and the script that makes it."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import pushfold
from flop_model.solving import hand_traits, solve_pot
from pushfold.cards import HAND_CHANCE
from pushfold.preflop.flop_edges import FlopPots
from pushfold.preflop.flops import network as module
from pushfold.preflop.flops.buckets import bucket_table, every_flop
from pushfold.preflop.flops.games import Flop
from pushfold.preflop.flops.network import shipped_network
from pushfold.preflop.game import Worth
from pushfold.spot.payoffs.icm import IcmPayoffs
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds, Table


@pytest.fixture(scope="module")
def boards():
    return bucket_table(every_flop(np.random.default_rng(0))[::2])


def rms(errors):
    return np.sqrt(np.mean(errors**2 @ HAND_CHANCE))


def test_it_is_small():
    assert Path(module.__file__).with_name(module.FILE).stat().st_size < 10e6


def test_the_traits_are_made_again():
    shipped = shipped_network().traits
    assert abs(hand_traits(shipped.shape[1])) == pytest.approx(abs(shipped), abs=1e-6)


def pots_of(stacks, bets, texts, payoffs=None):
    """The last seats are in the pot, and `texts` are their ranges in order of play."""
    spot, showing = Spot(Table(stacks, Blinds()), payoffs or Chips()), np.array([bets]) > 0.5
    ranges = np.array([pushfold.read_range(text)._range.hand_weights for text in texts])
    return spot, FlopPots(Worth(spot), np.array([bets], float), showing), ranges


def both_ways(stacks, bets, texts, boards, payoffs=None):
    """The shipped edges and a fresh solve's, in pots, and then every seat's mean by each."""
    spot, pots, ranges = pots_of(stacks, bets, texts, payoffs)
    flop = Flop(spot.table, tuple(map(float, bets)), tuple(pots.seats[0].tolist()))
    fresh = solve_pot(spot, flop, ranges, True, boards, np.random.default_rng(9))
    [edges], [means] = pots.edges(ranges[None], shipped_network())
    return edges / pots.units.T, fresh.edges / pots.units.T, means, fresh.means


def test_a_pot_of_two_is_near_its_own_solve(boards):
    shipped, fresh, *_ = both_ways((14, 14), (2, 2), ("55%", "35%"), boards)
    assert rms(shipped - fresh) < min(0.025, rms(fresh) / 4)


def test_on_a_bubble_so_is_what_a_folded_seat_gains_by_it(boards):
    table = (25, 6, 14), (2, 0.5, 2), ("40%", "45%")
    shipped, fresh, means, dealt = both_ways(*table, boards, IcmPayoffs.of((65, 35), 3))
    assert rms(shipped - fresh) < min(0.025, rms(fresh) / 4)
    assert dealt[1] > 0.1
    assert means[1] == pytest.approx(dealt[1], rel=0.2)
    assert means.sum() == pytest.approx(0, abs=1e-4)


@pytest.mark.slow
def test_a_pot_of_three_is_near_its_own_solve(boards):
    texts = ("22-99,A2s-AJs,K9s+,QTs+,JTs,ATo-AJo,KQo", "50%", "35%")
    shipped, fresh, *_ = both_ways((17, 17, 17), (2, 2, 2), texts, boards)
    assert rms(fresh) > 0.08
    assert rms(shipped - fresh) < 0.04


@pytest.mark.parametrize("bets", [(8, 8, 8), (1.5, 4, 4)])
def test_a_flop_beside_an_all_in_is_near_its_own_solve(boards, bets):
    shipped, fresh, *_ = both_ways((bets[0], 25, 25), bets, ("15%", "25%", "40%"), boards)
    assert rms(shipped - fresh) < min(0.04, rms(fresh))


def test_it_is_less_sure_of_ranges_that_nobody_plays():
    def error(*texts):
        _, pots, ranges = pots_of((25, 25), (2, 2), texts)
        return pots.errors(ranges[None], shipped_network()).max()

    assert error("72o,AA", "32s,KK") > 2 * error("55%", "35%")


@pytest.mark.slow
def test_the_script_makes_a_network_and_goes_on_from_its_folder(tmp_path, monkeypatch, capsys):
    script, out = Path(__file__).parents[3] / "scripts/make_flop_model.py", tmp_path / "made.npz"
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path), "--tables", "8", "--out", str(out)])
    runpy.run_path(script, run_name="__main__")
    solved = {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.pickle")}
    runpy.run_path(script, run_name="__main__")
    assert {path: path.stat().st_mtime_ns for path in tmp_path.glob("*.pickle")} == solved
    assert "from 8 tables" in capsys.readouterr().out
    with np.load(out) as made, np.load(Path(module.__file__).with_name(module.FILE)) as shipped:
        assert {name: made[name].shape for name in made} == {n: shipped[n].shape for n in shipped}
        assert all(np.isfinite(array).all() for array in made.values())
