"""How far each hand's gains still move if the search goes on, which a best response cannot show.

A range can be all but perfect while the value of one rare play, or of one close hand, is well out.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.measuring import report
from benchmarks.seeded_rounds import EVERYDAY, seeded_table
from benchmarks.soundness import behind_the_best
from pushfold.preflop.game import Game
from pushfold.preflop.solver import solve, solve_setup
from pushfold.processes import shared_map
from pushfold.progress import silence
from pushfold.spot.accuracy import WIDEST
from pushfold.spot.nodes import nodes_of
from pushfold.study.histories.verdicts import NARROW

_LONGEST = 5  # times the least passes
_FINER = 3  # so that it takes another path from the start, and learns its own plausible ranges
_GOOD = 0.25  # of the stated error: the most that a good play loses in the longer solve
_HELD = 0.1  # how often a hand must come to a decision, in both solves
_FAULTS = {
    "good plays": ("shown over the error", "shown over twice the error", "marked in a review"),
    "clear mistakes": ("shown within the error", "not marked in a review"),
}


def compared(seed: int) -> Counter[tuple[bool, str]]:
    """Plays with one hand: by whether their decision was asked about, and by `_FAULTS`."""
    table, counts = seeded_table(seed), Counter[tuple[bool, str]]()
    solved = table.solve()
    game, settings = Game(table.setup.spot, table.setup.shape, solved.game.locks), solved.settings
    passes, followed_at = _LONGEST * settings.least_passes, settings.followed_at / _FINER
    with silence():
        settings = replace(settings, least_passes=passes, followed_at=followed_at)
        longer = solve(game, solved.asked, solved.onward, settings).record()
        second = solve_setup(replace(table.setup, is_longer=True))[1]
    for node in nodes_of(solved.record()):
        other = node.in_other(longer)
        if other and other.plays == node.plays and not (node.is_rough or other.is_rough):
            held = np.minimum(node.held, other.held) > _HELD
            shown, settled = (behind_the_best(each)[:, held] / node.error for each in (node, other))
            is_good, is_bad = settled < _GOOD, settled > WIDEST
            found = {
                "good plays": is_good,
                "shown over the error": is_good & (shown > 1),
                "shown over twice the error": is_good & (shown > 2),
                "clear mistakes": is_bad,
                "shown within the error": is_bad & (shown <= 1),
            }
            if is_asked := node.decision.line == solved.asked:
                again = behind_the_best(nodes_of(second)[second.numbers[solved.asked]])
                is_marked = (shown >= NARROW) | (shown > 1) & (again[:, held] > node.error)
                found["marked in a review"] = is_good & is_marked
                found["not marked in a review"] = is_bad & ~is_marked
            counts.update({(is_asked, kind): int(plays.sum()) for kind, plays in found.items()})
    return counts


def settled_rounds(seeds: Sequence[int] = EVERYDAY) -> None:
    counts = sum(shared_map(compared, seeds), Counter[tuple[bool, str]]())
    for is_asked, where in ((True, f"{len(seeds)} questions"), (False, "their other decisions")):
        for plays, faults in _FAULTS.items():
            print(f"At {where}, of {counts[is_asked, plays]:,} {plays} by a longer solve:")
            for fault in (each for each in faults if (is_asked, each) in counts):
                share = 100 * counts[is_asked, fault] / counts[is_asked, plays]
                report(f"  {fault}", share, None, "%")


GROUPS = (settled_rounds,)
