"""Solving pots, as examples for the network."""

import pickle
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from flop_model.sampling import sample_pots
from pushfold.cards import COMBO_HAND, HAND_CHANCE, Floats, Integers
from pushfold.cores import one_blas_thread
from pushfold.preflop.flops.buckets import BUCKETS, SHOWDOWN, bucket_table, every_flop
from pushfold.preflop.flops.games import Flop, SolvedFlop
from pushfold.spot.spot import Spot

# Deals on each board, to learn from and to value by. Many rough solves teach more than a few fine
# ones, and the fine ones show how the rough are out.
ROUGH, FINE = (128, 48), (640, 144)
_FINE_SHARE = 0.1
_SHARING = 8  # so many tables' pots are solved on the same boards, a quarter of all flops
_TILTS = 8  # traits, by which ranges are varied


class SolvedPot(NamedTuple):
    spot: Spot
    flop: Flop  # without its tree
    ranges: Floats  # [place, hand]
    is_fine: bool
    edges: Floats  # [place, hand] in the payoffs' unit
    deals: Floats  # [place, hand] how many each edge is from
    fortunes: Floats  # [place, kind]: see `FlopPots`
    means: Floats  # [seat]


def solve_table(folder: Path, number: int) -> None:
    """Keep some of a random table's pots in the folder, unless they are there."""
    if (path := folder / f"table-{number}.pickle").exists():
        return
    random, boards = np.random.default_rng((7, number)), _boards(number // _SHARING)
    with one_blas_thread():
        pots = sample_pots(hand_traits(_TILTS), random)
        solved = [solve_pot(*pot, random.random() < _FINE_SHARE, boards, random) for pot in pots]
    path.with_suffix(".part").write_bytes(pickle.dumps(solved))
    path.with_suffix(".part").replace(path)


def solve_pot(
    spot: Spot,
    flop: Flop,
    ranges: Floats,
    is_fine: bool,
    boards: Integers,
    random: np.random.Generator,
) -> SolvedPot:
    lessons, tries = flop.shared_out(*(FINE if is_fine else ROUGH))
    solved = SolvedFlop(flop, list(ranges), spot.payoffs.worth, boards, lessons, random)
    found = np.array([solved.hand_edges(place, tries) for place in range(len(ranges))])
    endings, seats = solved.endings(8), list(flop.seats)
    behind = np.minimum(flop.behind, sorted(flop.behind)[-2])
    stacks = flop.payoffs(solved.tree, lambda outcomes: outcomes.after)[..., seats]
    lost = (flop.behind - stacks) / np.maximum(behind, 1e-9)
    is_all = lost > 1 - 1e-6
    amounts = (stacks - stacks[:, :1]) / flop.pot, is_all, ~is_all * (2 * lost.clip(0)) ** 2
    fortunes = np.transpose([np.tensordot(endings, each) for each in amounts])
    bare, means = Flop(flop.table, flop.bets, flop.seats), np.tensordot(endings, solved.edges)
    return SolvedPot(spot, bare, ranges, is_fine, found[:, 0], found[:, 1], fortunes, means)


@lru_cache
def hand_traits(count: int) -> Floats:
    """[hand, trait] the main ways that hands differ in how often they flop a level or better."""
    boards, buckets = bucket_table(every_flop(np.random.default_rng(0))[::4]), np.prod(BUCKETS[0])
    cells = COMBO_HAND * buckets + boards[..., 0]
    counts = np.bincount(cells[boards[..., SHOWDOWN] > 0], minlength=169 * buckets).reshape(169, -1)
    shares = (counts / counts.sum(axis=1, keepdims=True)).reshape(169, -1, BUCKETS[0].levels)
    or_better = shares[..., ::-1].cumsum(axis=2).reshape(169, -1)
    usual = HAND_CHANCE @ or_better
    hands, sizes, _ = np.linalg.svd((or_better - usual) / np.sqrt(usual + 1e-3), False)
    return np.asarray(hands[:, :count] * sizes[:count])


@lru_cache(maxsize=1)
def _boards(seed: int) -> Integers:
    return bucket_table(every_flop(np.random.default_rng((8, seed)))[seed % 4 :: 4])
