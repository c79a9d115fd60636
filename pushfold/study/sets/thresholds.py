"""From a hand's action at every depth to the one number, and the rare gap, that a chart prints."""

import numpy as np

from pushfold.cards import Flags, Floats

# A stretch of depths is worth a footnote if playing it the other way ever costs this much.
GAP_WORTH_MARKING = 0.01
WIDEST_HIDDEN = 2.0  # bb of depths at which the hand is not mixed, however little they cost

Stretch = tuple[int, int]  # the first and last index of a run of depths

WIDE_GAP = 1.5  # big blinds


def runs(flags: Flags) -> list[tuple[int, int]]:
    """The first and last index of each run of True.

    >>> runs(np.array([1, 1, 0, 1], bool))
    [(0, 1), (3, 3)]
    """
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    return [(first, after - 1) for first, after in edges.reshape(-1, 2).tolist()]


def printable(depths: Floats, frequencies: Floats, gains: Floats) -> Flags:
    """[depth, ...]: all-in up to one stack, but for the gaps and islands that matter."""
    all_in = frequencies >= 0.5
    for place in np.argwhere((all_in[1:] > all_in[:-1]).any(axis=0)):
        hand = (slice(None), *place)
        all_in[hand] = _smoothed(depths, frequencies[hand], gains[hand])
    return all_in


def _smoothed(depths: Floats, frequencies: Floats, gains: Floats) -> Flags:
    all_in = frequencies >= 0.5
    while True:
        # Past the deepest stack a hand folds, and before the shallowest it is all-in.
        stretches = [(a, b) for a, b in runs(all_in) if a > 0]
        stretches += [(a, b) for a, b in runs(~all_in) if b < len(all_in) - 1]
        costs = {}
        for first, last in stretches:
            cost = gains[first : last + 1] * (1 if all_in[first] else -1)
            pure = runs(frequencies[first : last + 1] == all_in[first])
            width = max((depths[first + b] - depths[first + a] for a, b in pure), default=0)
            if cost.max() < GAP_WORTH_MARKING and width < WIDEST_HIDDEN:
                # Where the hand is mixed it costs nothing, and then the shorter stretch goes.
                costs[first, last] = cost.sum() + 1e-4 * len(cost)
        if not costs:
            return all_in
        first, last = min(costs, key=costs.__getitem__)
        all_in[first : last + 1] ^= True


def last_printed(depths: Floats, all_in: Flags) -> int | None:
    """The index of the cell's number: the deepest all-in with no wide gap before it.

    >>> import numpy as np
    >>> last_printed(np.arange(2, 10), np.array([1, 0, 1, 1, 0, 0, 1, 1], bool))
    3
    """
    reached = -1
    for first, last in runs(all_in):
        if depths[first] - depths[reached + 1] > WIDE_GAP + 1e-9:
            break
        reached = last
    return reached if reached >= 0 else None


def exceptions(depths: Floats, all_in: Flags) -> tuple[list[Stretch], list[Stretch]]:
    """The narrow gaps under the cell's number, and the stretches of all-in over it."""
    last = last_printed(depths, all_in)
    end = 0 if last is None else last + 1
    return runs(~all_in[:end]), [stretch for stretch in runs(all_in) if stretch[0] >= end]


def stretch_text(depths: Floats, stretch: Stretch) -> str:
    first, last = stretch
    if last == len(depths) - 1:
        return f"{depths[first]:g}+"
    return f"{depths[first]:g}" if first == last else f"{depths[first]:g}-{depths[last]:g}"
