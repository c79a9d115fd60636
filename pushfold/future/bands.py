"""The showdown counts, for ranges that are the top of a fixed order of hands.

Such a range is one number, its width. The order is cut into bands, and the counts are summed from
the top, so the chance of any result against any widths is one look-up.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers, share_ahead
from pushfold.equity.cache import cached
from pushfold.equity.orders import PLACES
from pushfold.equity.tables import two_way_counts
from pushfold.equity.triples import against_two

_PERCENTS = (0, 0.45, 1.4, 2.6, 4, 6, 8, 11, 14, 18, 22, 27, 32, 38, 44, 50, 57, 64, 71, 78, 85, 92)
EDGES = np.array((*_PERCENTS, 100)) / 100
_MEETS = 0.7  # the order is by equity against so wide a range
TWO_WAY = np.array(((0, 1), (0, 0), (1, 0)))  # [result, seat] places
THREE_WAY = np.array(list(permutations(range(3))))


class Bands(NamedTuple):
    """Chances that a seat holds a band, that the others are within their widths, and of a result.

    Seats are in order of action, and the width axes are the other seats', at each of the `edges`.
    """

    edges: Floats
    two: Floats  # [seat, width, result, band]
    three: Floats  # [seat, width, width, result, band]


@cache
def bands() -> Bands:
    hands = _banded(_equities(_MEETS))
    two = np.einsum("ah,bk,hkr->abr", hands, hands, two_way_counts(), optimize=True)

    def count() -> Integers:
        pairs = np.repeat(hands, len(hands), axis=0), np.tile(hands, (len(hands), 1))
        counts = hands @ against_two(*pairs) @ _untied()
        return np.asarray(np.rint(counts / counts.max() * 2**31), np.uint32).reshape(shape)

    shape = (*(len(hands),) * 3, len(THREE_WAY))
    return Bands(EDGES, _by_seat(two), _by_seat(cached("bands", shape, count).astype(float)))


def _equities(width: float) -> Floats:
    """[hand] against the top of the hands, as they rank against any two cards."""
    counts = two_way_counts()
    won, dealt = counts @ (1, 0.5, 0), counts.sum(axis=2)
    top = _before(won.sum(axis=1) / dealt.sum(axis=1)) < width
    return np.asarray(won @ top / (dealt @ top))


def _before(scores: Floats) -> Floats:
    """[hand] the share of all hands that score more."""
    return share_ahead(np.argsort(-scores, kind="stable"))


def _banded(scores: Floats) -> Floats:
    """[band, hand] the share of the hand that is in the band."""
    within = ((EDGES[:, None] - _before(scores)) / HAND_CHANCE).clip(0, 1)
    return np.asarray(np.diff(within, axis=0))


def _untied() -> Floats:
    """[order with ties, order] a tie of three hands counts evenly for each way to break it."""
    ahead, strictly = (places[:, :, None] < places[:, None] for places in (PLACES, THREE_WAY))
    agrees = (ahead[:, None] <= strictly).all(axis=(2, 3))
    return np.asarray(agrees / agrees.sum(axis=1, keepdims=True))


def _by_seat(counts: Floats) -> Floats:
    """From [band of each seat, ..., result] counts."""
    views, others = [], range(counts.ndim - 2)
    for seat in range(counts.ndim - 1):
        view = np.moveaxis(counts / counts.sum(), seat, -1)
        for axis in others:
            view = np.insert(view.cumsum(axis=axis), 0, 0, axis=axis)
        views.append(view)
    return np.ascontiguousarray(views)
