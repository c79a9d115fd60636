"""Folds that are so clearly right that they need no solve.

`scripts/benchmark.py judging` checks these widths against every decision that it does solve.
"""

from functools import cache

import numpy as np

from pushfold.cards import Flags, Floats, share_ahead
from pushfold.pricing.ranking import DEFAULT_RANKING, OPENING_RANKING, ranking_named
from pushfold.spot.betting import Betting

# A plain fold is outside so wide a top of the hands, in the orders for calling and for opening.
_FIRST_IN = {
    2: 0.7,
    3: 0.55,
    4: 0.48,
    5: 0.42,
    6: 0.38,
    7: 0.35,
    8: 0.33,
    9: 0.33,
}  # by seats behind
_OVER_LIMPS, _OVER_A_RAISE, _SMALL_BLIND_OVER_A_RAISE, _BIG_BLIND_OVER_A_BIG_ONE = (
    0.65,
    0.4,
    0.6,
    0.75,
)
_SHORTEST, _BIG_RAISE = 6.0, 7.0  # bb


def plain_folds(betting: Betting, counted_in: str) -> Flags:
    """[hand]"""
    return np.asarray(_places() > _widest(betting, counted_in))


def _widest(betting: Betting, counted_in: str) -> float:
    table, seat = betting.table, betting.seat
    bets, behind = table.all_in_bets, table.seats - 1 - seat
    covers = any(bets[other] < bets[seat] for other in betting.playing)
    # A seat that covers another may hunt its bounty, or bully it, with any two cards.
    if (
        (covers and counted_in != "chips")
        or seat in betting.entered
        or table.straddled
        or betting.effective < _SHORTEST
    ):
        return 1.0
    if not betting.entered:
        return _FIRST_IN.get(behind, 1.0)
    if not behind:
        return _BIG_BLIND_OVER_A_BIG_ONE if betting.to_call >= _BIG_RAISE else 1.0
    if betting.level < 2:
        return _OVER_LIMPS if behind > 1 else 1.0
    if behind == 1:
        return _SMALL_BLIND_OVER_A_RAISE
    return _OVER_A_RAISE


@cache
def _places() -> Floats:
    """[hand] the share of hands that are ahead of it, in the order that likes it best."""
    orders = (ranking_named(name).best_first() for name in (DEFAULT_RANKING, OPENING_RANKING))
    return np.asarray(np.min(list(map(share_ahead, orders)), axis=0))
