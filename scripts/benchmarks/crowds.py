"""The gains at rare lines, against many more real deals of the same ranges."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.measuring import report
from benchmarks.seeded_rounds import RARE_LINES, seeded_table
from pushfold.cards import Floats
from pushfold.preflop.real_deals import RealDeals
from pushfold.preflop.valuation import action_values, losses
from pushfold.processes import shared_map
from pushfold.progress import silence
from pushfold.spot.nodes import nodes_of

_EFFORT = 4.0  # times the judge's
_OF_OTHERS = 0.02  # of that, for the other seats, whose pots bear on a fold under prizes
_POSSIBLE = 0.003  # of the likeliest hand's chance: the others' cards all but rule out a rarer one


def misses(seed: int) -> Floats:
    """In stated errors: how far out each close play's loss is. Flops are played as in the model."""
    solved = seeded_table(seed).solve()
    game, record = solved.game, solved.record()
    asked, dealt = game.numbers[solved.asked], RealDeals(solved)
    focus = replace(solved.focus, scales=1.0 * (np.arange(len(game.decisions)) == asked))
    shares = np.where(game.leaf_seats == game.seat_of[asked], 1, _OF_OTHERS)
    with silence():
        dealt.deal(_EFFORT * shares * focus.of_leaves, (0,))
    real = action_values(game, dealt.valuation().plus(game, solved.model.edges), solved.strategy)
    moves, error = game.moves(asked), nodes_of(record)[record.numbers[solved.asked]].error
    shown, found = (losses(game, each)[moves] / error for each in (solved.played, real))
    is_close = (np.minimum(shown, found) < 1) & (np.maximum(shown, found) > 0)
    is_close &= real.chances[moves] > _POSSIBLE * real.chances[moves].max()
    return np.asarray(abs(shown - found)[is_close])


def crowded_pots(seeds: Sequence[int] = RARE_LINES) -> None:
    found = np.concatenate(list(shared_map(misses, seeds)))
    print(f"At {len(seeds)} rare lines, of {len(found):,} close plays:")
    for times in (1, 2):
        report(f"  out by over {times} times the error", 100 * (found > times).mean(), None, "%")
    report("  the worst, in times the error", found.max(), None, "")


GROUPS = (crowded_pots,)
