"""The chart to learn by heart: one whole number of big blinds for each hand, and no gaps.

Against fixed ranges, what a hand wins by going all-in up to n bb is the sum of its gains at the
depths up to n, whatever the other hands do. Only the rule that a better kicker or a higher pair
never has a lower number ties hands together, and it ties them in 25 separate lines. So dynamic
programming along each line finds the best chart exactly, also under a ceiling for each hand.

The ceiling makes the charts agree between seats and tables. In chips, a seat with fewer players
behind it plays no tighter. So the button's chart is fitted first, and each earlier seat's under the
one after it. With equal stacks, each is fitted at the table where it is first to act. A chart then
depends on who is behind, and not on who has folded.
"""

from collections.abc import Callable, Mapping

import numpy as np

from pushfold.cards import Floats, Integers, hand_number
from pushfold.spot.decisions import Decision
from pushfold.study.sets.results import nearest_half
from pushfold.study.sets.setting import Setting

# Worst hand first: the pairs, and each high card's suited and offsuit kickers.
LINES = [[hand_number(rank, rank, False) for rank in range(13)]] + [
    [hand_number(high, low, suited) for low in range(high)]
    for high in range(1, 13)
    for suited in (True, False)
]
_ROUNDS = 12
_NEGLIGIBLE = 3e-4  # bb a hand

# From a depth's index and whether each hand goes all-in there, what a perfect opponent wins by it.
Exploited = Callable[[int, tuple[bool, ...]], float]

# The seats from the all-in that it faces on, or 0 if it faces none, and those after its own.
Behind = tuple[int, int]

_BEHIND_BUTTON = 2
_QUICK_SEATS, _DEEPEST_HALF = 3, 25  # such tables are always fitted at every half big blind


def best_chart(depths: Floats, winnings: Floats, ceiling: Floats | float = np.inf) -> Integers:
    """[hand] numbers, 0 for never, from [depth, hand] what going all-in there wins a deal."""
    numbers = np.unique([0, *np.ceil(depths)]).astype(int)
    won = (depths <= numbers[:, None]) @ winnings  # [number, hand]
    won = np.where(numbers[:, None] > ceiling, -np.inf, won)
    chart = np.zeros(169, int)
    for line in LINES:
        chart[line] = numbers[rising_choices(won[:, line])]
    return chart


def rising_choices(won: Floats) -> list[int]:
    """[hand] from [choice, hand]: those that win most, of the ones that never fall along it."""
    best = [won[:, 0]]  # [k][n] the most that the first k + 1 hands win, if the last chooses n
    for own in won.T[1:]:
        best.append(np.maximum.accumulate(best[-1]) + own)
    choices = [len(won) - 1]
    for totals in reversed(best):
        choices.append(int(totals[: choices[-1] + 1].argmax()))
    return choices[:0:-1]


def chart_to_learn(
    depths: Floats,
    winnings: Floats,
    ceiling: Floats | float = np.inf,
    exploited: Exploited | None = None,
) -> Integers:
    """Like `best_chart`, with the loss spread evenly over the stacks that share a number.

    The chart that loses least in all can pile its loss on one stack. So the stacks that lose most
    are given more weight and it is found again, and of these charts the most even is kept. A loss
    is to the fixed ranges, or to the best response where `exploited` can measure that.
    """
    rounded = nearest_half(depths)
    # A finer sweep has several depths for each half big blind. The nearest stands for them.
    nearest = [int(np.abs(depths - stack).argmin()) for stack in np.unique(rounded)]
    stacks, winnings = rounded[nearest], winnings[nearest]
    if len(set(np.ceil(stacks))) == len(stacks):
        return best_chart(stacks, winnings, ceiling)
    weights, found = np.ones(len(stacks)), []
    for _ in range(_ROUNDS):
        chart = best_chart(stacks, weights[:, None] * winnings, ceiling)
        all_in = stacks[:, None] <= chart
        losses = (winnings.clip(0) - winnings * all_in).sum(axis=1)
        if exploited:
            for n in np.flatnonzero(losses > _NEGLIGIBLE):
                losses[n] = exploited(nearest[n], tuple(all_in[n].tolist()))
        found.append(((losses**4).sum(), chart))
        weights *= 1 + losses.clip(0) / max(losses.max(), _NEGLIGIBLE) / 2
    return min(found, key=lambda pair: pair[0])[1]


def behind(decision: Decision) -> Behind:
    """In this order, a decision comes after those whose charts are its ceiling."""
    last = len(decision.positions) - 1
    return (1 + last - decision.faces[0] if decision.faces else 0), last - decision.seat


def ceiling(setting: Setting, place: Behind, fitted: Mapping[Behind, Integers]) -> Floats | float:
    """[hand] the least of the numbers one seat later, and against an all-in from one seat later."""
    if setting.payoffs.kind != "chips" or setting.opponents or setting.blinds.straddle:
        return np.inf
    faced, own = place
    later = [(faced, own - 1)] * (own > _BEHIND_BUTTON)
    later += [(faced - 1, own)] * (faced > 1 + _BEHIND_BUTTON)
    charts = [fitted[each] for each in later if each in fitted]
    return np.min(charts, axis=0) if charts else np.inf


def fitted_at(setting: Setting) -> list[Setting]:
    """The tables whose solutions give its chart, smallest first. None if its own do."""
    plain = Setting(setting.players, setting.depths, setting.blinds, simple=True)
    # Each seat's ante adds to the pot, and the smallest tables have no straddle.
    if setting.question != plain or setting.blinds.ante or setting.blinds.straddle:
        return []
    whole = np.unique(np.ceil(setting.depths))
    halves = np.arange(1, _DEEPEST_HALF + 0.5, 0.5)
    fine = np.union1d(halves[halves > setting.blinds.small_blind], whole)
    return [
        Setting(seats, tuple((fine if seats <= _QUICK_SEATS else whole).tolist()), setting.blinds)
        for seats in range(2, setting.players + 1)
    ]
