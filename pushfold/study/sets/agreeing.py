"""What makes the charts to learn agree, from seat to seat and from one size of table to another.

In chips, a seat with fewer players behind it plays no tighter. So the button's chart is fitted
first, and each earlier seat's under the one after it. With equal stacks, each is fitted at the
table where it is first to act. A chart then depends on who is behind, and not on who has folded.
"""

from collections.abc import Mapping

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.spot.decisions import Decision
from pushfold.study.sets.setting import Setting

# The seats from the all-in that it faces on, or 0 if it faces none, and those after its own.
Behind = tuple[int, int]

_BEHIND_BUTTON = 2
_QUICK_SEATS, _DEEPEST_HALF = 3, 25  # such tables are always fitted at every half big blind


def behind(decision: Decision) -> Behind:
    """In this order, a decision comes after those whose charts are its ceiling."""
    last = len(decision.positions) - 1
    return (1 + last - decision.faces[0] if decision.faces else 0), last - decision.seat


def ceiling(setting: Setting, place: Behind, fitted: Mapping[Behind, Integers]) -> Floats | float:
    """[hand] the least of the numbers one seat later, and against an all-in from one seat later."""
    if setting.payoffs.kind != "chips" or setting.pool:
        return np.inf
    faced, own = place
    later = [(faced, own - 1)] * (own > _BEHIND_BUTTON)
    later += [(faced - 1, own)] * (faced > 1 + _BEHIND_BUTTON)
    charts = [fitted[each] for each in later if each in fitted]
    return np.min(charts, axis=0) if charts else np.inf


def fitted_at(setting: Setting) -> list[Setting]:
    """The tables whose solutions give its chart, smallest first. None if its own do."""
    plain = Setting(setting.players, setting.depths, setting.blinds, simple=True)
    if setting.question != plain or setting.blinds.ante:  # each seat's ante adds to the pot
        return []
    whole = np.unique(np.ceil(setting.depths))
    halves = np.arange(1, _DEEPEST_HALF + 0.5, 0.5)
    fine = np.union1d(halves[halves > setting.blinds.small_blind], whole)
    return [
        Setting(seats, tuple((fine if seats <= _QUICK_SEATS else whole).tolist()), setting.blinds)
        for seats in range(2, setting.players + 1)
    ]
