"""The 13 orders in which three hands can finish, ties included.

An order gives each hand's place, 0 being best: (1, 0, 0) is a tie between the last two hands.
"""

from itertools import permutations, product

import numpy as np

from pushfold.cards import Integers

ORDERS = tuple(
    places for places in product(range(3), repeat=3) if set(places) == set(range(max(places) + 1))
)
PLACES = np.array(ORDERS)

# The first hand wins, ties and loses against the second, while the third comes last.
TWO_WAY_ORDERS = np.array([ORDERS.index(places) for places in ((0, 1, 2), (0, 0, 1), (1, 0, 2))])

# `counts[REORDER[i, j, k]]` is the counts for the same hands taken in the order i, j, k.
REORDER = np.zeros((3, 3, 3, 13), np.int64)
for _seats in permutations(range(3)):
    for _order, _places in enumerate(ORDERS):
        REORDER[_seats][ORDERS.index(tuple(_places[seat] for seat in _seats))] = _order


def comparison_code(first: Integers, second: Integers, third: Integers) -> Integers:
    """The three comparisons between strengths as one base-3 number, from -13 to 13."""
    code = 9 * np.sign(first - second) + 3 * np.sign(first - third) + np.sign(second - third)
    return np.asarray(code)


ORDER_CODES = comparison_code(*(-PLACES.T))
ORDER_OF_CODE = np.zeros(27, np.int64)  # negative codes count from the end
ORDER_OF_CODE[ORDER_CODES] = np.arange(13)
