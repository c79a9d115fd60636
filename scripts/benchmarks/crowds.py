"""The gains after a crowd, against many more real deals of the same ranges."""

from dataclasses import replace

import numpy as np

from benchmarks.measuring import report
from benchmarks.seeded_rounds import RARE_LINES, seeded_table
from pushfold.cards import Floats
from pushfold.preflop.real_deals import RealDeals
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import action_values, losses
from pushfold.processes import shared_map
from pushfold.progress import silence
from pushfold.spot.nodes import Node, nodes_of

_EFFORT = 4.0  # times the judge's
_OF_OTHERS = 0.02  # of that, for the other seats, whose pots bear on a fold under prizes
_POSSIBLE = 0.003  # of the likeliest hand's chance: the others' cards all but rule out a rarer one
_SAMPLED = 5  # decisions at a whole table: after two other seats have come in, and after more
WHOLE_TABLES = [seed for seed in range(0, 200, 3) if 4 <= 2 + seed % 8 <= 7]  # seats


def misses(solved: Solved) -> Floats:
    """In stated errors: how far out each close play's loss is. Flops are played as in the model."""
    game, nodes = solved.game, _sampled(solved)
    numbers, dealt = [game.numbers[node.decision.line] for node in nodes], RealDeals(solved)
    focus = replace(solved.focus, scales=1.0 * np.isin(np.arange(len(game.decisions)), numbers))
    with silence():
        dealt.deal(_EFFORT * np.maximum(focus.of_own_leaves, _OF_OTHERS * focus.of_leaves), (0,))
    real = action_values(game, dealt.valuation().plus(game, solved.model.edges), solved.strategy)
    both, found = np.array([losses(game, each) for each in (solved.played, real)]), [np.zeros(0)]
    for node, moves in zip(nodes, map(game.moves, numbers), strict=True):
        lost, chances = both[:, moves] / node.error, real.chances[moves]
        is_close = (lost.min(axis=0) < 1) & (lost.max(axis=0) > 0)
        found.append(np.ptp(lost, axis=0)[is_close & (chances > _POSSIBLE * chances.max())])
    return np.concatenate(found)


def _sampled(solved: Solved) -> list[Node]:
    nodes = nodes_of(solved.record())
    if not solved.focus.is_whole:
        return [node for node in nodes if node.decision.line == solved.asked]
    nodes = [nodes[number] for number in np.random.default_rng(0).permutation(len(nodes))]
    crowds = [(min(len(node.betting.entered - {node.seat}), 3), node) for node in nodes]
    return [
        node for size in (2, 3) for node in [each for n, each in crowds if n == size][:_SAMPLED]
    ]


def _seeded_misses(seed: int) -> Floats:
    return misses(seeded_table(seed).solve())


def crowded_pots() -> None:
    for kind, seeds in (("rare lines", RARE_LINES), ("whole tables", WHOLE_TABLES)):
        found = np.concatenate(list(shared_map(_seeded_misses, seeds)))
        print(f"At {len(seeds)} {kind}, of {len(found):,} close plays:")
        for n in (1, 2):
            report(f"  out by over {n} times the error", 100 * (found > n).mean(), None, "%")
        report("  the worst, in times the error", found.max(), None, "")


GROUPS = (crowded_pots,)
