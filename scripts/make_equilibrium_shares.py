"""Makes the whole round's shares, which a pool is set beside. It takes about four minutes."""

from itertools import product
from pathlib import Path

import numpy as np

import pushfold
from pushfold.pool import equilibrium
from pushfold.pool.equilibrium import ANTES, SHAPE, STACKS, keys
from pushfold.pool.turns import Facing, describe, way_of
from pushfold.spot.nodes import nodes_of

# The solution has no limp from before the blinds, so one is given.
QUESTIONS = ((2, None), (9, None), (4, "CO limp"))


def main() -> None:
    sums = np.zeros(SHAPE)
    for (ante, paid), (place, stack) in product(enumerate(ANTES), enumerate(STACKS)):
        for seats, after in QUESTIONS:
            # The big blind holds its ante besides, so that every seat can bet the same.
            stacks = [stack] * (seats - 1) + [stack + paid]
            asked = [None] if after is None else ["BTN", "SB", "BB"]
            for seat in asked:
                answer = pushfold.solve_preflop(stacks, bb_ante=paid, after=after, seat=seat)
                solution = answer._solution
                nodes = [n for n in nodes_of(solution) if len(n.betting.entered - {n.seat}) < 2]
                nodes = [node for node in nodes if not after or node.betting.entered]
                turns = describe([(solution.spot, [node.betting for node in nodes])])
                for node, *key in zip(nodes, *keys(turns), strict=True):
                    for play, share in zip(node.plays, node.shares, strict=True):
                        way = way_of(node.betting, play.action)
                        sums[*key, ante, place, way] += node.reach * share
        print(f"{stack:g} bb, ante {paid:g}", flush=True)
    sums[Facing.ALL_IN] = 0
    thousandths = np.rint(1000 * _filled(sums)).astype(np.uint16)
    np.savez_compressed(
        Path(equilibrium.__file__).with_name(equilibrium.FILE), thousandths=thousandths
    )


def _filled(sums: np.ndarray) -> np.ndarray:
    """Shares, with those of the nearest turn where the solutions have none."""
    shares = np.zeros(SHAPE)
    costs = np.array([3, 0.5, 0.7, 1.0])  # of a step in the seat, the opener, the antes, the stack
    for facing in (each for each in Facing if sums[each].any()):
        known = np.argwhere(sums[facing].any(axis=-1))
        for at in np.ndindex(SHAPE[1:-1]):
            # The blinds, and heads-up, are unlike any other seat.
            unlike = (known[:, 0] != at[0]) * (np.isin(known[:, 0], (0, 1, 9, 10)) * 50)
            own = sums[facing, *known[(abs(known - at) @ costs + unlike).argmin()]]
            shares[facing, *at] = own / own.sum()
    return shares


if __name__ == "__main__":
    main()
